import { dialectOf } from '../../dialects/loader.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { Problem } from '../../model/problem.ts';
import type { Id, Project } from '../../model/project.ts';
import { runBlockers, validate } from '../../model/validate.ts';

export const problemsOf = memoByIdentity((project: Project): readonly Problem[] =>
  validate(project, dialectOf(project)),
);

export const blockersOf = memoByIdentity((project: Project): readonly Problem[] =>
  runBlockers(project, dialectOf(project), problemsOf(project)),
);

/** By the id of the node, or of the tree where no node is at fault. Errors come first. */
export const problemsById = memoByIdentity((project: Project): ReadonlyMap<Id, readonly Problem[]> => {
  const byId = new Map<Id, Problem[]>();
  for (const problem of problemsOf(project)) {
    const id = problem.node ?? problem.tree;
    if (id) byId.set(id, [...(byId.get(id) ?? []), problem]);
  }
  return byId;
});
