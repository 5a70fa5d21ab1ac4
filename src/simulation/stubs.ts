import { statusOfLetter } from '../engine/status.ts';
import type { TaskWithHalt } from '../engine/task.ts';
import { memoByIdentity } from '../model/memo.ts';
import type { TaskBehaviour } from '../model/project.ts';

/** What the simulation keeps for each character beside its agent. */
export interface Performer {
  /** How often each task has been called. */
  readonly calls: Map<string, number>;
}

export const behavioursByTask = memoByIdentity(
  (behaviours: readonly TaskBehaviour[]): ReadonlyMap<string, TaskBehaviour> =>
    new Map(behaviours.map((behaviour) => [behaviour.task, behaviour])),
);

/** A task that looks its behaviour up on each call, so a change takes effect at once. With none, it succeeds. */
export function stubTask(name: string, current: () => readonly TaskBehaviour[]): TaskWithHalt<unknown> {
  return {
    tick(actor) {
      const { calls } = actor as Performer;
      const call = calls.get(name) ?? 0;
      calls.set(name, call + 1);
      const results = behavioursByTask(current()).get(name)?.results ?? 'S';
      return statusOfLetter(results[call % results.length]);
    },
  };
}
