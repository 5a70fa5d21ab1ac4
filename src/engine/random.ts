/** Mulberry32. Its whole state is one 32-bit integer, so a snapshot of it costs nothing. */
export function advanceRandom(state: number): number {
  return (state + 0x6d2b79f5) | 0;
}

/** The number in [0, 1) that belongs to a state. */
export function randomAt(state: number): number {
  let mixed = Math.imul(state ^ (state >>> 15), state | 1);
  mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
  return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
}

export const DEFAULT_SEED = 1;
