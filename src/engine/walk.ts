// Two ways to tick a branch, which make the same calls and leave the same state.
import type { Agent } from './agent.ts';
import type { Listener } from './events.ts';
import { Progress, isRunning } from './node-logic.ts';
import { Running, type Status, Succeeded } from './status.ts';
import type { Step } from './step.ts';

export interface WalkingListener extends Listener {
  /** May tick the branch itself, in place of hearing `enter` and `result` from `walk`. Undefined declines. */
  walk?(agent: Agent, top: Step): Status | undefined;
}

/** Leaves the `carryOn` nodes from `top` down to `last` running, each at the child that leads there. */
export function markPath({ progress, base }: Agent, top: Step, last: Step): void {
  for (let step = last; step !== top; step = step.parent!) progress[base + step.parent!.index] = step.place;
}

/** Jumps from one piece of work to the next. The `carryOn` nodes in between are marked only if left running. */
export function jumpWalk(agent: Agent, top: Step): Status {
  const { progress, base } = agent;
  let step = top;
  while (step.carryOn !== undefined && progress[base + step.index] !== Progress.Idle)
    step = step.childAt(progress[base + step.index]!);
  const resumed = step;
  step = step.first;
  let needsMarks = true;
  try {
    let status = step.work(agent, progress, base);
    // Most ticks only go on with what was running, whose path is still marked.
    needsMarks = status !== Running || step !== resumed;
    if (!needsMarks) return status;
    for (let below = resumed; below !== top; below = below.parent!)
      progress[base + below.parent!.index] = Progress.Idle;
    for (; status !== Running; status = step.start(agent, progress, base)) {
      const next = status === Succeeded ? step.afterSuccess : step.afterFailure;
      if (next === undefined) {
        needsMarks = false;
        break;
      }
      step = next;
    }
    return status;
  } finally {
    if (needsMarks) markPath(agent, top, step);
  }
}

/** Goes down and up through every node, reporting each to the listener. */
export function walk(agent: Agent, top: Step, listener: Listener): Status {
  const { progress, base } = agent;
  for (let step = top; ;) {
    const { index } = step;
    const word = progress[base + index]!;
    const choice = listener.enter(index, !isRunning(word));
    let status: Status;
    if (choice) {
      status = choice.status as Status;
      if (choice.isForced) agent.haltNode(index, index);
      progress[base + index] = status === Running ? 1 : Progress.Idle;
    } else if (step.carryOn === undefined) status = step.work(agent, progress, base);
    else {
      step = step.childAt(word);
      progress[base + index] = step.place;
      continue;
    }
    listener.result(index, status);
    while (step !== top && status !== step.passOn) {
      step = step.parent!;
      if (status !== Running) progress[base + step.index] = Progress.Idle;
      listener.result(step.index, status);
    }
    if (step === top) return status;
    progress[base + step.parent!.index] = step.place + 1;
    step = step.next!;
  }
}
