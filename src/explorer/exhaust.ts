// Tries every answer to every question in every state, as far as a budget allows.
import TinyQueue from 'tinyqueue';
import type { State } from './node-state.ts';
import { type Run, runAfter, withAnswer } from './question.ts';
import type { Runner } from './runner.ts';

export interface Limits {
  /** How many ticks may be tried. */
  readonly ticks: number;
  /** A reading of `performance.now()`. */
  readonly deadline: number;
}

export interface Sweep extends Limits {
  /** Asked after each tick, even one that ended early. */
  isGoal(): boolean;
  /** Which run is tried first. */
  readonly compare: (first: Run, second: Run) => number;
  /** Names the runner's state. Of two states with one name, the one with more `room` can do all that the other can. */
  state(): { key: string; room?: number };
  /** Runs that do not come before it are not tried. */
  readonly bound?: Run;
}

interface Trial {
  readonly state: State;
  readonly run: Run;
  /** Only later questions are answered differently, so that each set of answers is tried once. */
  readonly from: number;
}

export const soonest = (first: Run, second: Run): number =>
  first.tick - second.tick || first.cost - second.cost;
export const cheapest = (first: Run, second: Run): number =>
  first.cost - second.cost || first.tick - second.tick;

/** The first run that meets the goal, `none` if it is sure that no run does, or else `unfinished`. */
export function exhaust(runner: Runner, sweep: Sweep): Run | 'none' | 'unfinished' {
  const { compare, bound, deadline } = sweep;
  const queue = new TinyQueue<Trial>([], (first, second) => compare(first.run, second.run));
  const seen = new Map<string, number>();
  let left = sweep.ticks;
  let isWhole = true;
  const add = (state: State, run: Run, from: number): void => {
    if (bound && compare(run, bound) >= 0) return;
    // What could never be tried within the budget need not be kept.
    if (queue.length < 4 * left) queue.push({ state, run, from });
    else isWhole = false;
  };
  add(runner.start, runAfter(undefined, 1, []), 0);
  for (let trial; (trial = queue.pop());) {
    if (--left < 0 || performance.now() > deadline) return 'unfinished';
    const { state, run, from } = trial;
    runner.restore(state);
    const ending = runner.step(run.answers);
    if (sweep.isGoal()) return run;
    isWhole &&= ending !== 'cut';
    runner.asked.forEach((asked, position) => {
      if (position < from) return;
      for (const value of asked.question.answers)
        if (value !== asked.value)
          add(
            state,
            runAfter(run.previous, run.tick, withAnswer(run.answers, { ...asked, value })),
            position + 1,
          );
    });
    if (ending !== 'done') continue;
    const { key, room = 0 } = sweep.state();
    if (room <= (seen.get(key) ?? -1)) continue;
    seen.set(key, room);
    add(runner.save(), runAfter(run, run.tick + 1, []), 0);
  }
  return isWhole ? 'none' : 'unfinished';
}
