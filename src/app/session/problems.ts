import { ruleProblems } from '../../debugger/rules.ts';
import { dialectOf } from '../../dialects/loader.ts';
import { treeProblemsOf } from '../../dialects/tree-problems.ts';
import type { Document } from '../../files/document.ts';
import { formProblemsOf } from '../../files/scripts.ts';
import { groupBy } from '../../model/lists.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { Problem } from '../../model/problem.ts';
import type { Id, Project } from '../../model/project.ts';
import { runBlockers } from '../../model/validate.ts';
import { unknownPlaces } from '../../simulation/world/places.ts';

/** A project as it starts. That its tree is empty stops a run, but is not worth an error mark yet. */
export function isBlank({ trees }: Project): boolean {
  return trees.length === 1 && !trees[0]!.root && trees[0]!.loose.length === 0;
}

/** Those of its trees, then those of its files. */
export const problemsOf = memoByIdentity((document: Document): readonly Problem[] => [
  ...treeProblemsOf(document.project).filter(
    ({ code }) => code !== 'empty-tree' || !isBlank(document.project),
  ),
  ...unknownPlaces(document.project, dialectOf(document.project)),
  ...ruleProblems(document.project),
  ...formProblemsOf(document, dialectOf(document.project)),
]);

export const blockersOf = memoByIdentity((project: Project): readonly Problem[] =>
  runBlockers(project, dialectOf(project), treeProblemsOf(project)),
);

/** By the id of the node, or of the tree where no node is at fault. Errors come first. */
export const problemsById = memoByIdentity((document: Document): ReadonlyMap<Id, readonly Problem[]> => {
  const placed = problemsOf(document).filter(({ node, tree }) => node ?? tree);
  return groupBy(placed, ({ node, tree }) => (node ?? tree)!);
});
