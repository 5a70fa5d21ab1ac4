import { dialectOf } from '../../dialects/loader.ts';
import type { Document } from '../../model/document.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { Problem } from '../../model/problem.ts';
import type { Id, Project } from '../../model/project.ts';
import { formProblemsOf } from '../../model/scripts.ts';
import { runBlockers, validate } from '../../model/validate.ts';
import { useEditor } from './editor.ts';

const treeProblemsOf = memoByIdentity((project: Project): readonly Problem[] =>
  validate(project, dialectOf(project)),
);

const documentProblemsOf = memoByIdentity((document: Document): readonly Problem[] => [
  ...treeProblemsOf(document.project),
  ...formProblemsOf(document, dialectOf(document.project)),
]);

/** For the open project, these include the problems of its files. */
export function problemsOf(project: Project): readonly Problem[] {
  const { document } = useEditor.getState();
  return project === document.project ? documentProblemsOf(document) : treeProblemsOf(project);
}

export const blockersOf = memoByIdentity((project: Project): readonly Problem[] =>
  runBlockers(project, dialectOf(project), treeProblemsOf(project)),
);

/** By the id of the node, or of the tree where no node is at fault. Errors come first. */
export function problemsById(project: Project): ReadonlyMap<Id, readonly Problem[]> {
  return groupedById(problemsOf(project));
}

const groupedById = memoByIdentity((problems: readonly Problem[]): ReadonlyMap<Id, readonly Problem[]> => {
  const byId = new Map<Id, Problem[]>();
  for (const problem of problems) {
    const id = problem.node ?? problem.tree;
    if (id) byId.set(id, [...(byId.get(id) ?? []), problem]);
  }
  return byId;
});
