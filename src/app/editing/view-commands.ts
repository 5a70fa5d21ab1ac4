import { patched } from '../../model/edits/update.ts';
import { nodesOf } from '../../model/lookup.ts';
import type { Id, Layout } from '../../model/project.ts';
import type { Command } from '../common/command.ts';
import { bottomPanelStore, showBottomPanel } from '../session/bottom-panel.ts';
import { currentViewport, fitRect, viewportsStore, zoomTo } from '../session/camera.ts';
import { currentScene } from '../session/current-scene.ts';
import { currentProject, edit, editorStore } from '../session/editor.ts';
import {
  bestPacking,
  fitScene,
  focusedItem,
  frameTree,
  isFolded,
  setBranchesOpen,
  showAfresh,
  unfoldAround,
} from '../session/navigation.ts';
import { type Theme, preferencesStore, setPreferences } from '../session/preferences.ts';
import { boundsOf } from '../session/scene/geometry.ts';
import { type SceneNode, branchItems } from '../session/scene/scene.ts';
import { hasSelectedNode, selectionSet } from '../session/selection.ts';
import { showWorld, worldPaneStore } from '../session/world-pane.ts';

const ZOOM_STEP = 1.4;

function toggleCommand(
  title: string,
  icon: string,
  key: string,
  panel: 'left' | 'right' | 'minimap' | 'script',
): Command {
  return {
    title,
    icon,
    keys: [key],
    run: () => setPreferences({ [panel]: !preferencesStore.getState()[panel] }),
  };
}

function selectedItems(): SceneNode[] {
  const { selection, selectedIn } = editorStore.getState();
  return currentScene().nodes.filter(({ id, via }) => selectionSet(selection).has(id) && via === selectedIn);
}

function branchIds(): Id[] {
  const { tree } = currentScene();
  return [...(tree ? nodesOf(tree).values() : [])].flatMap(({ node }) =>
    node.children.length > 0 ? [node.id] : [],
  );
}

function themeCommand(title: string, theme: Theme): Command {
  return { title, icon: 'theme', run: () => setPreferences({ theme }) };
}

/** Without a direction, trees are packed to fit the window. */
export function setDirection(direction: Layout['direction']): void {
  const project = currentProject();
  // A node's offset turns with the tree.
  const isTurned = (direction === 'down') !== (project.layout.direction === 'down');
  const nodes = project.layout.nodes.map((entry) =>
    entry.at && isTurned ? { ...entry, at: { x: entry.at.y, y: entry.at.x } } : entry,
  );
  const changed = { ...project, layout: patched<Layout>(project.layout, { direction, nodes }) };
  edit(() => changed, { packing: bestPacking(changed) });
  editorStore.setState(({ packings, view }) => ({
    packings: new Map([...packings].filter(([tree]) => tree === view.tree)),
  }));
  viewportsStore.setState({ viewports: new Map() });
  unfoldAround(editorStore.getState().selection);
  frameTree();
}

export const VIEW = {
  fit: { title: 'Fit to screen', icon: 'fit', keys: ['1'], run: fitScene },
  zoomToSelection: {
    title: 'Zoom to selection',
    keys: ['2'],
    isAvailable: hasSelectedNode,
    run: () =>
      fitRect(boundsOf(selectedItems().flatMap((item) => branchItems(item))), currentScene().isPacked),
  },
  zoomIn: {
    title: 'Zoom in',
    icon: 'zoomIn',
    keys: ['+', '='],
    repeats: true,
    run: () => zoomTo(currentViewport().zoom * ZOOM_STEP),
  },
  zoomOut: {
    title: 'Zoom out',
    icon: 'zoomOut',
    keys: ['-'],
    repeats: true,
    run: () => zoomTo(currentViewport().zoom / ZOOM_STEP),
  },
  actualSize: { title: 'Zoom to 100%', keys: ['0'], run: () => zoomTo(1) },
  fold: {
    title: 'Fold or unfold',
    icon: 'fold',
    keys: ['E'],
    isAvailable: () => !!focusedItem()?.closed || !!focusedItem()?.children.length,
    run: () => setBranchesOpen(selectedItems(), focusedItem()!.closed),
  },
  unfoldAll: {
    title: 'Unfold all',
    keys: ['Shift+E'],
    isAvailable: () => branchIds().some(isFolded),
    // Those that are open already count too, so that Tidy folds none of them.
    run: () => showAfresh(branchIds()),
  },
  minimap: toggleCommand('Toggle minimap', 'map', 'M', 'minimap'),
  direction: {
    title: 'Switch left-to-right and top-down',
    icon: 'reference',
    run: () => setDirection(currentProject().layout.direction === 'down' ? 'right' : 'down'),
  },
  pack: {
    title: 'Pack trees to fit the window',
    icon: 'tidy',
    isAvailable: () => !!currentProject().layout.direction,
    run: () => setDirection(undefined),
  },
  script: toggleCommand('Script', 'script', 'Shift+S', 'script'),
  world: {
    title: 'World',
    icon: 'world',
    keys: ['Shift+W'],
    run: () => showWorld(!worldPaneStore.getState().open),
  },
  left: toggleCommand('Toggle left panel', 'panelLeft', 'Mod+B', 'left'),
  bottom: {
    title: 'Toggle bottom panel',
    icon: 'panelBottom',
    keys: ['Mod+J'],
    run: () => showBottomPanel(!bottomPanelStore.getState().open),
  },
  right: toggleCommand('Toggle inspector', 'panelRight', 'Mod+I', 'right'),
  light: themeCommand('Light theme', 'light'),
  dark: themeCommand('Dark theme', 'dark'),
  system: themeCommand('System theme', 'system'),
} as const satisfies Record<string, Command>;
