import { type Agent, Status, compile } from 'tickwood';
import type { Engine } from './contenders.ts';
import { type Actor, tasksGiving } from './tasks.ts';
import { type Shape, type Workload, foldShape } from './workloads.ts';

export function projectJson(tree: Shape): object {
  const root = foldShape<object>(
    tree,
    (name) => ({ type: 'task', name }),
    (type, children) => ({ type, children }),
  );
  return { format: 'tickwood', version: 1, dialect: 'core', trees: [{ name: 'Root', root }] };
}

export function tickwood({ tree }: Workload): Engine<Agent<Actor>> {
  const tasks = tasksGiving<Status>(Status.Succeeded, Status.Failed, Status.Running);
  const program = compile<Actor>(projectJson(tree), tasks);
  return {
    spawn: (actor) => program.spawn(actor),
    tickAll(agents) {
      for (const agent of agents) agent.tick(1 / 60);
    },
  };
}
