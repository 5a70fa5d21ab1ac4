import { outlineTree } from '../../engine/outline.ts';
import { type Scope, resolve, topScope } from '../../engine/scope.ts';
import { LIMITS } from '../../model/limits.ts';
import { nodesOf } from '../../model/lookup.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { Project, Tree } from '../../model/project.ts';
import { analyseReferences, reachableTrees } from '../../model/references.ts';
import { btcppNodes, typeOf } from './node-set.ts';
import { accessesOf } from './ports.ts';
import { scopesIn } from './run/scope.ts';
import { versionOf } from './version.ts';

/** As they are written. */
const keysIn = memoByIdentity((tree: Tree) => [
  ...new Set(
    [...nodesOf(tree).values()].flatMap(({ node }) => accessesOf(btcppNodes, node).map(([key]) => key)),
  ),
]);

const isWhole = memoByIdentity(
  (tree: Tree) => !!tree.root && [...nodesOf(tree).values()].every(({ node, live }) => !live || typeOf(node)),
);

/**
 * Every key that the trees name, under the name that it has while `top` runs. A tree that `top` does not reach
 * counts as running by itself, and so does each tree of a project whose calls cannot be followed.
 */
export function scopedKeys(project: Project, top: Tree | undefined): string[] {
  const { cycles, expanded } = analyseReferences(project, btcppNodes);
  const [keys, seen] = [new Set<string>(), new Set<Tree>()];
  const add = (tree: Tree, scope: Scope): void => {
    seen.add(tree);
    for (const key of [...keysIn(tree), ...scope.aliases.keys(), ...scope.literals.keys()])
      keys.add(resolve(scope, key));
  };
  let room: number = LIMITS.nodes;
  // Callers come before the trees that they call.
  for (const tree of [...(top ? [top] : []), ...[...expanded.keys()].toReversed()]) {
    if (seen.has(tree)) continue;
    const { nodes, depth } = expanded.get(tree)!;
    const reached = reachableTrees(project, [tree], btcppNodes);
    const loops = cycles.some((cycle) => reached.has(cycle.tree));
    if (loops || nodes > room || depth > LIMITS.nesting || ![...reached].every(isWhole)) {
      add(tree, topScope(versionOf(project) === 3));
      continue;
    }
    room -= nodes;
    const outline = outlineTree(project, tree, btcppNodes);
    const scopes = scopesIn(project, outline);
    for (const { index, parent, tree: own } of outline) if (own !== parent?.tree) add(own, scopes[index]!);
  }
  return [...keys];
}
