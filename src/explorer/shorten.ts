import { type Limits, exhaust } from './exhaust.ts';
import { type Steps, play } from './playback.ts';
import { type Run, stepsOf, withAnswer } from './question.ts';
import type { Runner } from './runner.ts';

/** The steps with one intervention less, or with less time between two of them, in the order of trying. */
function* simplerThan(steps: Steps): Generator<Steps> {
  // Much of a long walk is a detour, so its start is the first thing to go.
  for (let from = steps.length - 1; from > 0; from >>= 1) {
    const { tick } = steps[from]!;
    const answers = steps
      .slice(0, from + 1)
      .flatMap((step) => step.answers)
      .reduce(withAnswer, []);
    yield [
      { tick: 1, answers },
      ...steps.slice(from + 1).map((step) => ({ ...step, tick: step.tick - tick + 1 })),
    ];
  }
  for (const [at, { tick, answers }] of [...steps.entries()].toReversed()) {
    for (const position of answers.keys())
      yield steps.with(at, { tick, answers: answers.toSpliced(position, 1) });
    // A key that is changed within the tick may as well have had its last value from the start.
    const early = answers.map((one) => (one.question.kind === 'value' ? { ...one, nth: 0 } : one));
    if (answers.some(({ question, nth }) => question.kind === 'value' && nth > 0))
      yield steps.with(at, { tick, answers: early.reduce(withAnswer, []) });
    const before = steps[at - 1];
    const earlier = (by: number): Steps =>
      steps.map((step, other) => (other < at ? step : { ...step, tick: step.tick - by }));
    const gap = tick - (before?.tick ?? 0);
    if (before)
      yield earlier(gap).toSpliced(at - 1, 2, {
        tick: before.tick,
        answers: [...answers, ...before.answers],
      });
    for (let by = gap - 1; by > 0; by >>= 1) yield earlier(by);
  }
}

/**
 * A run that meets the goal as this one does, and that `compare` puts no later. It is the very first such run
 * where the limits allow every earlier one to be tried.
 */
export function shorten(
  runner: Runner,
  found: Run,
  isGoal: () => boolean,
  compare: (first: Run, second: Run) => number,
  limits: Limits,
): Run {
  const firstMeeting = (steps: Steps): Run | undefined => {
    for (const { run, ending } of play(runner, steps)) if (ending === 'done' && isGoal()) return run;
    return undefined;
  };
  const improved = (run: Run): Run | undefined => {
    for (const steps of simplerThan(stepsOf(run))) {
      if (performance.now() > limits.deadline) break;
      const other = firstMeeting(steps);
      if (other && compare(other, run) < 0) return other;
    }
    return undefined;
  };
  let best = found;
  for (let better; (better = improved(best));) best = better;
  const first = exhaust(runner, {
    ...limits,
    compare,
    isGoal,
    bound: best,
    state: () => ({ key: runner.fullKey() }),
  });
  return (typeof first === 'object' && firstMeeting(stepsOf(first))) || best;
}
