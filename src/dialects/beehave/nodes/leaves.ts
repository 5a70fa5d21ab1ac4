import { ExpressionError } from '../../../engine/operators.ts';
import { Status } from '../../../engine/status.ts';
import type { TaskWithHalt } from '../../../engine/task.ts';
import type { NodeSet, StandIn } from '../../../model/node-type.ts';
import { type Project, type TreeNode, createProject } from '../../../model/project.ts';
import { CUSTOM, stubForMissingTree } from '../../../model/stand-ins.ts';
import { keyNamed } from '../expression/compile.ts';
import { COMPARISONS, comparisonOf, formulaOf, isStubbed, keysRead } from '../expression/formula.ts';
import { Failure, compare } from '../expression/operators.ts';
import { Built } from '../properties.ts';
import type { Rules, RunningNode } from '../run/running-node.ts';
import { type BeehaveNodeType, type Property, family, property } from './record.ts';

const { Succeeded, Failed } = Status;

const LONGEST_VALUE = 40;

function statusOf(result: Status | boolean): Status {
  if (typeof result !== 'boolean') return result;
  return result ? Succeeded : Failed;
}

function calling(task: TaskWithHalt<unknown>): Rules {
  return {
    task,
    tick(node) {
      node.report('calls');
      return statusOf(task.tick(node.agent.actor, node.agent));
    },
  };
}

/** An instance is its scene's root, so every hook goes straight through. */
const instanced: Rules = {
  start: (node) => node.child.start(),
  tick: (node) => node.child.tick(),
  end: (node) => node.child.end(),
  interrupt: (node, by) => node.child.interrupt(by),
};

function describeEntry({ agent }: RunningNode, key: string): string {
  const value = agent.blackboard.get(key);
  const text = value === null ? 'missing' : JSON.stringify(value);
  return `${key} was ${text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text}`;
}

/** `work` is given the values of the leaf's expressions, in the order of its properties. */
function evaluating(
  work: (node: RunningNode, values: unknown[], built: Built) => boolean,
): BeehaveNodeType['rules'] {
  return ({ project, built, taskNamed }) => {
    const { terms, unevaluable } = formulaOf(built);
    if (unevaluable && isStubbed(project, unevaluable)) return calling(taskNamed(unevaluable.stub));
    if (unevaluable)
      return {
        tick: (node) => node.agent.fault(node.instance.index, `It needs a stub: ${unevaluable.cause}.`),
      };
    const keys = built.type?.role === 'condition' ? keysRead(built, terms) : [];
    return {
      tick(node) {
        if (keys.length > 0) node.explain(keys.map((key) => describeEntry(node, key)).join(' and '));
        try {
          const values = [...terms.values()].map(({ evaluate }) => evaluate(node.agent.blackboard));
          return statusOf(work(node, values, built));
        } catch (error) {
          if (!(error instanceof ExpressionError)) throw error;
          if (!(error instanceof Failure))
            return node.agent.fault(node.instance.index, `Only Godot can evaluate this: ${error.message}.`);
          node.explain(`an expression failed: ${error.message}`);
          return Failed;
        }
      },
    };
  };
}

/** A script error makes the tick return 0, which is success. The flag makes errors in a row log only once. */
function comparing(node: RunningNode, [left, right]: unknown[], built: Built): boolean {
  try {
    const holds = compare(comparisonOf(built), left, right);
    node.flag = false;
    return holds;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const reason = `${error.message}, a script error that counts as success in a debug build`;
    if (!node.flag) node.agent.log(`In Godot, ${reason}.`, 'warning');
    node.flag = true;
    node.explain(reason);
    return true;
  }
}

/** A run does not start with a custom node that acts like nothing, but an edit can add one. */
const unsimulated: Rules = {
  tick: ({ agent, instance: { index, node, type } }) =>
    agent.fault(index, `${node.label || node.name || type.title} has not been told what to act like.`),
};

const action = family('Blackboard', 'action', 'nodes/leaves');
const condition = family('Blackboard', 'condition', 'nodes/leaves');

const expression = (name: string, description: string): Property =>
  property(name, 'Expression', '""', description);

const KEY = expression('key', 'An expression, so a name needs quotes: "hp".');

