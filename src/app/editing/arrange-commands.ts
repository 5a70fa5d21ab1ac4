import { setNodeLayout, tidyTree } from '../../model/edits/layout.ts';
import { moveIn, moveOut, shiftOrder, toggleDisabled, unwrap } from '../../model/edits/reshape.ts';
import { moveBranches } from '../../model/edits/structure.ts';
import { isSameData } from '../../model/header.ts';
import type { NodeSet } from '../../model/node-type.ts';
import type { Id, Project } from '../../model/project.ts';
import type { Command } from '../common/command.ts';
import { currentScene } from '../session/current-scene.ts';
import { currentProject, edit, editorStore } from '../session/editor.ts';
import { bestPacking, focusedItem, frameTree, revealItem, unfoldAround } from '../session/navigation.ts';
import type { Packing } from '../session/scene/packing.ts';
import { areTreesFixed } from '../session/scripts.ts';
import { focusedNode, hasSelectedNode, selectedNodeIds } from '../session/selection.ts';
import { pickToChange, pickToWrap } from './picker.ts';

const DETACH_GAP = 40;

function detach(): void {
  const [item, { node, tree }] = [focusedItem(), focusedNode()!];
  const at = item && !item.via ? { x: item.x + DETACH_GAP, y: item.y + DETACH_GAP } : undefined;
  edit((project, dialect) => moveBranches(project, dialect, [node.id], { kind: 'loose', tree: tree.id, at }));
  revealItem(focusedItem());
}

function tidy(): void {
  const shown = currentScene().nodes.map(({ id }) => id);
  const { view, packings, selection } = editorStore.getState();
  const tidied = setNodeLayout(tidyTree(currentProject(), view.tree), shown, { at: undefined });
  const packing = bestPacking(tidied);
  const gistOf = (one: Packing | undefined): unknown => one && [one.size, [...one.places], [...one.folded]];
  edit(() => tidied, {
    packing: isSameData(gistOf(packing), gistOf(packings.get(view.tree))) ? undefined : packing,
  });
  unfoldAround(selection);
  frameTree();
}

function unwrapFocused(): void {
  const { node } = focusedNode()!;
  edit((project, dialect) => unwrap(project, dialect, node.id), {
    select: node.children.map(({ id }) => id),
  });
}

function moveCommand(
  title: string,
  arrow: string,
  move: (project: Project, dialect: NodeSet, ids: readonly Id[]) => Project,
): Command {
  const run = (): void => {
    edit((project, dialect) => move(project, dialect, selectedNodeIds()));
    revealItem(focusedItem());
  };
  return {
    title,
    keys: [`Alt+Arrow${arrow}`, `Mod+Arrow${arrow}`],
    reach: 'canvas',
    repeats: true,
    isAvailable: hasSelectedNode,
    run,
  };
}

export const ARRANGE = {
  change: {
    title: 'Change type…',
    icon: 'replace',
    keys: ['T'],
    reach: 'selection',
    isAvailable: hasSelectedNode,
    run: () => pickToChange(focusedNode()!.node.id),
  },
  wrap: {
    title: 'Wrap in…',
    icon: 'wrap',
    keys: ['W'],
    reach: 'selection',
    isAvailable: hasSelectedNode,
    run: () => pickToWrap(selectedNodeIds()),
  },
  unwrap: {
    title: 'Unwrap',
    keys: ['U'],
    reach: 'selection',
    isAvailable: () => !!focusedNode()?.node.children.length,
    run: unwrapFocused,
  },
  disable: {
    title: 'Disable or enable',
    icon: 'disable',
    keys: ['D'],
    reach: 'selection',
    isAvailable: () => hasSelectedNode() && !areTreesFixed(),
    run: () => void edit((project) => toggleDisabled(project, selectedNodeIds())),
  },
  detach: {
    title: 'Detach from parent',
    icon: 'unlink',
    keys: ['Shift+D'],
    reach: 'selection',
    isAvailable: () => !!focusedNode()?.parent || focusedNode()?.loose === false,
    run: detach,
  },
  earlier: moveCommand('Move earlier', 'Up', (project, dialect, ids) =>
    shiftOrder(project, dialect, ids, -1),
  ),
  later: moveCommand('Move later', 'Down', (project, dialect, ids) => shiftOrder(project, dialect, ids, 1)),
  out: moveCommand('Move out of parent', 'Left', moveOut),
  in: moveCommand('Move into neighbour', 'Right', moveIn),
  tidy: { title: 'Tidy', icon: 'tidy', keys: ['Shift+T'], run: tidy },
} as const satisfies Record<string, Command>;
