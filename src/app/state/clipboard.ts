import { DIALECTS } from '../../dialects/registry.ts';
import { branchesToPaste, clipBranches, clipScript, pasteBranches } from '../../model/edits/clipping.ts';
import { addTree, copyTree } from '../../model/edits/trees.ts';
import { looksLikeJson, readProjectJson } from '../../model/json/read.ts';
import { writeProjectJson } from '../../model/json/write.ts';
import { treeNamed } from '../../model/lookup.ts';
import { InputError, describeError } from '../../model/problem.ts';
import type { Project } from '../../model/project.ts';
import { naturalPlacement } from './adding.ts';
import { currentDialect, currentProject, edit, useEditor } from './editor.ts';
import { revealNode } from './navigation.ts';
import { notify } from './notices.ts';

export function selectionAsText(): string {
  return writeProjectJson(clipBranches(currentProject(), currentDialect(), useEditor.getState().selection));
}

function pasteAsTrees(clipping: Project): void {
  const trees = clipping.trees.map(copyTree);
  edit((project, dialect) => trees.reduce((grown, tree) => addTree(grown, dialect, tree), project), {
    view: { tree: trees[0]!.id, via: [] },
    select: [],
  });
}

function pasteAsBranches(clipping: Project): void {
  const branches = branchesToPaste(clipping);
  if (!branches[0]) return notify('refusal', 'The clipboard holds no nodes.');
  const placement = naturalPlacement(branches.length);
  const select = branches.map(({ id }) => id);
  if (edit((project, dialect) => pasteBranches(project, dialect, clipping, branches, placement), { select }))
    revealNode(branches[0].id);
}

/** Takes copied nodes, a project's JSON or script text. Definitions of trees that the project lacks become trees. */
export function pasteText(text: string): void {
  const file = { name: 'The clipboard', text };
  try {
    if (looksLikeJson(text)) return pasteAsBranches(readProjectJson(file, DIALECTS));
    const clipping = clipScript(file, currentDialect());
    const areNewTrees = clipping.trees.every(({ name, root }) => root && !treeNamed(currentProject(), name));
    if (clipping.trees.length > 0 && areNewTrees) pasteAsTrees(clipping);
    else pasteAsBranches(clipping);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    notify('refusal', `That cannot be pasted as nodes. ${describeError(error)}`);
  }
}
