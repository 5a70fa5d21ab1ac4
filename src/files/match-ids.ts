import { hasSameOwnKeys } from '../model/header.ts';
import { freshId } from '../model/ids.ts';
import { groupBy, isSameList } from '../model/lists.ts';
import { branchNodes } from '../model/lookup.ts';
import type { Id, Tree, TreeNode } from '../model/project.ts';

interface Entry {
  readonly node: TreeNode;
  readonly meaning: string;
  /** Equal for branches with the same content. */
  readonly shape: number;
  readonly size: number;
  readonly children: readonly Entry[];
  parent?: Entry;
  partner?: Entry;
}

export function idsInReadingOrder(trees: readonly Tree[]): Id[] {
  return trees.flatMap(({ id, root }) => [id, ...(root ? branchNodes(root).map((node) => node.id) : [])]);
}

/** From each id in some trees to the id at the same place in others of the same shape. */
export function idsByPlace(from: readonly Tree[], to: readonly Tree[]): Map<Id, Id> {
  const ids = idsInReadingOrder(to);
  return new Map(idsInReadingOrder(from).map((id, position) => [id, ids[position]!]));
}

/** Equal for nodes that do the same, their children aside. */
export function meaningOf({ type, name, args, ports }: TreeNode): string {
  return JSON.stringify([type, name, args, ports]);
}

/** Children come before their parents in `all`. */
function survey(node: TreeNode, shapes: Map<string, number>, all: Entry[]): Entry {
  const children = node.children.map((child) => survey(child, shapes, all));
  const meaning = meaningOf(node);
  const key = meaning + children.map(({ shape }) => shape).join();
  if (!shapes.has(key)) shapes.set(key, shapes.size);
  const entry: Entry = {
    node,
    meaning,
    shape: shapes.get(key)!,
    size: children.reduce((sum, { size }) => sum + size, 1),
    children,
  };
  for (const child of children) child.parent = entry;
  all.push(entry);
  return entry;
}

function pair(old: Entry, next: Entry): void {
  if (old.partner || next.partner) return;
  [old.partner, next.partner] = [next, old];
  if (old.shape === next.shape)
    old.children.forEach((child, position) => pair(child, next.children[position]!));
}

const unpaired = (entries: readonly Entry[]): Entry[] => entries.filter(({ partner }) => !partner);

/** Pairs free entries with equal keys, in order. With `onlyIfSure`, only where both sides have as many. */
function pairAlike<Key>(
  olds: readonly Entry[],
  nexts: readonly Entry[],
  keyOf: (entry: Entry) => Key,
  onlyIfSure = false,
): void {
  if (nexts.every(({ partner }) => partner)) return;
  const candidates = groupBy(unpaired(olds), keyOf);
  for (const [key, group] of groupBy(unpaired(nexts), keyOf)) {
    const [mine, theirs] = [unpaired(group), unpaired(candidates.get(key) ?? [])];
    if (onlyIfSure && mine.length !== theirs.length) continue;
    mine.slice(0, theirs.length).forEach((next, position) => pair(theirs[position]!, next));
  }
}

/** Most keystrokes change one node and move none. Then every node pairs with the one in its place, with no search. */
function pairIfRetyped(olds: readonly Entry[], nexts: readonly Entry[]): void {
  if (olds.length !== nexts.length || olds.some(({ size }, at) => size !== nexts[at]!.size)) return;
  if (olds.filter(({ meaning }, at) => meaning !== nexts[at]!.meaning).length > 1) return;
  olds.forEach((old, at) => pair(old, nexts[at]!));
}

/** Pairs what is left among two lists of siblings, and then below each pair. */
function align(olds: readonly Entry[], nexts: readonly Entry[]): void {
  if (nexts.length === 0) return;
  // Identical siblings are paired by which end of the list they are nearer to.
  const shared = Math.min(olds.length, nexts.length);
  let start = 0;
  for (; start < shared && olds[start]!.shape === nexts[start]!.shape; start++)
    pair(olds[start]!, nexts[start]!);
  for (let back = 1; back <= shared - start && olds.at(-back)!.shape === nexts.at(-back)!.shape; back++)
    pair(olds.at(-back)!, nexts.at(-back)!);
  pairAlike(olds, nexts, ({ shape }) => shape);
  pairAlike(olds, nexts, ({ node }) => `${node.type} ${node.name}`);
  pairAlike(olds, nexts, ({ children }) => children.length > 0, true);
  for (const next of nexts) align(next.partner?.children ?? unpaired(olds), next.children);
}

function rebuild({ node, meaning, partner, children }: Entry): TreeNode {
  const rebuilt = children.map(rebuild);
  const old = partner?.node;
  const isSame =
    old &&
    isSameList(rebuilt, old.children) &&
    partner!.meaning === meaning &&
    old.label === node.label &&
    old.comment === node.comment &&
    old.disabled === node.disabled;
  return isSame ? old : { ...node, id: old?.id ?? freshId(), children: rebuilt };
}

/** For each new tree, the old one of the same name or, where as many were renamed as lost their name, in the same order. */
function pairTrees(olds: readonly Tree[], nexts: readonly Tree[]): (Tree | undefined)[] {
  const free = new Set(olds);
  const byName = new Map(olds.toReversed().map((tree) => [tree.name, tree]));
  const named = nexts.map(({ name }) => (free.delete(byName.get(name)!) ? byName.get(name) : undefined));
  const renamed = [...free];
  return renamed.length === named.filter((tree) => !tree).length
    ? named.map((tree) => tree ?? renamed.shift())
    : named;
}

/**
 * Gives trees that were read afresh the ids of the nodes and trees that they stand for in an earlier version.
 * Whatever is unchanged is the very same object; whatever is new gets a new id. Loose branches carry over.
 */
export function matchIds(olds: readonly Tree[], nexts: readonly Tree[]): Tree[] {
  const shapes = new Map<string, number>();
  const [oldEntries, nextEntries]: [Entry[], Entry[]] = [[], []];
  const oldRoots = new Map(
    olds.map((tree) => [tree, tree.root ? [survey(tree.root, shapes, oldEntries)] : []]),
  );
  const nextRoots = nexts.map(({ root }) => (root ? [survey(root, shapes, nextEntries)] : []));
  const partners = pairTrees(olds, nexts);
  const rootsOf = (position: number): Entry[] => oldRoots.get(partners[position]!) ?? [];

  if (partners.every((old, position) => old === olds[position] && !old?.root === !nexts[position]!.root))
    pairIfRetyped(oldEntries, nextEntries);
  nextRoots.forEach((roots, position) => pairAlike(rootsOf(position), roots, ({ shape }) => shape));
  pairAlike(
    oldEntries,
    nextEntries.toSorted((first, second) => second.size - first.size),
    ({ shape }) => shape,
    true,
  );
  for (const next of nextEntries) {
    const parents = next.children.map((child) => child.partner?.parent);
    const parent = parents.find((old) => old && !old.partner && old.node.type === next.node.type);
    if (parent) pair(parent, next);
  }
  nextRoots.forEach((roots, position) => align(rootsOf(position), roots));

  return nexts.map((next, position) => {
    const [old, top] = [partners[position], nextRoots[position]![0]];
    const root = top ? rebuild(top) : null;
    return old?.name === next.name && old.root === root && hasSameOwnKeys(old, next)
      ? old
      : { ...next, id: old?.id ?? freshId(), root, loose: old?.loose ?? [] };
  });
}
