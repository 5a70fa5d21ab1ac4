import { removeNotes } from '../../model/edits/notes.ts';
import { copyBranch, duplicateBranches } from '../../model/edits/reshape.ts';
import { removeBranches, topBranches } from '../../model/edits/structure.ts';
import type { Command } from '../common/command.ts';
import { currentProject, edit, editorStore, redo, undo } from '../session/editor.ts';
import { keepingFramed, revealNode } from '../session/navigation.ts';
import { notify } from '../session/notices.ts';
import { startRenaming } from '../session/overlays.ts';
import { focusedNode, hasSelectedNode, hasSelection } from '../session/selection.ts';
import { pasteText, selectionAsText } from './clipboard.ts';
import { focusFirstParameter } from './parameter-focus.ts';

function deleteSelection(): void {
  const { selection } = editorStore.getState();
  const { parent, position = 0 } = focusedNode() ?? {};
  const neighbours = [parent?.node.children[position + 1], parent?.node.children[position - 1], parent?.node];
  const next = neighbours.find((node) => node && !selection.includes(node.id));
  edit((project, dialect) => removeNotes(removeBranches(project, dialect, selection), selection), {
    select: next ? [next.id] : [],
  });
}

function duplicate(): void {
  const originals = topBranches(currentProject(), editorStore.getState().selection);
  const copies = originals.map(copyBranch);
  const select = copies.map(({ id }) => id);
  if (edit((project, dialect) => duplicateBranches(project, dialect, originals, copies), { select }))
    revealNode(select[0]!);
}

/** From a menu there is no clipboard event, and the browser may refuse a page that asks. */
function askClipboard(use: (clipboard: Clipboard) => Promise<void>): void {
  Promise.resolve(navigator.clipboard)
    .then(use)
    .catch(() => notify('refusal', 'The browser keeps the clipboard from menus. Use the keyboard shortcut.'));
}

/** The browser turns these keys into clipboard events, which need no permission. */
const byClipboardEvent = { yieldsKey: () => true } as const;

export const EDIT = {
  undo: {
    title: 'Undo',
    icon: 'undo',
    keys: ['Mod+Z'],
    repeats: true,
    isAvailable: () => editorStore.getState().past.length > 0,
    run: () => keepingFramed(undo),
  },
  redo: {
    title: 'Redo',
    icon: 'redo',
    keys: ['Mod+Shift+Z', 'Mod+Y'],
    repeats: true,
    isAvailable: () => editorStore.getState().future.length > 0,
    run: () => keepingFramed(redo),
  },
  cut: {
    ...byClipboardEvent,
    title: 'Cut',
    icon: 'cut',
    keys: ['Mod+X'],
    isAvailable: hasSelection,
    run: () => askClipboard((clipboard) => clipboard.writeText(selectionAsText()).then(deleteSelection)),
  },
  copy: {
    ...byClipboardEvent,
    title: 'Copy',
    icon: 'copy',
    keys: ['Mod+C'],
    isAvailable: hasSelection,
    run: () => askClipboard((clipboard) => clipboard.writeText(selectionAsText())),
  },
  paste: {
    ...byClipboardEvent,
    title: 'Paste',
    icon: 'paste',
    keys: ['Mod+V'],
    run: () => askClipboard((clipboard) => clipboard.readText().then(pasteText)),
  },
  duplicate: {
    title: 'Duplicate',
    icon: 'duplicate',
    keys: ['Mod+D'],
    reach: 'selection',
    isAvailable: hasSelectedNode,
    run: duplicate,
  },
  rename: {
    title: 'Rename',
    icon: 'pencil',
    keys: ['F2'],
    reach: 'selection',
    run() {
      const { selection, view } = editorStore.getState();
      startRenaming(selection.at(-1) ?? view.tree);
    },
  },
  parameters: {
    title: 'Edit parameters',
    keys: ['P'],
    reach: 'selection',
    isAvailable: hasSelectedNode,
    run: focusFirstParameter,
  },
  delete: {
    title: 'Delete',
    icon: 'trash',
    keys: ['Delete', 'Backspace'],
    reach: 'selection',
    isAvailable: hasSelection,
    run: deleteSelection,
  },
} as const satisfies Record<string, Command>;