/** A blackboard leaf that only Godot can evaluate needs a stub. */
function stubForExpression(project: Project, dialect: NodeSet, node: TreeNode): StandIn | undefined {
  const { unevaluable } = formulaOf(new Built(project, dialect, node));
  return unevaluable && { task: unevaluable.stub, needs: 'stub' };
}

const NO_PROJECT = createProject('', 'beehave', []);

const STATEMENT: Partial<BeehaveNodeType> = {
  isStatement: true,
  standIn: stubForExpression,
  keysOf(dialect, node) {
    const built = new Built(NO_PROJECT, dialect, node);
    const { terms } = formulaOf(built);
    const reads = keysRead(built, terms).map((key) => [key, 'read'] as const);
    const written = built.type?.role === 'action' ? terms.get('key')?.text : undefined;
    return written === undefined ? reads : [...reads, [written, 'write']];
  },
};

export const LEAVES: readonly BeehaveNodeType[] = [
  family('Your nodes', 'task')('task', 'Leaf', {
    description:
      'One of your action or condition scripts. In simulation it is a stub whose result you choose.',
    synonyms: ['task', 'script', 'custom'],
    rules: ({ instance, taskNamed }) => calling(taskNamed(instance.node.name!)),
  }),
  family('Your nodes', 'composite')('custom_composite', 'Custom Composite', {
    description: 'One of your own composites. To simulate it, choose the built-in one that it acts like.',
    ...CUSTOM,
    rules: () => unsimulated,
  }),
  family('Your nodes', 'decorator')('custom_decorator', 'Custom Decorator', {
    description: 'One of your own decorators. To simulate it, choose the built-in one that it acts like.',
    ...CUSTOM,
    rules: () => unsimulated,
  }),
  family('Trees', 'reference')('instance', 'Instanced Scene', {
    description: 'Runs the branch in another scene. It is a stub until that scene is opened too.',
    synonyms: ['reference', 'subtree', 'tree'],
    standIn: (project, dialect, node) =>
      stubForMissingTree(project, dialect, node) ?? stubForExpression(project, dialect, node),
    rules: ({ instance, taskNamed }) =>
      instance.children.length > 0 ? instanced : calling(taskNamed(instance.node.name!)),
  }),
  action('action', 'Blank Action', {
    description: 'The base of every action, with no script of yours. It succeeds.',
    group: 'Placeholders',
    classNames: ['ActionLeaf'],
    rules: () => ({ tick: () => Succeeded }),
  }),
  condition('condition', 'Blank Condition', {
    description: 'The base of every condition, with no script of yours. It succeeds.',
    group: 'Placeholders',
    classNames: ['ConditionLeaf'],
    rules: () => ({ tick: () => Succeeded }),
  }),
  action('blackboard_set', 'Blackboard Set', {
    description: 'Stores a value on the blackboard, and succeeds.',
    ...STATEMENT,
    classNames: ['BlackboardSetAction'],
    synonyms: ['assign', 'write'],
    icon: 'pencil',
    ports: [KEY, expression('value', 'An expression, such as get_value("hp") - 1.')],
    rules: evaluating(({ agent }, [key, value]) => {
      agent.blackboard.set(keyNamed(key), value);
      return true;
    }),
  }),
  action('blackboard_erase', 'Blackboard Erase', {
    description: 'Removes a value from the blackboard, and succeeds.',
    ...STATEMENT,
    classNames: ['BlackboardEraseAction'],
    synonyms: ['delete', 'unset'],
    icon: 'trash',
    ports: [KEY],
    verb: 'erase',
    rules: evaluating(({ agent }, [key]) => {
      agent.blackboard.delete(keyNamed(key));
      return true;
    }),
  }),
  condition('blackboard_has', 'Blackboard Has', {
    description: 'Succeeds if the key has a value other than null.',
    ...STATEMENT,
    classNames: ['BlackboardHasCondition'],
    synonyms: ['exists'],
    icon: 'key',
    ports: [KEY],
    verb: 'has',
    rules: evaluating(({ agent }, [key]) => agent.blackboard.get(keyNamed(key)) !== null),
  }),
  condition('blackboard_compare', 'Blackboard Compare', {
    description: 'Succeeds if a comparison of two expressions holds.',
    ...STATEMENT,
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
    rules: evaluating(comparing),
  }),
];
