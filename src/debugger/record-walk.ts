import type { Agent } from '../engine/agent.ts';
import { Progress, isRunning } from '../engine/node-logic.ts';
import { Status } from '../engine/status.ts';
import type { Step } from '../engine/step.ts';
import { markPath } from '../engine/walk.ts';
import type { Chunk } from './chunk.ts';
import { EventKind, packEvent } from './event-word.ts';

const { Resume, Start } = EventKind;

/**
 * The engine's `jumpWalk`, writing straight into the chunk the events that `walk` would report.
 * That is much faster than a listener's call for each, but no result can be chosen or forced.
 */
export function recordWalk(agent: Agent, top: Step, chunk: Chunk, offset: number): Status {
  const { progress, base } = agent;
  const mostEvents = 2 * agent.program.outline.length;
  let events = chunk.makeRoom(mostEvents);
  let at = chunk.length;
  let step = top;
  for (;;) {
    const word = progress[base + step.index]!;
    events[at++] = packEvent(isRunning(word) ? Resume : Start, step.index + offset);
    if (step.carryOn === undefined) break;
    progress[base + step.index] = Progress.Idle;
    step = step.childAt(word);
  }
  let hasEnded = false;
  try {
    for (let hasJumped = false; ; hasJumped = true) {
      chunk.length = at;
      const status = hasJumped ? step.start(agent, progress, base) : step.work(agent, progress, base);
      if (chunk.length !== at) {
        events = chunk.makeRoom(mostEvents);
        at = chunk.length;
      }
      let ending = step;
      events[at++] = packEvent(status, ending.index + offset);
      while (ending !== top && status !== ending.passOn) {
        ending = ending.parent!;
        events[at++] = packEvent(status, ending.index + offset);
      }
      if (ending === top) {
        chunk.length = at;
        hasEnded = status !== Status.Running;
        return status;
      }
      const next = ending.next!;
      step = next.first;
      // A first child's index follows its parent's.
      for (let node = next.index; node <= step.index; node++) events[at++] = packEvent(Start, node + offset);
    }
  } finally {
    if (!hasEnded) markPath(agent, top, step);
  }
}
