import { groupBy } from '../../model/lists.ts';

interface Link {
  readonly old: number;
  readonly next: number;
  readonly total: number;
  readonly previous: Link | undefined;
}

/** The n-th copy of a key is tried only against copies this near to the n-th, which bounds the work. */
const COPIES_TRIED = 20;

/** The positions in both lists of a common subsequence with the greatest weight. */
export function commonOrder(
  olds: readonly number[],
  nexts: readonly number[],
  weightAt: (next: number, old: number) => number,
): [old: number, next: number][] {
  const places = groupBy(olds.keys(), (at) => olds[at]!);
  const seen = new Map<number, number>();
  // A Fenwick tree of the best chain that ends at or before each old position.
  const best: (Link | undefined)[] = Array.from({ length: olds.length + 1 });
  const bestBefore = (end: number): Link | undefined => {
    let found: Link | undefined;
    for (let at = end; at > 0; at -= at & -at)
      if ((best[at]?.total ?? 0) > (found?.total ?? 0)) found = best[at];
    return found;
  };
  nexts.forEach((key, next) => {
    const copy = seen.get(key) ?? 0;
    seen.set(key, copy + 1);
    const near = places.get(key)?.slice(Math.max(0, copy - COPIES_TRIED), copy + COPIES_TRIED) ?? [];
    for (const old of near.toReversed()) {
      const previous = bestBefore(old);
      const link = { old, next, previous, total: (previous?.total ?? 0) + weightAt(next, old) };
      for (let at = old + 1; at <= olds.length; at += at & -at)
        if (link.total > (best[at]?.total ?? 0)) best[at] = link;
    }
  });
  const chain: [number, number][] = [];
  for (let link = bestBefore(olds.length); link; link = link.previous) chain.push([link.old, link.next]);
  return chain.toReversed();
}
