import { changeBeside, forEachRunning } from './changes.ts';
import type { Chunk } from './chunk.ts';
import type { Cursor } from './cursor.ts';
import { EventKind, kindOfEvent, subjectOfEvent } from './event-word.ts';
import type { Recording } from './recording.ts';
import { type NodeAddress, eventsOfTick, indexInSetup, perChunk } from './scan.ts';

/** What a node did in one tick, as a set of these. A result's flag is `1 << status`. */
export const LaneFlag = { Running: 2, Succeeded: 4, Failed: 8, Halted: 16, Skipped: 64 } as const;

/** Bounds what scrolling through a large tree's lanes leaves in memory. */
const MOST_LANES_KEPT = 96;

const cacheOf = perChunk(() => ({ length: 0, ticks: 0, lanes: new Map<number, Uint8Array>() }));

/** For each node that is in the chunk's setup, its flags in each of the chunk's ticks. */
export function lanesIn(chunk: Chunk, addresses: readonly NodeAddress[]): (Uint8Array | undefined)[] {
  const cache = cacheOf(chunk);
  if (
    cache.length !== chunk.length ||
    cache.ticks !== chunk.tickStarts.length ||
    cache.lanes.size > MOST_LANES_KEPT
  )
    cache.lanes.clear();
  [cache.length, cache.ticks] = [chunk.length, chunk.tickStarts.length];
  const nodes = addresses.map((address) => indexInSetup(chunk.opening.setup, address));
  const missing = nodes.filter((node) => node !== undefined && !cache.lanes.has(node)) as number[];
  if (missing.length > 0) {
    const filling: (Uint8Array | undefined)[] = [];
    for (const node of missing)
      cache.lanes.set(node, (filling[node] = new Uint8Array(chunk.tickStarts.length)));
    chunk.tickStarts.forEach((start, offset) => {
      for (let at = start, end = chunk.tickStarts[offset + 1] ?? chunk.length; at < end; at++) {
        const [kind, subject] = [kindOfEvent(chunk.events[at]!), subjectOfEvent(chunk.events[at]!)];
        if (kind === EventKind.Start || kind === EventKind.Resume) continue;
        const detail = kind === EventKind.Detail ? chunk.details[subject]! : undefined;
        const lane = detail && detail.kind !== 'halt' ? undefined : filling[detail?.node ?? subject];
        if (lane) lane[offset]! |= detail ? LaneFlag.Halted : 1 << kind;
      }
    });
    if (chunk.opening.setup.isTickless)
      forEachRunning(chunk, (node, first, last) => {
        const lane = filling[node];
        for (let tick = first; lane && tick <= last; tick++)
          lane[tick - chunk.firstTick]! |= LaneFlag.Running;
      });
  }
  return nodes.map((node) => (node === undefined ? undefined : cache.lanes.get(node)));
}

export function flagsAt(recording: Recording, address: NodeAddress, tick: number): number {
  const chunk = recording.chunkAt(tick);
  return lanesIn(chunk, [address])[0]?.[tick - chunk.firstTick] ?? 0;
}

/** Where the node's part in the tick ended: at its last result or halt or, if it had none, at the tick's end. */
export function lastWordOf(recording: Recording, address: NodeAddress, tick: number): Cursor {
  const end = recording.endOf(tick);
  const node = indexInSetup(recording.chunkAt(tick).opening.setup, address);
  const last = eventsOfTick(recording, end).findLastIndex(
    (event) => event.node === node && (event.kind === 'result' || event.kind === 'halt'),
  );
  return last < 0 ? end : { tick, count: last + 1 };
}

/** The nearest tick on that side in which the node did something else than in the tick before. */
export function findChange(
  recording: Recording,
  address: NodeAddress,
  from: Cursor,
  step: -1 | 1,
): Cursor | undefined {
  if (recording.isTickless) return changeBeside(recording, from, step, address);
  const isChange = (tick: number): boolean => {
    // What came before the oldest tick that is left is not known.
    if (tick > 1 && tick === recording.start.tick + 1) return false;
    const [before, now] = [flagsAt(recording, address, tick - 1), flagsAt(recording, address, tick)];
    // Being idle after a halt is the same change as the halt.
    return before !== now && !(now === 0 && before & LaneFlag.Halted);
  };
  for (
    let tick = from.tick;
    tick <= recording.lastTick && (step > 0 || tick > recording.start.tick);
    tick += step
  ) {
    const change =
      tick > recording.start.tick && isChange(tick) ? lastWordOf(recording, address, tick) : undefined;
    if (change && (tick !== from.tick || (change.count - from.count) * step > 0)) return change;
  }
  return undefined;
}
