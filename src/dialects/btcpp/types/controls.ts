import { type BtcppNodeType, family, optional } from './record.ts';

const control = family('Controls', 'composite');

const BRANCHES = { children: { min: 2, max: 3 }, icon: 'question', choosesFrom: 1 } as const;
const FROM_THE_END = 'A negative number counts back from all of them, which is -1.';

function switchOf(cases: number): BtcppNodeType {
  const names = Array.from({ length: cases }, (_, at) => `case_${at + 1}`);
  return control(`Switch${cases}`, {
    description: `Runs the child of the first of ${cases} cases that equals the variable, or else the last child.`,
    synonyms: ['case', 'match', 'state'],
    icon: 'question',
    choosesFrom: 0,
    children: { min: cases + 1, max: cases + 1 },
    childRoles: [...names, 'default'],
    ports: [
      optional('variable', 'string', 'What is compared, usually a {key}.'),
      ...names.map((name, at) => optional(name, 'string', `The value that picks child ${at + 1}.`)),
    ],
  });
}

export const CONTROL_TYPES: readonly BtcppNodeType[] = [
  control('Sequence', {
    description: 'Runs its children in order until one fails, resuming at the one that is running.',
    synonyms: ['and', 'steps'],
    icon: 'arrow',
    resumes: 'running',
    reactiveType: 'ReactiveSequence',
  }),
  control('Fallback', {
    description: 'Tries its children in order until one succeeds, resuming at the one that is running.',
    aliases: ['Selector'],
    synonyms: ['or'],
    icon: 'question',
    resumes: 'running',
    reactiveType: 'ReactiveFallback',
  }),
  control('ReactiveSequence', {
    description:
      'A sequence that starts from its first child every time, so that conditions guard what follows.',
    classNames: ['BTSequence'],
    synonyms: ['guard'],
    icon: 'arrows',
  }),
  control('ReactiveFallback', {
    description:
      'A fallback that starts from its first child every time, so that earlier children take over.',
    aliases: ['Reactive Selector'],
    classNames: ['BTSelector'],
    synonyms: ['priority'],
    icon: 'priority',
  }),
  control('SequenceWithMemory', {
    description: 'A sequence that keeps its place when a child fails or it is halted.',
    icon: 'arrow',
    resumes: 'always',
    version: 4,
  }),
  control('SequenceStar', {
    description: 'A sequence that keeps its place when a child fails, but not when it is halted.',
    group: 'Version 3',
    icon: 'arrow',
    resumes: 'always',
    version: 3,
  }),
  control('AsyncSequence', {
    description: 'A sequence that lets reactive nodes above it check again between its children.',
    icon: 'arrow',
    resumes: 'running',
    version: 4,
  }),
  control('AsyncFallback', {
    description: 'A fallback that lets reactive nodes above it check again between its children.',
    icon: 'question',
    resumes: 'running',
    version: 4,
  }),
  control('Parallel', {
    description: 'Runs its children side by side until enough of them have succeeded or failed.',
    synonyms: ['concurrent', 'race'],
    icon: 'parallel',
    ports: [
      {
        ...optional('success_count', 'int', `How many children must succeed. ${FROM_THE_END}`, '-1'),
        version: 4,
      },
      { ...optional('failure_count', 'int', `How many failures end it. ${FROM_THE_END}`, '1'), version: 4 },
      {
        ...optional('success_threshold', 'int', `How many children must succeed. ${FROM_THE_END}`, '-1'),
        version: 3,
      },
      {
        ...optional('failure_threshold', 'int', `How many failures end it. ${FROM_THE_END}`, '1'),
        version: 3,
      },
    ],
  }),
  control('ParallelAll', {
    description: 'Runs its children side by side, each to its end, and then counts the failures.',
    synonyms: ['concurrent'],
    icon: 'parallel',
    version: 4,
    ports: [optional('max_failures', 'int', `How many failures make it fail. ${FROM_THE_END}`, '1')],
  }),
  control('IfThenElse', {
    description: 'Runs its first child once to choose a branch, and then stays with that branch.',
    childRoles: ['if', 'then', 'else'],
    resumes: 'running',
    ...BRANCHES,
  }),
  control('WhileDoElse', {
    description: 'Runs its first child every time to choose a branch, halting the other.',
    childRoles: ['while', 'do', 'else'],
    ...BRANCHES,
  }),
  ...[2, 3, 4, 5, 6].map(switchOf),
  control('TryCatch', {
    description:
      'Runs all but its last child as a sequence. If that fails, it runs the last child and then fails.',
    synonyms: ['cleanup', 'exception'],
    icon: 'shield',
    resumes: 'running',
    children: { min: 2, max: Infinity },
    version: 4,
    ports: [optional('catch_on_halt', 'bool', 'Whether a halt also ticks the last child, once.', 'false')],
  }),
];
