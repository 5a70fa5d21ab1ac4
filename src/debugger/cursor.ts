/** A point in a run: inside `tick`, after the first `count` of its events. Tick 0 is before the run. */
export interface Cursor {
  readonly tick: number;
  readonly count: number;
}

export function isBefore(first: Cursor, second: Cursor): boolean {
  return first.tick < second.tick || (first.tick === second.tick && first.count < second.count);
}

export function compareCursors(first: Cursor, second: Cursor): number {
  return first.tick - second.tick || first.count - second.count;
}

/** How many of the items, which are in order, lie at or before the cursor. */
export function countUpTo(items: readonly { readonly cursor: Cursor }[], upTo: Cursor): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(upTo, items[middle]!.cursor)) high = middle;
    else low = middle + 1;
  }
  return low;
}
