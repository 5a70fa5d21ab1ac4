// Which nodes have left their parent, and which have changed places among their siblings.
import { groupBy } from '../../model/lists.ts';
import type { Entry, Version } from './entries.ts';
import { commonOrder } from './order.ts';

export type Move = { readonly how: 'away' | 'along' } | { readonly how: 'swap'; readonly with: Entry };

/** The nearest entry above that both versions have. Wrapping and unwrapping leave it as it is. */
function anchorOf({ parent }: Entry): Entry {
  return parent!.partner || !parent!.parent ? parent! : anchorOf(parent!);
}

export function staysPut(entry: Entry): boolean {
  return !!entry.partner && anchorOf(entry).partner === anchorOf(entry.partner);
}

/** The fewest moves that put the siblings in their new order. `ranks` gives the old rank of each. */
function reorderings(siblings: readonly Entry[], ranks: readonly number[]): [Entry, Move][] {
  const movesAmong = (places: readonly number[]): [Entry, Move][] => {
    const nexts = places.map((at) => ranks[at]!);
    // Of two that could be said to have moved, it is the one that has changed in other ways too, or else the one that rose.
    const weightAt = (at: number): number => {
      const { parent, partner, key } = siblings[places[at]!]!;
      const isPlain = key === partner!.key && parent!.partner === partner!.parent;
      return 1 + (Number(isPlain) * 2 + Number(nexts[at]! < places[at]!)) / (4 * places.length);
    };
    const kept = new Set(
      commonOrder(
        nexts.toSorted((first, second) => first - second),
        nexts,
        weightAt,
      ).map(([, at]) => places[at]),
    );
    return places.flatMap((at): [Entry, Move][] => (kept.has(at) ? [] : [[siblings[at]!, { how: 'along' }]]));
  };
  const places = [...ranks.keys()];
  const isSwapped = (at: number): boolean => Math.abs(ranks[at]! - at) > 1 && ranks[ranks[at]!] === at;
  const plain = movesAmong(places);
  const swaps = places
    .filter((at) => isSwapped(at) && at < ranks[at]!)
    .map((at): [Entry, Move] => [siblings[at]!, { how: 'swap', with: siblings[ranks[at]!]! }]);
  const withSwaps =
    swaps.length > 0 ? [...swaps, ...movesAmong(places.filter((at) => !isSwapped(at)))] : plain;
  return withSwaps.length < plain.length ? withSwaps : plain;
}

/** By the new entry. */
export function findMoves(before: Version, after: Version): Map<Entry, Move> {
  const moves = new Map<Entry, Move>();
  for (const next of after.all) if (next.partner && !staysPut(next)) moves.set(next, { how: 'away' });
  const ranks = new Map<Entry | undefined, number>();
  for (const siblings of groupBy(before.all.filter(staysPut), anchorOf).values())
    siblings.forEach(({ partner }, rank) => ranks.set(partner, rank));
  for (const siblings of groupBy(after.all.filter(staysPut), anchorOf).values()) {
    const order = siblings.map((next) => ranks.get(next)!);
    if (order.every((rank, at) => rank === at)) continue;
    for (const [next, move] of reorderings(siblings, order)) moves.set(next, move);
  }
  return moves;
}
