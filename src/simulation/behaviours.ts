import { memoByIdentity } from '../model/memo.ts';
import type { TaskBehaviour } from '../model/task-behaviour.ts';
import { WORLD_ACTIONS } from './world/actions.ts';

const byTask = memoByIdentity(
  (behaviours: readonly TaskBehaviour[]) =>
    new Map(behaviours.map((behaviour) => [behaviour.task, behaviour])),
);

/** What the task was told to do. Left to itself it is the ready-made task of its name, given a world, or else succeeds. */
export function behaviourOf(
  behaviours: readonly TaskBehaviour[],
  task: string,
  hasWorld: boolean,
): TaskBehaviour {
  const chosen = byTask(behaviours).get(task);
  if (chosen) return chosen;
  return hasWorld && WORLD_ACTIONS.has(task)
    ? { task, kind: 'world', action: task, args: [] }
    : { task, kind: 'pattern', results: 'S' };
}
