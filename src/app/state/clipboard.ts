import { DIALECTS } from '../../dialects/registry.ts';
import { branchesToPaste, clipBranches, pasteBranches } from '../../model/edits/clipping.ts';
import { readProjectJson } from '../../model/json/read.ts';
import { writeProjectJson } from '../../model/json/write.ts';
import { InputError, describeError } from '../../model/problem.ts';
import { naturalPlacement } from './adding.ts';
import { currentDialect, currentProject, edit, useEditor } from './editor.ts';
import { revealNode } from './navigation.ts';
import { notify } from './notices.ts';

export function selectionAsText(): string {
  return writeProjectJson(clipBranches(currentProject(), currentDialect(), useEditor.getState().selection));
}

export function pasteText(text: string): void {
  try {
    const clipping = readProjectJson({ name: 'The clipboard', text }, DIALECTS);
    const branches = branchesToPaste(clipping);
    if (!branches[0]) return notify('refusal', 'The clipboard holds no nodes.');
    const placement = naturalPlacement(branches.length);
    const select = branches.map(({ id }) => id);
    if (
      edit((project, dialect) => pasteBranches(project, dialect, clipping, branches, placement), { select })
    )
      revealNode(branches[0].id);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    notify('refusal', `That cannot be pasted as nodes. ${describeError(error)}`);
  }
}
