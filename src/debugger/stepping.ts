import { nodeOnStage } from '../simulation/stage.ts';
import type { Chunk } from './chunk.ts';
import type { Cursor } from './cursor.ts';
import type { Recording } from './recording.ts';

/** With an agent's id, only that agent's nodes are stops. */
function isNodeStop(chunk: Chunk, cursor: Cursor, agent: string | undefined): boolean {
  const event = chunk.eventBefore(cursor);
  if (event?.kind !== 'enter' && event?.kind !== 'halt') return false;
  const { stage } = chunk.opening;
  return agent === undefined || stage.cast[nodeOnStage(stage, event.node)!.agent]!.id === agent;
}

/** The end of the cursor's tick or, from there, of the next one. That tick must be recorded. */
export function nextTickEnd(recording: Recording, cursor: Cursor): Cursor {
  const end = recording.endOf(cursor.tick);
  return cursor.count < end.count ? end : recording.endOf(cursor.tick + 1);
}

export function previousTickEnd(recording: Recording, cursor: Cursor): Cursor {
  return recording.endOf(Math.max(cursor.tick - 1, recording.start.tick));
}

/** The next node that is entered or halted. The end of each tick is a stop too, so that its results are seen. */
export function nextNodeStop(recording: Recording, cursor: Cursor, agent?: string): Cursor {
  const end = nextTickEnd(recording, cursor);
  const chunk = recording.chunkAt(end.tick);
  for (let count = end.tick === cursor.tick ? cursor.count + 1 : 1; count < end.count; count++) {
    if (isNodeStop(chunk, { tick: end.tick, count }, agent)) return { tick: end.tick, count };
  }
  return end;
}

export function previousNodeStop(recording: Recording, cursor: Cursor, agent?: string): Cursor {
  const chunk = recording.chunkAt(cursor.tick);
  // A user's write at the cursor counts as part of the stop that it was made at.
  let count = cursor.count;
  if (count < chunk.eventCount(cursor.tick)) {
    while (chunk.eventBefore({ tick: cursor.tick, count })?.kind === 'write') count--;
  }
  while (--count > 0)
    if (isNodeStop(chunk, { tick: cursor.tick, count }, agent)) return { tick: cursor.tick, count };
  return previousTickEnd(recording, cursor);
}
