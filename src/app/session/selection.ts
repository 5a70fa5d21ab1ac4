import { type Located, locate } from '../../model/lookup.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { Id } from '../../model/project.ts';
import { editorStore } from './editor.ts';
import type { EditorState } from './history.ts';

export const selectionSet = memoByIdentity((selection: readonly Id[]): ReadonlySet<Id> => new Set(selection));

export function selectedNodes({ document, selection }: EditorState = editorStore.getState()): Located[] {
  return selection.flatMap((id) => locate(document.project, id) ?? []);
}

/** The node that keys act from: the one selected last. */
export function focusedNode(
  { document, selection }: EditorState = editorStore.getState(),
): Located | undefined {
  const id = selection.at(-1);
  return id && locate(document.project, id);
}

export function hasSelectedNode(): boolean {
  return focusedNode() !== undefined;
}

export function hasSelection(): boolean {
  return editorStore.getState().selection.length > 0;
}

export function selectedNodeIds(): Id[] {
  return selectedNodes().map(({ node }) => node.id);
}
