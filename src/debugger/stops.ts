import { type Breakpoint, hitsAndPassed } from './breakpoints.ts';
import type { Chunk } from './chunk.ts';
import { type Cursor, compareCursors, countUpTo, isBefore } from './cursor.ts';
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

/** The chunk's first stop after the cursor, or its last one up to it. The work does not grow with the hits. */
function nearestStop(
  recording: Recording,
  chunk: Chunk,
  breakpoints: readonly Breakpoint[],
  cursor: Cursor,
  step: -1 | 1,
): Stop | undefined {
  const nearest = <Item extends { cursor: Cursor }>(items: readonly Item[], passed = 0): Item[] => {
    const behind = countUpTo(items, cursor);
    const at = step > 0 ? Math.max(behind, passed) : behind - 1;
    return at < passed ? [] : items.slice(at, at + 1);
  };
  const hits = breakpoints
    .filter(({ message }) => message === undefined)
    .flatMap((breakpoint) => nearest(...hitsAndPassed(recording, chunk, breakpoint)))
    .map(({ cursor, agent }): Stop => ({ cursor, agent, reason: 'breakpoint' }));
  return [...nearest(ownStops(chunk)), ...hits].toSorted(
    (first, second) => step * compareCursors(first.cursor, second.cursor),
  )[0];
}

/** The first stop after `from` and up to `to`, within the tick of `to`. */
export function findStop(
  recording: Recording,
  from: Cursor,
  to: Cursor,
  breakpoints: readonly Breakpoint[],
): Stop | undefined {
  const stop = nearestStop(recording, recording.chunkAt(to.tick), breakpoints, from, 1);
  return stop && !isBefore(to, stop.cursor) ? stop : undefined;
}

export function previousStop(
  recording: Recording,
  before: Cursor,
  breakpoints: readonly Breakpoint[],
): Stop | undefined {
  const upTo = { tick: before.tick, count: before.count - 1 };
  for (const chunk of recording.chunks.toReversed()) {
    const stop = chunk.firstTick <= before.tick && nearestStop(recording, chunk, breakpoints, upTo, -1);
    if (stop) return stop;
  }
  return undefined;
}
