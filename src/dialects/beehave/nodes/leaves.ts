import { ExpressionError } from '../../../engine/operators.ts';
import { Status } from '../../../engine/status.ts';
import type { TaskWithHalt } from '../../../engine/task.ts';
import { keyNamed } from '../expression/compile.ts';
import { comparisonOf, formulaOf, isStubbed, keysRead } from '../expression/formula.ts';
import { Failure, compare } from '../expression/operators.ts';
import type { Built } from '../properties.ts';
import type { Rules, RunningNode } from '../run/running-node.ts';
import type { Blueprint, RuleBook } from './rules.ts';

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
      return statusOf(node.chosen ?? task.tick(node.agent.actor, node.agent));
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
function evaluating(work: (node: RunningNode, values: unknown[], built: Built) => boolean): RuleBook[string] {
  return ({ project, built, taskNamed }: Blueprint) => {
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

/** A script error makes the tick return 0, which is success. Its flag keeps the log to one line for a stretch of them. */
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

export const LEAVES: RuleBook = {
  task: ({ instance, taskNamed }) => calling(taskNamed(instance.node.name!)),
  instance: ({ instance, taskNamed }) =>
    instance.children.length > 0 ? instanced : calling(taskNamed(instance.node.name!)),
  action: () => ({ tick: () => Succeeded }),
  condition: () => ({ tick: () => Succeeded }),
  blackboard_set: evaluating(({ agent }, [key, value]) => {
    agent.blackboard.set(keyNamed(key), value);
    return true;
  }),
  blackboard_erase: evaluating(({ agent }, [key]) => {
    agent.blackboard.delete(keyNamed(key));
    return true;
  }),
  blackboard_has: evaluating(({ agent }, [key]) => agent.blackboard.get(keyNamed(key)) !== null),
  blackboard_compare: evaluating(comparing),
};
