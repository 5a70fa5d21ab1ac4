// Estimates of what a recording keeps in memory. They err on the high side; bench/recording.ts checks them.
import type { Detail } from '../simulation/run-event.ts';
import type { WorldState } from '../simulation/world/state.ts';
import type { Frame } from './frame.ts';

const BYTES = {
  number: 16,
  object: 64,
  field: 16,
  detail: 80,
  world: 200,
  body: 260,
  shot: 110,
  chunk: 2048,
  /** The rest are for a frame and a snapshot of the simulation together. */
  agent: 1200,
  key: 140,
  timer: 140,
  node: 16,
  /** A node's outline and compiled program, which each edit makes anew. */
  compiledNode: 1200,
} as const;

function bytesOfValue(value: unknown): number {
  if (typeof value === 'string') return BYTES.number + 2 * value.length;
  if (typeof value !== 'object' || value === null) return BYTES.number;
  return Object.values(value).reduce<number>(
    (sum, inner) => sum + BYTES.field + bytesOfValue(inner),
    BYTES.object,
  );
}

/** A world shares with the one before it whatever has not changed. */
function bytesOfWorld({ bodies, shots }: WorldState, before: WorldState | undefined): number {
  const earlier = before?.bodies ?? [];
  let changed = 0;
  for (let at = 0; at < bodies.length; at++) if (bodies[at] !== earlier[at]) changed++;
  return (
    BYTES.world +
    8 * bodies.length +
    BYTES.body * changed +
    (shots === before?.shots ? 0 : BYTES.shot * shots.length)
  );
}

export function bytesOfDetail(detail: Detail, worldBefore: WorldState | undefined): number {
  if (detail.kind === 'world') return bytesOfWorld(detail.state, worldBefore);
  if ('value' in detail) return BYTES.detail + bytesOfValue(detail.value);
  if (detail.kind === 'scores') return BYTES.detail + bytesOfValue(detail.scores);
  if ('text' in detail) return BYTES.detail + bytesOfValue(detail.text);
  return BYTES.detail + (detail.kind === 'timer' ? BYTES.object : 0);
}

export function bytesOfOpening({ setup, boards, timers, scores }: Frame, isNewSetup: boolean): number {
  return boards.reduce(
    (sum, board) => sum + BYTES.agent + BYTES.key * board.size,
    BYTES.chunk +
      BYTES.timer * (timers.size + scores.size) +
      setup.size * (BYTES.node + (isNewSetup ? BYTES.compiledNode : 0)),
  );
}
