/** A point in a run: inside `tick`, after the first `count` of its events. Tick 0 is before the run. */
export interface Cursor {
  readonly tick: number;
  readonly count: number;
}

export const START: Cursor = { tick: 0, count: 0 };

export function isBefore(first: Cursor, second: Cursor): boolean {
  return first.tick < second.tick || (first.tick === second.tick && first.count < second.count);
}
