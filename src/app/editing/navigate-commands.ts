import { treeNamed } from '../../model/lookup.ts';
import type { Command } from '../common/command.ts';
import { currentScene } from '../session/current-scene.ts';
import { currentProject, editorStore, select } from '../session/editor.ts';
import { focusedItem, goBackTo, openReference, revealItem, setBranchesOpen } from '../session/navigation.ts';
import { openDialog } from '../session/overlays.ts';
import { turn } from '../session/scene/geometry.ts';
import { type SceneNode, rowStartOf } from '../session/scene/scene.ts';
import { hasSelection } from '../session/selection.ts';

/** The sibling on that side or, past the last in a roomy graph, the nearest node on that side in about the same column. */
function neighbour(item: SceneNode, step: -1 | 1): SceneNode | undefined {
  const sibling = item.parent?.children[item.parent.children.indexOf(item) + step];
  const { nodes, direction, isPacked } = currentScene();
  if (sibling || isPacked) return sibling;
  const from = turn(item, direction);
  const costOf = (other: SceneNode): number => {
    const to = turn(other, direction);
    const apart = step > 0 ? to.y - from.y - from.height : from.y - to.y - to.height;
    return other.node && apart >= 0 && !isAbove(other, item) ? apart + 2 * Math.abs(to.x - from.x) : Infinity;
  };
  const best = nodes.reduce((least, other) => (costOf(other) < costOf(least) ? other : least), item);
  return best === item ? undefined : best;
}

/** A packed tree reads as a list, so it is walked row by row. */
function adjacent(item: SceneNode, step: -1 | 1): SceneNode | undefined {
  const { nodes, isPacked } = currentScene();
  if (!isPacked) return neighbour(item, step);
  const rows = nodes.filter(({ joined }) => !joined);
  return rows[rows.indexOf(rowStartOf(item)) + step];
}

function isAbove(other: SceneNode, { parent }: SceneNode): boolean {
  return !!parent && (parent === other || isAbove(other, parent));
}

function firstChild(item: SceneNode): SceneNode | undefined {
  if (item.closed) setBranchesOpen([item], true);
  return focusedItem()?.children[0];
}

function walkCommand(
  title: string,
  key: string,
  next: (item: SceneNode) => SceneNode | undefined,
  extending = false,
): Command {
  const run = (): void => {
    const from = focusedItem();
    const to = from ? next(from) : currentScene().nodes[1];
    if (!to?.node) return;
    const kept = extending ? editorStore.getState().selection : [];
    // Walking back over the selection shrinks it.
    select(kept.at(-2) === to.id ? kept.slice(0, -1) : [...kept.filter((id) => id !== to.id), to.id], to.via);
    revealItem(to);
  };
  return { title, keys: [key], reach: 'canvas', repeats: true, run };
}

function selectAll(): void {
  select(currentScene().nodes.flatMap(({ node, via }) => (node && !via ? [node.id] : [])));
}

function isOpenable(): boolean {
  const item = focusedItem();
  return item?.card.shape === 'reference' && !!treeNamed(currentProject(), item.node?.name);
}

const trailLength = (): number => editorStore.getState().view.via.length;

export const NAVIGATE = {
  commands: {
    title: 'All commands…',
    icon: 'command',
    keys: ['Mod+K'],
    reach: 'everywhere',
    run: () => openDialog('commands'),
  },
  search: {
    title: 'Search all trees…',
    icon: 'search',
    keys: ['Mod+F', '/'],
    run: () => openDialog('search'),
  },
  shortcuts: {
    title: 'Keyboard shortcuts',
    icon: 'keyboard',
    keys: ['?'],
    run: () => openDialog('shortcuts'),
  },
  open: {
    title: 'Open subtree',
    icon: 'reference',
    keys: ['O'],
    isAvailable: isOpenable,
    run: () => openReference(focusedItem()!),
  },
  back: {
    title: 'Back to the calling tree',
    keys: ['Shift+O'],
    isAvailable: () => trailLength() > 0,
    run: () => goBackTo(trailLength() - 1),
  },
  parent: walkCommand('Select parent', 'ArrowLeft', (item) => item.parent),
  child: walkCommand('Select first child', 'ArrowRight', firstChild),
  previous: walkCommand('Select previous', 'ArrowUp', (item) => adjacent(item, -1)),
  next: walkCommand('Select next', 'ArrowDown', (item) => adjacent(item, 1)),
  addPrevious: walkCommand('Also select previous', 'Shift+ArrowUp', (item) => neighbour(item, -1), true),
  addNext: walkCommand('Also select next', 'Shift+ArrowDown', (item) => neighbour(item, 1), true),
  all: { title: 'Select all', keys: ['Mod+A'], run: selectAll },
  nothing: {
    title: 'Select nothing',
    keys: ['Escape'],
    reach: 'canvas',
    isAvailable: hasSelection,
    run: () => select([]),
  },
} as const satisfies Record<string, Command>;
