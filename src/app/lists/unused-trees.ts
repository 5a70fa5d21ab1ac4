import { dialectOf } from '../../dialects/loader.ts';
import { entryTree } from '../../model/lookup.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { Project, Tree } from '../../model/project.ts';
import { reachableTrees } from '../../model/references.ts';
import { rolesOf } from '../../model/world.ts';

/** The trees that neither the entry nor a character runs, directly or not. With nowhere to start, none is singled out. */
export const unusedTrees = memoByIdentity((project: Project): ReadonlySet<Tree> => {
  const dialect = dialectOf(project);
  const starts = [entryTree(project, dialect), ...rolesOf(project, dialect).map(({ tree }) => tree)];
  const reached = reachableTrees(
    project,
    starts.filter((tree) => tree !== undefined),
    dialect,
  );
  return new Set(reached.size > 0 ? project.trees.filter((tree) => !reached.has(tree)) : []);
});
