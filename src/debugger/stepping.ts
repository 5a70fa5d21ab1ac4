import type { RunEvent } from './chunk.ts';
import type { Cursor } from './cursor.ts';
import type { Recording } from './recording.ts';

function isNodeStop(event: RunEvent | undefined): boolean {
  return event?.kind === 'enter' || event?.kind === 'halt';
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
export function nextNodeStop(recording: Recording, cursor: Cursor): Cursor {
  const end = nextTickEnd(recording, cursor);
  const chunk = recording.chunkAt(end.tick);
  for (let count = end.tick === cursor.tick ? cursor.count + 1 : 1; count < end.count; count++) {
    if (isNodeStop(chunk.eventBefore({ tick: end.tick, count }))) return { tick: end.tick, count };
  }
  return end;
}

export function previousNodeStop(recording: Recording, cursor: Cursor): Cursor {
  const chunk = recording.chunkAt(cursor.tick);
  // A user's write at the cursor counts as part of the stop that it was made at.
  let count = cursor.count;
  if (count < chunk.eventCount(cursor.tick)) {
    while (chunk.eventBefore({ tick: cursor.tick, count })?.kind === 'write') count--;
  }
  while (--count > 0)
    if (isNodeStop(chunk.eventBefore({ tick: cursor.tick, count }))) return { tick: cursor.tick, count };
  return previousTickEnd(recording, cursor);
}
