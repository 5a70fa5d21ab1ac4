// Pairs the nodes of two versions so that few changes explain the rest. `match-ids.ts` answers another question,
// at each keystroke and in the first load: which ids to keep, where a doubtful pair costs nothing.
import { isPositional } from '../../model/ids.ts';
import { groupBy } from '../../model/lists.ts';
import { branchNodes } from '../../model/lookup.ts';
import { type NodeSet, roleOf } from '../../model/node-type.ts';
import type { Tree } from '../../model/project.ts';
import { type Entry, type Version, isFree } from './entries.ts';
import { isNested, likenesses } from './likeness.ts';
import { commonOrder } from './order.ts';

/** What is trusted first: ids that were stored, what branches hold, or where they stand. */
export type Strategy = 'ids' | 'content' | 'place';

/** Branches that share this much are one branch, edited. */
export const ALIKE = 0.5;

type Entries = readonly Entry[];

const free = (entries: Entries): Entry[] => entries.filter(isFree);
const inner = (entries: Entries): Entry[] => free(entries).filter(({ size }) => size > 1);

/** The free entries, each after its free ancestors. */
function withFreeBelow(entries: Entries): Entry[] {
  return free(entries).flatMap((entry) => [entry, ...withFreeBelow(entry.children)]);
}

function byStoredId({ all }: Version): Map<string, Entry> {
  return new Map(all.flatMap((entry) => (isPositional(entry.node.id) ? [] : [[entry.node.id, entry]])));
}

