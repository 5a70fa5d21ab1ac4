import { type Located, locate } from '../../model/lookup.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { Id } from '../../model/project.ts';
import { type EditorState, useEditor } from './editor.ts';

export const selectionSet = memoByIdentity((selection: readonly Id[]): ReadonlySet<Id> => new Set(selection));

export function selectedNodes({ document, selection }: EditorState = useEditor.getState()): Located[] {
  return selection.flatMap((id) => locate(document.project, id) ?? []);
}

/** The node that keys act from: the one selected last. */
export function focusedNode(
  { document, selection }: EditorState = useEditor.getState(),
): Located | undefined {
  const id = selection.at(-1);
  return id && locate(document.project, id);
}

export function useIsSelected(id: Id): boolean {
  return useEditor(({ selection }) => selectionSet(selection).has(id));
}

export function hasSelectedNode(): boolean {
  return focusedNode() !== undefined;
}

export function hasSelection(): boolean {
  return useEditor.getState().selection.length > 0;
}

export function selectedNodeIds(): Id[] {
  return selectedNodes().map(({ node }) => node.id);
}
