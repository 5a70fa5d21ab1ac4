// How much of their content two branches share.
import { memoByIdentity } from '../../model/memo.ts';
import type { Entry } from './entries.ts';

export interface Likeness {
  readonly old: Entry;
  readonly next: Entry;
  /** From 0 to 1. */
  readonly share: number;
}

/** How often each meaning occurs in the branch. */
const contentOf = memoByIdentity((entry: Entry): ReadonlyMap<number, number> => {
  const counts = new Map<number, number>();
  const add = ({ meaning, children }: Entry): void => {
    counts.set(meaning, (counts.get(meaning) ?? 0) + 1);
    children.forEach(add);
  };
  add(entry);
  return counts;
});

function shareOf(old: Entry, next: Entry): number {
  const [small, large] = old.size < next.size ? [old, next] : [next, old];
  let common = 0;
  for (const [meaning, count] of contentOf(small))
    common += Math.min(count, contentOf(large).get(meaning) ?? 0);
  return (2 * common) / (old.size + next.size);
}

/** A meaning that more branches than this have says too little about which of them is meant. */
const MOST_HOLDERS = 12;

/** The pairs that share at least `least`, the most alike first. */
export function likenesses(olds: readonly Entry[], nexts: readonly Entry[], least: number): Likeness[] {
  if (olds.length === 0 || nexts.length === 0) return [];
  const holders = new Map<number, Entry[]>();
  for (const old of olds) {
    for (const meaning of contentOf(old).keys()) {
      if (!holders.has(meaning)) holders.set(meaning, []);
      holders.get(meaning)!.push(old);
    }
  }
  const found = nexts.flatMap((next) => {
    const lists = [...contentOf(next).keys()].map((meaning) => holders.get(meaning) ?? []);
    const candidates = new Set(lists.filter(({ length }) => length <= MOST_HOLDERS).flat());
    return [...candidates].map((old) => ({ old, next, share: shareOf(old, next) }));
  });
  const hint = ({ old, next }: Likeness): number =>
    Number(old.meaning === next.meaning) +
    Number(old.label === next.label) +
    Number(!!old.label && old.label === next.label);
  return found
    .filter(({ share }) => share >= least)
    .toSorted((first, second) => second.share + hint(second) / 10 - first.share - hint(first) / 10);
}

/** Whether one of the two is more like a child of the other, which then only wraps it. */
export function isNested({ old, next, share }: Likeness): boolean {
  const beats = (outer: Entry, other: Entry): boolean =>
    outer.children.some(
      (child) =>
        (2 * Math.min(child.size, other.size)) / (child.size + other.size) > share &&
        shareOf(child, other) > share,
    );
  return beats(next, old) || beats(old, next);
}