/** Sets every entry's `partner` afresh. `trees` gives each new tree's old one. */
export function matchVersions(
  before: Version,
  after: Version,
  trees: ReadonlyMap<Tree, Tree>,
  dialect: NodeSet,
  strategy: Strategy,
): void {
  const [oldIds, nextIds] = [byStoredId(before), byStoredId(after)];
  const sharesIds = [...nextIds.keys()].some((id) => oldIds.has(id));
  const surplus = new Map<number, number>();
  for (const { shape } of before.all) surplus.set(shape, (surplus.get(shape) ?? 0) + 1);
  for (const { shape } of after.all) surplus.set(shape, (surplus.get(shape) ?? 0) - 1);
  /** The new entries whose children are yet to be aligned, and those that have children left over. */
  const [pending, unsettled] = [[] as Entry[], [] as Entry[]];

  function pair(old: Entry, next: Entry): void {
    if (!isFree(old) || !isFree(next)) return;
    [old.partner, next.partner] = [next, old];
    if (old.size + next.size > 2) pending.push(next);
  }

  /** Pairs free entries with equal keys, in order. */
  function pairBy(
    olds: Entries,
    nexts: Entries,
    keyOf: (entry: Entry) => unknown,
    accept: (old: Entry, next: Entry) => void = pair,
  ): void {
    const candidates = groupBy(free(olds).toReversed(), keyOf);
    for (const next of nexts) {
      const key = keyOf(next);
      const group = key === undefined || !isFree(next) ? undefined : candidates.get(key);
      while (group?.length && !isFree(group.at(-1)!)) group.pop();
      if (group?.length) accept(group.at(-1)!, next);
    }
  }

  /** Pairs a reference with a copy of its tree's nodes, which was inlined or extracted. */
  function pairCopies(references: Entries, branches: Entries, { roots }: Version): void {
    const copies = groupBy(free(branches), ({ body }) => body);
    for (const reference of free(references)) {
      const isPlain = roleOf(reference.node, dialect) === 'reference' && !reference.holds;
      const root = isPlain ? roots.get(reference.node.name ?? '') : undefined;
      const copy = root && root.body !== reference.body && copies.get(root.body)?.pop();
      if (!copy || !branchNodes(copy).every(isFree)) continue;
      for (const entry of branchNodes(copy)) entry.isCopy = true;
      [reference.partner, copy.partner] = [copy, reference];
    }
  }

  /** For each edited branch among the new siblings, one of the old that it could have been. */
  function findEdited(olds: Entries, nexts: Entries): Map<Entry, Entry> {
    const excess = (mine: Entries, theirs: Entries): Entry[] => {
      const others = groupBy(theirs, ({ shape }) => shape);
      return mine.filter(({ shape }) => !others.get(shape)?.pop());
    };
    const [gone, come] = [excess(olds, nexts), excess(nexts, olds)];
    const [edited, taken] = [new Map<Entry, Entry>(), new Set<Entry>()];
    const take = (old: Entry | undefined, next: Entry): void => {
      if (!old || taken.has(old) || edited.has(next)) return;
      edited.set(next, old);
      taken.add(old);
    };
    if (strategy === 'place') {
      const isAll = gone.length === come.length;
      const lost = gone.filter(({ shape }) => isAll || surplus.get(shape)! > 0);
      const candidates = groupBy(lost.toReversed(), ({ meaning }) => meaning);
      for (const next of come)
        if (isAll || surplus.get(next.shape)! < 0) take(candidates.get(next.meaning)?.pop(), next);
    }
    for (const alike of likenesses(gone, come, ALIKE))
      if (!taken.has(alike.old) && !edited.has(alike.next) && !isNested(alike)) take(alike.old, alike.next);
    return edited;
  }

  function align(allOlds: Entries, allNexts: Entries): void {
    const shared = Math.min(allOlds.length, allNexts.length);
    let [start, back] = [0, 1];
    for (; start < shared && allOlds[start]!.key === allNexts[start]!.key; start++)
      pair(allOlds[start]!, allNexts[start]!);
    for (; back <= shared - start && allOlds.at(-back)!.key === allNexts.at(-back)!.key; back++)
      pair(allOlds.at(-back)!, allNexts.at(-back)!);
    const [olds, nexts] = [free(allOlds), free(allNexts)];
    if (olds.length === 0 || nexts.length === 0) return;
    const last = olds.length - 1;
    const swapped = nexts.with(0, nexts.at(-1)!).with(-1, nexts[0]!);
    if (last === nexts.length - 1 && olds.every(({ key }, at) => key === swapped[at]!.key))
      return olds.forEach((old, at) => pair(old, swapped[at]!));
    const edited = findEdited(olds, nexts);
    const shapeOf = (entry: Entry): number => (edited.get(entry) ?? entry).shape;
    // Of identical siblings, the one in the same place is meant.
    const weightAt = (next: number, old: number): number => 1 + Number(next === old) / (2 * nexts.length);
    for (const [old, next] of commonOrder(olds.map(shapeOf), nexts.map(shapeOf), weightAt))
      pair(olds[old]!, nexts[next]!);
    pairBy(olds, nexts, shapeOf);
    pairCopies(olds, nexts, before);
    pairCopies(nexts, olds, after);
  }

  function descend(): void {
    for (let next = pending.pop(); next; next = pending.pop()) {
      const old = next.partner!;
      align(old.children, next.children);
      if (old.children.some(isFree) && next.children.some(isFree)) unsettled.push(next);
    }
  }

  /** Two new and old branches that have only a small part in common were not made by moving that part. */
  function pairMoved(old: Entry, next: Entry): void {
    if (isFree(old.parent!) && isFree(next.parent!) && next.size < 3) return;
    pair(old, next);
    descend();
  }

  function pairAcross(olds: Entries, nexts: Entries): void {
    pairBy(
      olds,
      nexts.toSorted((first, second) => second.size - first.size),
      ({ shape }) => shape,
      pairMoved,
    );
  }

  /** Pairs by each of the keys in turn, among the children that each pair of parents has left over. */
  function settle(...keys: ((entry: Entry) => unknown)[]): void {
    for (const { partner, children } of unsettled) {
      for (const keyOf of keys) pairBy(partner!.children, children, keyOf);
      descend();
    }
  }

  /** A node that stands where another stood, with no stored ids to say that it is a different one, replaced it. */
  function pairReplaced(olds: Entries, nexts: Entries): void {
    const gaps = (
      entries: Entries,
      nameOf: (entry: Entry) => Entry | undefined,
    ): [Entry, Entry | undefined][] => {
      let previous: Entry | undefined;
      return entries.flatMap((entry): [Entry, Entry | undefined][] => {
        if (entry.partner) previous = nameOf(entry);
        return isFree(entry) ? [[entry, previous]] : [];
      });
    };
    const oldGaps = groupBy(
      gaps(olds, ({ partner }) => partner),
      ([, previous]) => previous,
    );
    for (const [previous, gap] of groupBy(
      gaps(nexts, (entry) => entry),
      ([, one]) => one,
    )) {
      if (oldGaps.get(previous)?.length !== gap.length) continue;
      gap.forEach(([next], at) => {
        const [old] = oldGaps.get(previous)![at]!;
        const isOther = sharesIds && oldIds.has(old.node.id) && nextIds.has(next.node.id);
        const keepsChild = next.children.some(({ partner }) => partner?.parent === old);
        const hasSameChild = next.children.some(
          ({ shape }, at) => old.children[at]?.shape === shape && isFree(old.children[at]),
        );
        if (
          keepsChild ||
          hasSameChild ||
          (old.size + next.size === 2 && (!isOther || old.node.id === next.node.id))
        )
          pair(old, next);
      });
    }
  }

  for (const { tops, all } of [before, after])
    for (const entry of [...tops, ...all]) entry.partner = entry.isCopy = undefined;
  if (strategy === 'ids') for (const [id, next] of nextIds) if (oldIds.has(id)) pair(oldIds.get(id)!, next);
  const oldTops = new Map(before.tops.map((top) => [top.tree, top]));
  for (const top of after.tops) {
    const old = oldTops.get(trees.get(top.tree)!);
    if (old) pair(old, top);
  }
  descend();
  // A node with just the children that another had in its place is that node, even if a child is more like it.
  if (strategy === 'place') settle(({ children }) => children.map(({ key }) => key).join() || undefined);
  // What was wrapped or unwrapped is looked for near its old place first, and only then anywhere.
  for (const { partner, children } of unsettled) {
    const [olds, nexts] = [partner!.children, children];
    align(
      free(olds),
      free(nexts).flatMap((next) => (surplus.get(next.shape)! < 0 ? next.children : [])),
    );
    align(
      free(olds).flatMap((old) => (surplus.get(old.shape)! > 0 ? old.children : [])),
      free(nexts),
    );
    descend();
  }
  const labelled = ({ label, kind }: Entry): string | undefined => label && `${kind} ${label}`;
  settle(labelled);
  pairAcross(before.all, free(after.all));
  // A label that one branch has in each version names it, wherever it is.
  const [oldLabels, nextLabels] = [groupBy(before.all, labelled), groupBy(after.all, labelled)];
  for (const [label, [next, twin]] of nextLabels) {
    const [old, other] = oldLabels.get(label) ?? [];
    if (label && old && !twin && !other && old.size > 1) pairMoved(old, next!);
  }
  // A parent goes with the children that it kept.
  for (const next of free(after.all).toReversed()) {
    const parents = groupBy(
      next.children.flatMap(({ partner }) => partner?.parent ?? []),
      (parent) => parent,
    );
    const [old] =
      [...parents]
        .filter(
          ([one, { length }]) =>
            isFree(one) && one.kind === next.kind && 4 * length >= one.children.length + next.children.length,
        )
        .toSorted(([, first], [, second]) => second.length - first.length)[0] ?? [];
    if (old) pair(old, next);
  }
  descend();
  for (const { partner, children } of unsettled) {
    const [olds, nexts] = [withFreeBelow(partner!.children), withFreeBelow(children)];
    pairBy(olds, nexts, ({ body }) => body, pairMoved);
  }
  const isOutermost = ({ parent }: Entry): boolean => !isFree(parent!);
  for (const alike of likenesses(
    inner(before.all).filter(isOutermost),
    inner(after.all).filter(isOutermost),
    ALIKE,
  ))
    if (alike.old.kind === alike.next.kind && !isNested(alike)) pairMoved(alike.old, alike.next);
  settle(
    ({ meaning }) => meaning,
    ({ label }) => label,
    ({ kind }) => kind,
  );
  for (const { partner, children } of unsettled) {
    pairReplaced(partner!.children, children);
    descend();
  }
}
