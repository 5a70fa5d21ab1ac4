import b3 from 'behavior3js';
import type { Engine } from './contenders.ts';
import { type Actor, tasksGiving } from './tasks.ts';
import { type Workload, foldShape } from './workloads.ts';

/** One tree for all agents, and a blackboard for each. The slower Mem composites serve only where a task may run on. */
export function behavior3js({ tree, mayRun }: Workload): Engine<{ actor: Actor; blackboard: object }> {
  const actions = new Map(
    Object.entries(tasksGiving(b3.SUCCESS, b3.FAILURE, b3.RUNNING)).map(([name, task]) => [
      name,
      b3.Class(b3.Action, { name, tick: (tick: { target: Actor }) => task(tick.target) }),
    ]),
  );
  const [Sequence, Priority] = mayRun ? [b3.MemSequence, b3.MemPriority] : [b3.Sequence, b3.Priority];
  const shared = new b3.BehaviorTree();
  shared.root = foldShape<object>(
    tree,
    (name) => new (actions.get(name))(),
    (type, children) => new (type === 'sequence' ? Sequence : Priority)({ children }),
  );
  return {
    spawn: (actor) => ({ actor, blackboard: new b3.Blackboard() }),
    tickAll(agents) {
      for (const { actor, blackboard } of agents) shared.tick(actor, blackboard);
    },
  };
}
