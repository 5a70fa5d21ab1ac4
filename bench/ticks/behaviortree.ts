import library from 'behaviortree';
import type { Engine } from './contenders.ts';
import { tasksGiving } from './tasks.ts';
import { type Workload, foldShape } from './workloads.ts';

const { BehaviorTree, Selector, Sequence, Task, SUCCESS, FAILURE, RUNNING } = library;

/** One set of nodes for all agents, and a `BehaviorTree` for each, with the actor as its blackboard. */
export function behaviortree({ tree }: Workload): Engine<{ step(): void }> {
  const tasks = tasksGiving(SUCCESS, FAILURE, RUNNING);
  const shared = foldShape<object>(
    tree,
    (name) => new Task({ run: tasks[name] }),
    (type, nodes) => new (type === 'sequence' ? Sequence : Selector)({ nodes }),
  );
  return {
    spawn: (actor) => new BehaviorTree({ tree: shared, blackboard: actor }),
    tickAll(trees) {
      for (const each of trees) each.step();
    },
  };
}
