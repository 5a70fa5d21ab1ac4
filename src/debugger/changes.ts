// Runs whose source reports changes of status but no ticks. Each "tick" of such a recording is a slice of time,
// which the user never sees, and each event has a time of its own.
import { Status } from '../engine/status.ts';
import type { Chunk } from './chunk.ts';
import type { Cursor } from './cursor.ts';
import { EventKind, kindOfEvent, subjectOfEvent } from './event-word.ts';
import type { Recording } from './recording.ts';
import { type NodeAddress, indexInSetup } from './scan.ts';

export const SLICES_PER_SECOND = 100;

export function formatSeconds(seconds: number, digits = 3): string {
  return `${seconds.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits })} s`;
}

/** The time of the event that the cursor has just passed, or else of the start of its slice. */
export function secondsAt(recording: Recording, { tick, count }: Cursor): number {
  const chunk = recording.chunkAt(tick);
  return count > 0 ? chunk.timeOfEvent(tick, chunk.startOf(tick) + count - 1) : chunk.timeAt(tick - 1);
}

/** An entry is always followed by the status that was reported, and the two are one change. */
function isEntry(word: number): boolean {
  return kindOfEvent(word) === EventKind.Start || kindOfEvent(word) === EventKind.Resume;
}

function nodeOf({ events, details }: Chunk, at: number): number {
  const subject = subjectOfEvent(events[at]!);
  return kindOfEvent(events[at]!) === EventKind.Detail ? details[subject]!.node : subject;
}

/** The nearest change on that side of the cursor, of that node or else of any node or key. */
export function changeBeside(
  recording: Recording,
  from: Cursor,
  step: -1 | 1,
  address?: NodeAddress,
): Cursor | undefined {
  const { chunks } = recording;
  const own = recording.chunkAt(from.tick);
  for (let place = chunks.indexOf(own); chunks[place]; place += step) {
    const chunk = chunks[place]!;
    const wanted = address && indexInSetup(chunk.opening.setup, address);
    const edge = step > 0 ? 0 : chunk.length - 1;
    let at = chunk === own ? chunk.startOf(from.tick) + from.count - 1 + step : edge;
    // In an empty slice, the cursor is later than the last event, not on it.
    if (chunk === own && step < 0 && from.count === 0) at++;
    for (; at >= 0 && at < chunk.length; at += step)
      if (!isEntry(chunk.events[at]!) && (!address || nodeOf(chunk, at) === wanted))
        return chunk.cursorPast(at);
  }
  return undefined;
}

/** Reports each stretch in which a node was running, up to the cursor, by its first and last slice. */
export function forEachRunning(
  chunk: Chunk,
  report: (node: number, first: number, last: number, seconds: number) => void,
  upTo: Cursor = { tick: chunk.lastTick, count: chunk.eventCount(chunk.lastTick) },
): void {
  const { events, firstTick, opening } = chunk;
  const firsts = Uint32Array.from(opening.statuses, (status) => (status === Status.Running ? firstTick : 0));
  const since = new Float64Array(firsts.length).fill(chunk.timeAt(firstTick - 1));
  let time = chunk.timeAt(firstTick - 1);
  for (let tick = firstTick; tick <= upTo.tick; tick++) {
    const end = tick === upTo.tick ? chunk.startOf(tick) + upTo.count : chunk.startOf(tick + 1);
    time = chunk.timeAt(tick - 1);
    for (let at = chunk.startOf(tick); at < end; at++) {
      if (isEntry(events[at]!)) continue;
      const node = nodeOf(chunk, at);
      time = chunk.timeOfEvent(tick, at);
      if (node < 0) continue;
      if (firsts[node]) report(node, firsts[node], tick, Math.max(0, time - since[node]!));
      firsts[node] = kindOfEvent(events[at]!) === EventKind.Running ? tick : 0;
      since[node] = time;
    }
  }
  if (upTo.tick === chunk.lastTick && chunk.isFull) time = chunk.timeAt(upTo.tick);
  firsts.forEach((first, node) => first && report(node, first, upTo.tick, Math.max(0, time - since[node]!)));
}
