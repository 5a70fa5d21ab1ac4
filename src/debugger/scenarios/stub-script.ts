import { STATUS_LETTERS } from '../../engine/status.ts';
import { groupBy } from '../../model/lists.ts';
import type { ScenarioInput } from '../../model/scenario.ts';
import type { TaskBehaviour } from '../../model/task-behaviour.ts';
import type { Call } from '../../simulation/simulated-agent.ts';

/** The shortest pattern that gives these letters, from the task's n-th call on. */
function patternOf(letters: string, call: number): string {
  const period = (letters + letters).indexOf(letters, 1);
  const start = (period - (call % period)) % period;
  return letters.slice(start, period) + letters.slice(0, start);
}

/** Works out the stubs under which one agent's tasks give the results that they gave in some run. */
export class StubScript {
  /** Those to begin with. */
  readonly stubs: TaskBehaviour[] = [];
  readonly #tasks = new Map<string, { calls: number; pattern: string }>();

  /** Takes all the calls of the next tick that has any, and gives the inputs that it needs. */
  add(tick: number, calls: readonly Call[]): ScenarioInput[] {
    return [...groupBy(calls, ([task]) => task)].flatMap(([task, own]): ScenarioInput[] => {
      const letters = own.map(([, status]) => STATUS_LETTERS[status]);
      const { calls: call = 0, pattern } = this.#tasks.get(task) ?? {};
      const fits = pattern && letters.every((letter, at) => pattern[(call + at) % pattern.length] === letter);
      const results = fits ? pattern : patternOf(letters.join(''), call);
      this.#tasks.set(task, { calls: call + letters.length, pattern: results });
      const stub: TaskBehaviour = { task, kind: 'pattern', results };
      if (call === 0) this.stubs.push(stub);
      return fits || call === 0 ? [] : [{ tick, kind: 'stub', stub }];
    });
  }
}
