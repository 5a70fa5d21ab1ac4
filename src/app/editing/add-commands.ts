import { setNote } from '../../model/edits/notes.ts';
import { freshId } from '../../model/ids.ts';
import type { Command } from '../common/command.ts';
import { revealRect, visibleRect } from '../session/camera.ts';
import { currentScene } from '../session/current-scene.ts';
import { edit, editorStore } from '../session/editor.ts';
import { startRenaming } from '../session/overlays.ts';
import { NOTE } from '../session/scene/build-scene.ts';
import { overlaps } from '../session/scene/geometry.ts';
import { focusedNode, hasSelectedNode } from '../session/selection.ts';
import { naturalPlacement, placementAfter } from './adding.ts';
import { pickToAdd } from './picker.ts';

const NOTE_STEP = 30;

function addNote(): void {
  const { nodes, notes } = currentScene();
  const view = visibleRect();
  const place = {
    x: Math.round(view.x + 2 * NOTE_STEP),
    y: Math.round(view.y + 2 * NOTE_STEP),
    width: NOTE.width,
    height: 3 * NOTE_STEP,
  };
  const taken = [...nodes, ...notes].filter((box) => overlaps(box, view));
  while (taken.some((box) => overlaps(box, place))) place.y += NOTE_STEP;
  const note = {
    id: freshId(),
    tree: editorStore.getState().view.tree,
    at: { x: place.x, y: place.y },
    text: '',
  };
  edit((project) => setNote(project, note), { select: [note.id] });
  revealRect(place);
  startRenaming(note.id);
}

function addBefore(): void {
  const { parent, position } = focusedNode()!;
  pickToAdd({ kind: 'child', parent: parent!.node.id, position });
}

export const ADD = {
  child: {
    title: 'Add child…',
    icon: 'child',
    keys: ['Tab', 'A', 'Insert'],
    reach: 'canvas',
    // With nothing selected, Tab moves on as it does anywhere, so the canvas never traps the focus.
    yieldsKey: (key) => key === 'Tab' && !hasSelectedNode() && !!currentScene().tree?.root,
    run: () => pickToAdd(naturalPlacement()),
  },
  after: {
    title: 'Add sibling…',
    icon: 'sibling',
    keys: ['Enter'],
    reach: 'canvas',
    run() {
      const focused = focusedNode();
      pickToAdd((focused && placementAfter(focused)) ?? naturalPlacement());
    },
  },
  before: {
    title: 'Add sibling before…',
    keys: ['Shift+Enter'],
    reach: 'canvas',
    isAvailable: () => !!focusedNode()?.parent,
    run: addBefore,
  },
  note: { title: 'Add note', icon: 'note', keys: ['Shift+N'], run: addNote },
} as const satisfies Record<string, Command>;
