import { type InstanceKey, instancesByKey } from '../engine/outline.ts';
import type { Detail } from '../simulation/run-event.ts';
import type { RunSetup } from '../simulation/run-setup.ts';
import type { Chunk, RunEvent } from './chunk.ts';
import type { Cursor } from './cursor.ts';
import { EventKind, kindOfEvent, subjectOfEvent } from './event-word.ts';
import type { Recording } from './recording.ts';

/** One use of a node by one agent. Unlike an index, it holds across edits of the tree. */
export interface NodeAddress {
  readonly agent: string;
  readonly key: InstanceKey;
}

/** The run-wide index of the node in that setup, if it is there. */
export function indexInSetup(setup: RunSetup, { agent, key }: NodeAddress): number | undefined {
  const member = setup.agents.find(({ id }) => id === agent);
  const instance = member && instancesByKey(member.outline).get(key);
  return instance && instance.index + member.offset;
}

export function addressOf(setup: RunSetup, node: number): NodeAddress | undefined {
  const member = setup.agents.findLast(({ offset }) => offset <= node);
  const instance = member?.outline[node - member.offset];
  return instance && { agent: member.id, key: instance.key };
}

export interface Found<Event = RunEvent> {
  /** Just past the event. */
  readonly cursor: Cursor;
  readonly event: Event;
  readonly setup: RunSetup;
}

/** A quick test of an event's packed word, made for each chunk. Without one, the chunk is passed over. */
export type Sieve = (chunk: Chunk) => ((word: number) => boolean) | undefined;

/** The events up to the cursor that pass the sieve, latest first. */
export function* eventsBack(recording: Recording, from: Cursor, sieve: Sieve): Generator<Found> {
  for (const chunk of recording.chunks.toReversed()) {
    const passes = chunk.firstTick <= from.tick ? sieve(chunk) : undefined;
    for (let tick = Math.min(from.tick, chunk.lastTick); passes && tick >= chunk.firstTick; tick--) {
      const start = chunk.startOf(tick);
      for (let count = tick === from.tick ? from.count : chunk.eventCount(tick); count > 0; count--) {
        if (!passes(chunk.events[start + count - 1]!)) continue;
        yield {
          cursor: { tick, count },
          event: chunk.eventBefore({ tick, count })!,
          setup: chunk.opening.setup,
        };
      }
    }
  }
}

/** The latest details up to the cursor that match, latest first. */
export function detailsBack<Match extends Detail>(
  recording: Recording,
  from: Cursor,
  limit: number,
  matches: (detail: Detail, setup: RunSetup) => detail is Match,
): Found<Match>[] {
  const sieve: Sieve = ({ details, opening: { setup } }) =>
    details.some((detail) => matches(detail, setup))
      ? (word) => kindOfEvent(word) === EventKind.Detail && matches(details[subjectOfEvent(word)]!, setup)
      : undefined;
  const found: Found<Match>[] = [];
  for (const next of eventsBack(recording, from, sieve))
    if (found.push(next as Found<Match>) === limit) break;
  return found;
}

/** A tick's events up to the cursor. The n-th is the one that count n + 1 has just passed. */
export function eventsOfTick(recording: Recording, { tick, count }: Cursor): RunEvent[] {
  const chunk = recording.chunkAt(tick);
  return Array.from({ length: count }, (_, passed) => chunk.eventBefore({ tick, count: passed + 1 })!);
}

/** Caches something worked out from a chunk's events until the chunk is recorded again. */
export function perChunk<Value>(create: (chunk: Chunk) => Value): (chunk: Chunk) => Value {
  const cache = new WeakMap<object, Value>();
  return (chunk) => {
    if (!cache.has(chunk.revision)) cache.set(chunk.revision, create(chunk));
    return cache.get(chunk.revision)!;
  };
}
