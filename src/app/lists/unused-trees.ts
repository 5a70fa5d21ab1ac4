import { dialectOf } from '../../dialects/loader.ts';
import { entryTree } from '../../model/lookup.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { Project, Tree } from '../../model/project.ts';
import { reachableTrees } from '../../model/references.ts';
import { rolesOf } from '../../model/world.ts';
import { useProject, useRun } from '../common/hooks.ts';
import { isFromOutside } from '../session/run/run-store.ts';

/** The trees that no entry, character or game runs, directly or not. With nowhere to start, none is singled out. */
export const unusedTrees = memoByIdentity((project: Project): ReadonlySet<Tree> => {
  const dialect = dialectOf(project);
  const starts = [
    entryTree(project, dialect),
    ...rolesOf(project, dialect).map(({ tree }) => tree),
    ...project.trees.filter((tree) => dialect.startsItself?.(tree)),
  ];
  const reached = reachableTrees(
    project,
    starts.filter((tree) => tree !== undefined),
    dialect,
  );
  return new Set(reached.size > 0 ? project.trees.filter((tree) => !reached.has(tree)) : []);
});

/** A game's agent may run any tree, and the run shows one agent only. */
export function useIsUnused(tree: Tree): boolean {
  const isUnreached = unusedTrees(useProject()).has(tree);
  return useRun((run) => isUnreached && !isFromOutside(run));
}
