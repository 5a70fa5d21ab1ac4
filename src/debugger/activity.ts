// What a recording's timeline leads with: what an agent was doing, and which nodes are worth watching.
import type { Instance, Outline } from '../engine/outline.ts';
import { Status } from '../engine/status.ts';
import { memoByIdentity } from '../model/memo.ts';
import { forEachRunning } from './changes.ts';
import type { Chunk } from './chunk.ts';
import { EventKind, kindOfEvent, subjectOfEvent } from './event-word.ts';
import { type NodeAddress, indexInSetup, perChunk } from './scan.ts';
import { isInService } from './services.ts';

/** Reports the results that the chunk has gained since the last call with this `progress`. */
function scanResults(
  chunk: Chunk,
  progress: { scanned: number },
  report: (node: number, kind: EventKind, tickOffset: number) => void,
): void {
  chunk.tickStarts.forEach((start, offset) => {
    const end = chunk.tickStarts[offset + 1] ?? chunk.length;
    for (let at = Math.max(start, progress.scanned); at < end; at++) {
      const kind = kindOfEvent(chunk.events[at]!);
      if (kind !== EventKind.Start && kind !== EventKind.Resume && kind !== EventKind.Detail)
        report(subjectOfEvent(chunk.events[at]!), kind, offset);
    }
  });
  progress.scanned = chunk.length;
}

export interface Activity {
  readonly instance: Instance;
  readonly status: Status;
}

/** By index: the leaves, but for those of services. */
const mainLeaves = memoByIdentity((outline: Outline) =>
  outline.map((instance) => (instance.children.length > 0 || isInService(instance) ? undefined : instance)),
);

const activitiesOf = perChunk(() => new Map<string, { scanned: number; ticks: (Activity | undefined)[] }>());

/**
 * What the agent did in each of the chunk's ticks: its first running task, or else its first running leaf,
 * or else the last leaf that ended. Services do not count.
 */
export function activitiesIn(chunk: Chunk, agent: string): readonly (Activity | undefined)[] {
  const member = chunk.opening.setup.agents.find(({ id }) => id === agent);
  if (!member) return [];
  const found = activitiesOf(chunk).get(agent) ?? { scanned: 0, ticks: [] };
  activitiesOf(chunk).set(agent, found);
  const leaves = mainLeaves(member.outline);
  const consider = (node: number, kind: EventKind, offset: number): void => {
    const instance = leaves[node - member.offset];
    if (!instance || kind === EventKind.Skipped) return;
    const best = found.ticks[offset];
    const isBetter =
      best?.status !== Status.Running ||
      (kind === Status.Running && instance.type.role === 'task' && best.instance.type.role !== 'task');
    if (isBetter) found.ticks[offset] = { instance, status: kind as Status };
  };
  const isNew = found.scanned < chunk.length || found.ticks.length < chunk.tickStarts.length;
  if (chunk.opening.setup.isTickless && isNew) {
    // Such a run reports a running node only once.
    forEachRunning(chunk, (node, first, last) => {
      for (let tick = first; leaves[node] && tick <= last; tick++)
        consider(node, Status.Running, tick - chunk.firstTick);
    });
    found.ticks.length = chunk.tickStarts.length;
  }
  scanResults(chunk, found, consider);
  return found.ticks;
}

/** By node: the kinds of result that it gave as bits, in how many ticks, and the last of those counted from 1. */
const talliesOf = perChunk(({ opening: { setup, statuses } }) => ({
  scanned: 0,
  kinds: statuses.map((status) => (setup.isTickless && status === Status.Running ? 1 << status : 0)),
  ticks: new Uint16Array(setup.size),
  lastTick: new Uint16Array(setup.size),
}));

export type Variation = 'changing' | 'steady' | 'idle';

/** For each node, whether its result varies in these chunks, is the same in every tick, or is never given. */
export function variationsIn(
  chunks: readonly Chunk[],
  addresses: readonly (NodeAddress | undefined)[],
): Variation[] {
  const [kinds, ticks] = [new Uint8Array(addresses.length), new Uint32Array(addresses.length)];
  let total = 0;
  let nodes: (number | undefined)[] = [];
  chunks.forEach((chunk, position) => {
    const { setup } = chunk.opening;
    if (setup !== chunks[position - 1]?.opening.setup)
      nodes = addresses.map((address) => address && indexInSetup(setup, address));
    const tally = talliesOf(chunk);
    scanResults(chunk, tally, (node, kind, offset) => {
      tally.kinds[node]! |= 1 << kind;
      if (tally.lastTick[node] !== offset + 1) tally.ticks[node]!++;
      tally.lastTick[node] = offset + 1;
    });
    nodes.forEach((node, row) => {
      if (node === undefined) return;
      kinds[row]! |= tally.kinds[node]!;
      ticks[row]! += tally.ticks[node]!;
    });
    total += chunk.tickStarts.length;
  });
  return Array.from(kinds, (bits, row) => {
    if (bits === 0) return 'idle';
    const isOneKind = (bits & (bits - 1)) === 0;
    return isOneKind && ticks[row] === total ? 'steady' : 'changing';
  });
}
