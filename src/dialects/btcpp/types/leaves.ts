import { type BtcppNodeType, family, optional, required } from './record.ts';

const action = family('Built-in leaves', 'action');
const condition = family('Built-in leaves', 'condition');
const reference = family('Trees', 'reference');

const AUTOREMAP = 'Whether every other key is that of the same name outside.';

export const LEAF_TYPES: readonly BtcppNodeType[] = [
  family('Your nodes', 'task')('Action', {
    description:
      "One of your robot's actions or conditions. In simulation it is a stub whose result you choose.",
    synonyms: ['task', 'condition', 'leaf', 'custom'],
  }),
  family('Your nodes', 'composite')('Control', {
    description: 'One of your own controls. To simulate it, choose the built-in one that it acts like.',
    synonyms: ['custom', 'composite'],
    custom: true,
  }),
  family('Your nodes', 'decorator')('Decorator', {
    description:
      'One of your own decorators. To simulate it, choose what it acts like: Sequence, if it only runs its child.',
    synonyms: ['custom'],
    custom: true,
  }),
  reference('SubTree', {
    description:
      'Runs another tree, with a blackboard of its own. Its ports connect inner keys to outer ones.',
    synonyms: ['reference', 'tree', 'include'],
    ports: [
      { ...optional('_autoremap', 'bool', AUTOREMAP, 'false'), version: 4 },
      {
        ...optional('__shared_blackboard', 'bool', 'Whether it uses the outer blackboard.', 'false'),
        version: 3,
      },
    ],
  }),
  reference('SubTreePlus', {
    description: "Runs another tree, with ports that work as version 4's do.",
    group: 'Version 3',
    version: 3,
    ports: [optional('__autoremap', 'bool', AUTOREMAP, 'false')],
  }),
  action('AlwaysSuccess', { description: 'Succeeds at once.', aliases: ['Succeed'], icon: 'thumbUp' }),
  action('AlwaysFailure', { description: 'Fails at once.', aliases: ['Fail'], icon: 'thumbDown' }),
  action('Script', {
    description: 'Runs a script on the blackboard, and succeeds.',
    synonyms: ['assign', 'set'],
    icon: 'script',
    isStatement: true,
    version: 4,
    ports: [required('code', 'script', 'Statements separated by ";", such as count := 0.')],
  }),
  condition('ScriptCondition', {
    description: 'Succeeds if a script is true, and otherwise fails.',
    synonyms: ['check', 'compare', 'expression'],
    icon: 'equal',
    isStatement: true,
    version: 4,
    ports: [required('code', 'script', 'The condition, such as battery > 20.')],
  }),
  action('SetBlackboard', {
    description: 'Stores a text, or a copy of an entry, on the blackboard.',
    icon: 'pencil',
    isStatement: true,
    ports: [
      { ...required('output_key', 'key', 'The name of the entry, without braces.'), direction: 'out' },
      required('value', 'string', 'A text, or the {key} to copy.'),
    ],
  }),
  action('UnsetBlackboard', {
    description: "Deletes an entry from this tree's own blackboard.",
    synonyms: ['erase', 'delete'],
    icon: 'trash',
    version: 4,
    ports: [{ ...required('key', 'key', 'The name of the entry, without braces.'), direction: 'out' }],
  }),
  condition('WasEntryUpdated', {
    description: 'Succeeds if an entry was written since it last looked.',
    icon: 'key',
    version: 4,
    ports: [required('entry', 'key', 'The blackboard entry to watch.')],
  }),
  action('Sleep', {
    description: 'Runs for a time, and then succeeds.',
    synonyms: ['wait', 'pause'],
    icon: 'hourglass',
    version: 4,
    ports: [required('msec', 'unsigned', 'Milliseconds.')],
  }),
];
