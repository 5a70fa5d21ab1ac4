import type { InstanceKey } from '../engine/outline.ts';
import type { RunSetup } from '../simulation/run-setup.ts';
import { forEachRunning } from './changes.ts';
import type { Chunk } from './chunk.ts';
import type { Cursor } from './cursor.ts';
import { EventKind, kindOfEvent, subjectOfEvent } from './event-word.ts';
import type { Recording } from './recording.ts';
import { addressOf, perChunk } from './scan.ts';

export interface Tally {
  runs: number;
  successes: number;
  failures: number;
  halts: number;
  /** The time of the ticks that it ended as running. */
  seconds: number;
}

const FIELDS = ['runs', 'successes', 'failures', 'halts', 'seconds'] as const;

function tallyOf<Key>(tallies: Map<Key, Tally>, key: Key): Tally {
  if (!tallies.has(key)) tallies.set(key, { runs: 0, successes: 0, failures: 0, halts: 0, seconds: 0 });
  return tallies.get(key)!;
}

function tallyChunk(chunk: Chunk, length: number, upTo: Cursor): Map<number, Tally> {
  const { events, details } = chunk;
  const { isTickless } = chunk.opening.setup;
  const tallies = new Map<number, Tally>();
  // A chunk can hold a million events, and an array finds their nodes far sooner than the map.
  const byNode = Array.from<Tally | undefined>({ length: chunk.opening.setup.size });
  const of = (node: number): Tally => (byNode[node] ??= tallyOf(tallies, node));
  for (let tick = chunk.firstTick; chunk.startOf(tick) < length; tick++) {
    const seconds = isTickless ? 0 : chunk.timeAt(tick) - chunk.timeAt(tick - 1);
    for (let at = chunk.startOf(tick), end = Math.min(length, chunk.startOf(tick + 1)); at < end; at++) {
      const kind = kindOfEvent(events[at]!);
      const subject = subjectOfEvent(events[at]!);
      if (kind === EventKind.Start || (isTickless && kind === EventKind.Resume)) of(subject).runs++;
      else if (kind === EventKind.Succeeded) of(subject).successes++;
      else if (kind === EventKind.Failed) of(subject).failures++;
      else if (kind === EventKind.Running) of(subject).seconds += seconds;
      else if (kind === EventKind.Detail && details[subject]!.kind === 'halt')
        of(details[subject]!.node).halts++;
    }
  }
  if (isTickless)
    forEachRunning(chunk, (node, _first, _last, seconds) => (of(node).seconds += seconds), upTo);
  return tallies;
}

const cacheOf = perChunk(() => ({ length: 0, tick: 0, tallies: new Map<number, Tally>() }));

function addTo<Key>(sums: Map<Key, Tally>, key: Key, tally: Tally): void {
  const sum = tallyOf(sums, key);
  for (const field of FIELDS) sum[field] += tally[field];
}

/** What each of an agent's nodes has done in the recording up to the cursor. A node that never ran is absent. */
export function statisticsUpTo(recording: Recording, upTo: Cursor, agent: string): Map<InstanceKey, Tally> {
  const bySetup = new Map<RunSetup, Map<number, Tally>>();
  for (const chunk of recording.chunks.filter(({ firstTick }) => firstTick <= upTo.tick)) {
    const [cache, { setup }] = [cacheOf(chunk), chunk.opening];
    const length = Math.min(chunk.length, chunk.startOf(upTo.tick) + upTo.count);
    const tick = Math.min(upTo.tick, chunk.lastTick);
    if (cache.length !== length || cache.tick !== tick)
      Object.assign(cache, {
        length,
        tick,
        tallies: tallyChunk(chunk, length, { tick, count: length - chunk.startOf(tick) }),
      });
    if (!bySetup.has(setup)) bySetup.set(setup, new Map());
    for (const [node, tally] of cache.tallies) addTo(bySetup.get(setup)!, node, tally);
  }
  const sums = new Map<InstanceKey, Tally>();
  for (const [setup, tallies] of bySetup) {
    for (const [node, tally] of tallies) {
      const address = addressOf(setup, node);
      if (address?.agent === agent) addTo(sums, address.key, tally);
    }
  }
  return sums;
}
