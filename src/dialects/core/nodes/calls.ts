import {
  type Behaviour,
  type BuildContext,
  Progress,
  type RunnableNodeType,
} from '../../../engine/behaviour.ts';
import { describeType } from '../../../engine/operators.ts';
import { Status } from '../../../engine/status.ts';
import { ARGUMENT_KINDS } from '../../../model/argument.ts';
import { mapping } from './decorators.ts';
import { LEAF } from './parts.ts';

const { Running, Succeeded, Failed } = Status;

function callTask({ instance: { index, node }, taskNamed }: BuildContext): Behaviour {
  const { tick, halt } = taskNamed(node.name!);
  return {
    tick(agent) {
      agent.node = index;
      let result: unknown = Running;
      try {
        result = tick(agent.actor, agent);
      } finally {
        // A task that throws has started all the same, so it stays running until it ends or is halted.
        agent.progress[agent.base + index] = result === Running ? 1 : Progress.Idle;
      }
      if (result === true) return Succeeded;
      if (result === false) return Failed;
      if (result === Running || result === Succeeded || result === Failed) return result;
      const found = result === undefined ? 'nothing' : describeType(result);
      return agent.fault(index, `${node.name} must return true, false or a Status, but returned ${found}.`);
    },
    onHalt: halt && ((agent) => halt(agent.actor, agent)),
  };
}

export const CALLS: readonly RunnableNodeType[] = [
  {
    type: 'task',
    title: 'Task',
    description:
      "Calls your game's code by name. Until you give it a behaviour, it is a stub whose result you choose.",
    group: 'Tasks',
    synonyms: ['action', 'condition', 'leaf', 'custom'],
    role: 'task',
    children: LEAF,
    parameters: [],
    rest: { name: 'argument', kinds: ARGUMENT_KINDS, initial: { int: 0 } },
    build: callTask,
  },
  {
    type: 'tree',
    title: 'Subtree',
    description: 'Runs another tree of the project. Each reference has its own state.',
    group: 'Trees',
    synonyms: ['reference', 'tree', 'include'],
    role: 'reference',
    children: LEAF,
    parameters: [],
    build: mapping(Succeeded, Failed),
  },
];
