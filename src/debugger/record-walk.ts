import type { Agent } from '../engine/agent.ts';
import { Progress, isRunning } from '../engine/behaviour.ts';
import { Status } from '../engine/status.ts';
import type { Step } from '../engine/step.ts';
import type { Chunk } from './chunk.ts';
import { EventKind, packEvent } from './event-word.ts';

const { Resume, Start } = EventKind;

/**
 * The engine's `walk` for when no result is forced. It writes the same events straight into the chunk,
 * which is much faster than a listener's call for each.
 */
export function recordWalk(agent: Agent, top: Step, chunk: Chunk, offset: number): Status {
  const { progress, base } = agent;
  const mostEvents = 2 * agent.program.outline.length;
  let events = chunk.makeRoom(mostEvents);
  let at = chunk.length;
  for (let step = top; ;) {
    const { index } = step;
    const word = progress[base + index]!;
    events[at++] = packEvent(isRunning(word) ? Resume : Start, index + offset);
    if (step.carryOn !== undefined) {
      step = step.childAt(word);
      progress[base + index] = step.place;
      continue;
    }
    chunk.length = at;
    const status = step.work(agent, progress, base);
    if (chunk.length !== at) {
      events = chunk.makeRoom(mostEvents);
      at = chunk.length;
    }
    events[at++] = packEvent(status, index + offset);
    while (step !== top && status !== step.passOn) {
      step = step.parent!;
      if (status !== Status.Running) progress[base + step.index] = Progress.Idle;
      events[at++] = packEvent(status, step.index + offset);
    }
    if (step === top) {
      chunk.length = at;
      return status;
    }
    progress[base + step.parent!.index] = step.place + 1;
    step = step.next!;
  }
}
