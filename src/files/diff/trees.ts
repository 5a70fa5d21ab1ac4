import { isPositional } from '../../model/ids.ts';
import { groupBy } from '../../model/lists.ts';
import type { Tree } from '../../model/project.ts';
import type { Entry, Version } from './entries.ts';
import { likenesses } from './likeness.ts';
import { ALIKE } from './match.ts';

/** For each new tree that was there before, its old self: by name, by a stored id, or by what it holds. */
export function matchTrees(before: Version, after: Version): Map<Tree, Tree> {
  const [pairs, taken] = [new Map<Tree, Tree>(), new Set<Tree>()];
  const pair = (old: Tree | undefined, next: Tree): void => {
    if (!old || taken.has(old) || pairs.has(next)) return;
    pairs.set(next, old);
    taken.add(old);
  };
  const [olds, nexts] = [before.project.trees, after.project.trees];
  const pairBy = (keyOf: (tree: Tree) => unknown): void => {
    const candidates = groupBy(olds.filter((tree) => !taken.has(tree)).toReversed(), keyOf);
    for (const next of nexts) if (!pairs.has(next)) pair(candidates.get(keyOf(next))?.pop(), next);
  };
  pairBy(({ name }) => name);
  pairBy((tree) => (isPositional(tree.id) ? tree : tree.id));
  const bodies = new Map([...before.tops, ...after.tops].map(({ tree, body }) => [tree, body]));
  pairBy((tree) => bodies.get(tree));
  const rootsOf = ({ tops }: Version): Entry[] =>
    tops.flatMap(({ tree, children }) => (taken.has(tree) || pairs.has(tree) ? [] : children));
  for (const { old, next } of likenesses(rootsOf(before), rootsOf(after), ALIKE)) pair(old.tree, next.tree);
  if (olds.length === 1 && nexts.length === 1) pair(olds[0], nexts[0]!);
  return pairs;
}
