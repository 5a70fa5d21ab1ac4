import { type BeehaveNodeType, type Property, family, property } from './record.ts';

const action = family('Blackboard', 'action', 'nodes/leaves');
const condition = family('Blackboard', 'condition', 'nodes/leaves');

/** By the number that `blackboard_compare` stores. */
export const COMPARISONS = ['==', '!=', '>', '<', '>=', '<='] as const;

const expression = (name: string, description: string): Property =>
  property(name, 'Expression', '""', description);

const KEY = expression('key', 'An expression, so a name needs quotes: "hp".');

export const LEAF_TYPES: readonly BeehaveNodeType[] = [
  family('Your nodes', 'task')('task', 'Leaf', {
    description:
      'One of your action or condition scripts. In simulation it is a stub whose result you choose.',
    synonyms: ['task', 'script', 'custom'],
  }),
  family('Your nodes', 'composite')('custom_composite', 'Custom Composite', {
    description: 'One of your own composites. To simulate it, choose the built-in one that it acts like.',
    custom: true,
  }),
  family('Your nodes', 'decorator')('custom_decorator', 'Custom Decorator', {
    description: 'One of your own decorators. To simulate it, choose the built-in one that it acts like.',
    custom: true,
  }),
  family('Trees', 'reference')('instance', 'Instanced Scene', {
    description: 'Runs the branch in another scene. It is a stub until that scene is opened too.',
    synonyms: ['reference', 'subtree', 'tree'],
  }),
  action('action', 'Blank Action', {
    description: 'The base of every action, with no script of yours. It succeeds.',
    group: 'Placeholders',
    classNames: ['ActionLeaf'],
  }),
  condition('condition', 'Blank Condition', {
    description: 'The base of every condition, with no script of yours. It succeeds.',
    group: 'Placeholders',
    classNames: ['ConditionLeaf'],
  }),
  action('blackboard_set', 'Blackboard Set', {
    description: 'Stores a value on the blackboard, and succeeds.',
    isStatement: true,
    classNames: ['BlackboardSetAction'],
    synonyms: ['assign', 'write'],
    icon: 'pencil',
    ports: [KEY, expression('value', 'An expression, such as get_value("hp") - 1.')],
  }),
  action('blackboard_erase', 'Blackboard Erase', {
    description: 'Removes a value from the blackboard, and succeeds.',
    isStatement: true,
    classNames: ['BlackboardEraseAction'],
    synonyms: ['delete', 'unset'],
    icon: 'trash',
    ports: [KEY],
  }),
  condition('blackboard_has', 'Blackboard Has', {
    description: 'Succeeds if the key has a value other than null.',
    isStatement: true,
    classNames: ['BlackboardHasCondition'],
    synonyms: ['exists'],
    icon: 'key',
    ports: [KEY],
  }),
  condition('blackboard_compare', 'Blackboard Compare', {
    description: 'Succeeds if a comparison of two expressions holds.',
    isStatement: true,
    classNames: ['BlackboardCompareCondition'],
    synonyms: ['check', 'if'],
    icon: 'equal',
    ports: [
      expression('left_operand', 'An expression, such as get_value("hp").'),
      {
        ...property('operator', 'int', '0', 'How the two are compared.'),
        choices: COMPARISONS.map((sign, position) => [String(position), sign]),
      },
      expression('right_operand', 'An expression, such as 20.'),
    ],
  }),
];
