import { setNodeLayout, tidyTree } from '../../model/edits/layout.ts';
import { moveBranches, removeBranches } from '../../model/edits/structure.ts';
import { currentScene } from '../state/current-scene.ts';
import { edit, redo, select, undo, useEditor } from '../state/editor.ts';
import { fitScene, focusedItem } from '../state/navigation.ts';
import { startRenaming } from '../state/overlays.ts';
import { focusedNode, hasSelectedNode } from '../state/selection.ts';
import type { Command } from './command.ts';

const hasSelection = (): boolean => useEditor.getState().selection.length > 0;

function deleteSelection(): void {
  const { selection } = useEditor.getState();
  const focused = focusedNode();
  const siblings = focused?.parent?.node.children ?? [];
  const neighbours = [
    siblings[(focused?.position ?? 0) + 1],
    siblings[(focused?.position ?? 0) - 1],
    focused?.parent?.node,
  ];
  const next = neighbours.find((node) => node && !selection.includes(node.id));
  edit((project, dialect) => removeBranches(project, dialect, selection), { select: next ? [next.id] : [] });
}

const DETACH_GAP = 40;

function detach(): void {
  const [item, located] = [focusedItem(), focusedNode()];
  if (!located) return;
  const { id } = located.node;
  const at = item && !item.via ? { x: item.x + DETACH_GAP, y: item.y + DETACH_GAP } : undefined;
  edit((project, dialect) =>
    moveBranches(project, dialect, [id], { kind: 'loose', tree: located.tree.id, at }),
  );
}

function tidy(): void {
  const shown = currentScene().nodes.map(({ id }) => id);
  edit((project) =>
    setNodeLayout(tidyTree(project, useEditor.getState().view.tree), shown, { at: undefined }),
  );
  fitScene();
}

export const EDIT = {
  undo: {
    title: 'Undo',
    icon: 'undo',
    keys: ['Mod+Z'],
    isAvailable: () => useEditor.getState().past.length > 0,
    run: undo,
  },
  redo: {
    title: 'Redo',
    icon: 'redo',
    keys: ['Mod+Shift+Z', 'Mod+Y'],
    isAvailable: () => useEditor.getState().future.length > 0,
    run: redo,
  },
  rename: {
    title: 'Rename',
    icon: 'pencil',
    keys: ['F2'],
    isAvailable: hasSelection,
    run: () => startRenaming(useEditor.getState().selection.at(-1)),
  },
  delete: {
    title: 'Delete',
    icon: 'trash',
    keys: ['Delete', 'Backspace'],
    isAvailable: hasSelection,
    run: deleteSelection,
  },
  detach: {
    title: 'Detach from parent',
    icon: 'unlink',
    keys: ['Shift+D'],
    isAvailable: () => hasSelectedNode() && (!focusedNode()?.loose || !!focusedNode()?.parent),
    run: detach,
  },
  deselect: {
    title: 'Select nothing',
    keys: ['Escape'],
    reach: 'canvas',
    isAvailable: hasSelection,
    run: () => select([]),
  },
  tidy: { title: 'Tidy', icon: 'tidy', keys: ['Shift+T'], run: tidy },
} as const satisfies Record<string, Command>;
