import { type BeehaveNodeType, type Property, family, property } from './record.ts';

const composite = family('Composites', 'composite', 'nodes/composites');

const SHUFFLING: readonly Property[] = [
  property('use_weights', 'bool', 'false', 'Whether each child’s weight counts when the order is drawn.'),
  {
    ...property(
      'random_seed',
      'int',
      '0',
      'Seeds Godot’s generator. A simulation uses the run’s seed instead.',
    ),
    minor: true,
  },
];

export const COMPOSITE_TYPES: readonly BeehaveNodeType[] = [
  composite('sequence', 'Sequence', {
    description: 'Runs its children in order until one fails. It goes on from a running child.',
    classNames: ['SequenceComposite'],
    synonyms: ['and', 'steps'],
    icon: 'arrow',
    resumes: 'running',
    reactiveType: 'sequence_reactive',
  }),
  composite('sequence_reactive', 'Reactive Sequence', {
    description: 'Runs its children from the first in every tick, until one fails or is running.',
    classNames: ['SequenceReactiveComposite', 'BTSequence'],
    synonyms: ['guard', 'while'],
    icon: 'arrows',
  }),
  composite('sequence_star', 'Sequence Star', {
    description: 'A sequence that, after a failure, begins again with the child that failed.',
    classNames: ['SequenceStarComposite'],
    synonyms: ['memory', 'resume'],
    icon: 'flag',
    resumes: 'always',
  }),
  composite('sequence_random', 'Random Sequence', {
    description: 'Runs its children in a shuffled order until one fails.',
    classNames: ['SequenceRandomComposite'],
    synonyms: ['shuffle', 'weights'],
    icon: 'dice',
    resumes: 'running',
    ports: [
      ...SHUFFLING,
      property(
        'resume_on_failure',
        'bool',
        'false',
        'Whether it goes on after the child that failed next time.',
      ),
      property('resume_on_interrupt', 'bool', 'false', 'Whether it keeps its order when it is interrupted.'),
    ],
  }),
  composite('selector', 'Selector', {
    description: 'Tries its children in order until one succeeds. It goes on from a running child.',
    aliases: ['Fallback'],
    classNames: ['SelectorComposite'],
    synonyms: ['or', 'choose'],
    icon: 'question',
    resumes: 'running',
    reactiveType: 'selector_reactive',
  }),
  composite('selector_reactive', 'Reactive Selector', {
    description: 'Tries its children from the first in every tick, so an earlier one can take over.',
    classNames: ['SelectorReactiveComposite', 'BTSelector'],
    synonyms: ['Reactive Fallback', 'priority'],
    icon: 'priority',
  }),
  composite('selector_random', 'Random Selector', {
    description: 'Tries its children in a shuffled order until one succeeds.',
    classNames: ['SelectorRandomComposite'],
    synonyms: ['shuffle', 'weights', 'chance'],
    icon: 'dice',
    resumes: 'running',
    ports: SHUFFLING,
  }),
  composite('simple_parallel', 'Simple Parallel', {
    description: 'Runs its second child over and over beside its first, and gives the first’s result.',
    classNames: ['SimpleParallelComposite'],
    synonyms: ['Parallel', 'together', 'background'],
    icon: 'parallel',
    children: { min: 2, max: 2 },
    childRoles: ['primary', 'secondary'],
    ports: [
      property(
        'secondary_node_repeat_count',
        'int',
        '0',
        'The most runs of the second child; 0 for no limit.',
      ),
      property(
        'delay_mode',
        'bool',
        'false',
        'Whether it waits for the second child once the first has ended.',
      ),
    ],
  }),
];
