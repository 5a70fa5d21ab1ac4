import { type Breakpoint, hitsIn } from './breakpoints.ts';
import type { Chunk } from './chunk.ts';
import { type Cursor, isBefore } from './cursor.ts';
import { EventKind, kindOfEvent, subjectOfEvent } from './event-word.ts';
import type { Recording } from './recording.ts';
import { perChunk } from './scan.ts';

/** A point at which the debugger pauses. */
export interface Stop {
  readonly cursor: Cursor;
  readonly reason: 'breakpoint' | 'fault';
  readonly agent: number;
}

const ownStopsOf = perChunk(() => ({ stops: [] as Stop[], scanned: 0 }));

/** Errors, and nodes that ask for a pause. */
function ownStops(chunk: Chunk): readonly Stop[] {
  const found = ownStopsOf(chunk);
  for (; found.scanned < chunk.length; found.scanned++) {
    const word = chunk.events[found.scanned]!;
    const detail = kindOfEvent(word) === EventKind.Detail ? chunk.details[subjectOfEvent(word)] : undefined;
    if (detail?.kind !== 'log' || (detail.level !== 'fault' && detail.level !== 'break')) continue;
    found.stops.push({
      cursor: chunk.cursorPast(found.scanned),
      reason: detail.level === 'fault' ? 'fault' : 'breakpoint',
      agent: detail.agent,
    });
  }
  return found.stops;
}

/** The chunk's stops that lie where `isWanted` says, in order. */
export function stopsIn(
  recording: Recording,
  chunk: Chunk,
  breakpoints: readonly Breakpoint[],
  isWanted: (cursor: Cursor) => boolean,
): Stop[] {
  const hits = breakpoints.flatMap((breakpoint) =>
    breakpoint.message === undefined
      ? hitsIn(recording, chunk, breakpoint).filter(({ cursor }) => isWanted(cursor))
      : [],
  );
  return [
    ...ownStops(chunk).filter(({ cursor }) => isWanted(cursor)),
    ...hits.map(({ cursor, agent }): Stop => ({ cursor, agent, reason: 'breakpoint' })),
  ].toSorted(
    (first, second) => first.cursor.tick - second.cursor.tick || first.cursor.count - second.cursor.count,
  );
}

/** The first stop after `from` and up to `to`, within the tick of `to`. */
export function findStop(
  recording: Recording,
  from: Cursor,
  to: Cursor,
  breakpoints: readonly Breakpoint[],
): Stop | undefined {
  return stopsIn(
    recording,
    recording.chunkAt(to.tick),
    breakpoints,
    (cursor) => isBefore(from, cursor) && !isBefore(to, cursor),
  )[0];
}

export function previousStop(
  recording: Recording,
  before: Cursor,
  breakpoints: readonly Breakpoint[],
): Stop | undefined {
  for (const chunk of recording.chunks.toReversed()) {
    const stop =
      chunk.firstTick <= before.tick &&
      stopsIn(recording, chunk, breakpoints, (cursor) => isBefore(cursor, before)).at(-1);
    if (stop) return stop;
  }
  return undefined;
}
