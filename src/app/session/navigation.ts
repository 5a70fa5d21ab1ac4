import { dialectOf } from '../../dialects/loader.ts';
import { instanceKey } from '../../engine/outline.ts';
import { ancestorsOf, layoutById, locate, treeById, treeNamed } from '../../model/lookup.ts';
import type { Problem } from '../../model/problem.ts';
import type { Id, Note } from '../../model/project.ts';
import {
  canvasSizeStore,
  clearOfMinimap,
  currentViewport,
  fitRect,
  panBy,
  revealRect,
  showFromStart,
  viewportsStore,
  visibleRect,
} from './camera.ts';
import { currentScene, sceneOptionsOf } from './current-scene.ts';
import { currentProject, editorStore, openTree, select } from './editor.ts';
import { type EditorState, withPacking } from './history.ts';
import { preferencesStore } from './preferences.ts';
import { fitTree } from './scene/fit-tree.ts';
import { type Rect, boundsOf, contains, overlaps } from './scene/geometry.ts';
import { type Packing, rowOf } from './scene/packing.ts';
import type { SceneNode } from './scene/scene.ts';

const ROOM_TO_GROW = 760;

export function fitScene(): void {
  const { bounds, nodes, direction, isPacked } = currentScene();
  // An empty tree is shown with room to grow.
  const room =
    direction === 'right' ? { ...bounds, width: ROOM_TO_GROW } : { ...bounds, height: ROOM_TO_GROW / 2 };
  fitRect(nodes.length > 1 ? bounds : room, isPacked);
}

/** The packing that suits the canvas as it is now, for the tree in view as that project has it. */
export function bestPacking(
  project = currentProject(),
  mayFold = true,
  state = editorStore.getState(),
): Packing | undefined {
  const [tree, canvas] = [treeById(project, state.view.tree), canvasSizeStore.getState()];
  return tree && fitTree(project, tree, dialectOf(project), canvas, sceneOptionsOf(state), mayFold);
}

/**
 * Shows the whole tree in view or, if that could not be read, its root.
 * If none of the root's children would then be in view, it shows the whole tree after all.
 */
export function frameTree(): void {
  const { nodes, bounds, isPacked } = currentScene();
  if (nodes.length <= 1) return fitScene();
  showFromStart(bounds, nodes[0]!, isPacked);
  const { children } = rowOf(nodes[1]!).last;
  if (children.length > 0 && !children.some((child) => overlaps(visibleRect(), child))) fitScene();
}

/** Packs and frames the tree in view, as when it is first shown. That is no step to undo. Given branches to open, it folds none. */
export function showAfresh(opened?: readonly Id[]): void {
  editorStore.setState((before) => {
    const state = opened ? { ...before, folds: foldsWith(before, opened, true) } : before;
    return { ...state, ...withPacking(state, bestPacking(undefined, !opened, state)) };
  });
  unfoldAround(editorStore.getState().selection);
  frameTree();
}

/** Makes a change, and frames the tree again if that has given it another shape altogether. */
export function keepingFramed(change: () => void): void {
  const shapeOf = (): unknown[] => {
    const [{ view, packings }, { direction, isPacked }] = [editorStore.getState(), currentScene()];
    const packing = isPacked ? packings.get(view.tree) : undefined;
    return [direction, packing?.size, packing?.folded];
  };
  const [{ tree }, before] = [editorStore.getState().view, shapeOf()];
  change();
  if (editorStore.getState().view.tree === tree && shapeOf().some((part, at) => part !== before[at]))
    frameTree();
}

/** Packs and frames these trees afresh: the one in view now, and the others when they are next shown. */
export function refit(trees: ReadonlySet<Id>): void {
  const { packings, view } = editorStore.getState();
  const kept = [...packings].filter(([tree]) => tree === view.tree || !trees.has(tree));
  if (kept.length < packings.size) editorStore.setState({ packings: new Map(kept) });
  if (trees.has(view.tree)) showAfresh();
}

/** Says whether the tree in view was being shown for the first time. */
export function fitIfUnseen(): boolean {
  const [{ view, packings }, { width }] = [editorStore.getState(), canvasSizeStore.getState()];
  if (width === 0) return false;
  if (!packings.has(view.tree)) showAfresh();
  else if (!viewportsStore.getState().viewports.has(view.tree)) frameTree();
  return !packings.has(view.tree);
}

export function revealItem(item: Rect | undefined): void {
  fitIfUnseen();
  if (!item) return;
  revealRect(item);
  if (preferencesStore.getState().minimap && !contains(visibleRect(), currentScene().bounds))
    clearOfMinimap(item);
}

/** The scene's node with this id, preferring the copy that the selection is in. */
export function sceneItemOf(id: Id | undefined): SceneNode | undefined {
  if (id === undefined) return undefined;
  const { byKey, nodes } = currentScene();
  return (
    byKey.get(instanceKey(editorStore.getState().selectedIn, id)) ?? nodes.find((item) => item.id === id)
  );
}

export function focusedItem(): SceneNode | undefined {
  return sceneItemOf(editorStore.getState().selection.at(-1));
}

/** Whether the node's children are folded away: by the user or, failing that, to fit the window or by the file. */
export function isFolded(id: Id): boolean {
  const { folds, packings, view, document } = editorStore.getState();
  const isCrowdedOut = currentScene().isPacked && packings.get(view.tree)?.folded.has(id);
  return !(folds.get(id) ?? !(isCrowdedOut || layoutById(document.project.layout).get(id)?.folded));
}

function foldsWith({ folds }: EditorState, ids: readonly Id[], open: boolean): EditorState['folds'] {
  return new Map([...folds, ...ids.map((id) => [id, open] as const)]);
}

/** This changes only the view: the project and its files keep the folds that they were opened with. */
export function setOpen(ids: readonly Id[], open: boolean): void {
  if (ids.length === 0) return;
  editorStore.setState((state) => ({ folds: foldsWith(state, ids, open) }));
}

/** Unfolds the branches that hide these nodes in their own trees. */
export function unfoldAround(ids: readonly Id[]): void {
  const project = editorStore.getState().pastProject ?? currentProject();
  const above = ids.flatMap((id) => locate(project, id) ?? []).flatMap(ancestorsOf);
  setOpen(above.map(({ node }) => node.id).filter(isFolded), true);
}

/** Keys act on the selection, so none of it may stay out of sight. */
export function deselectHidden(): void {
  const { selection, selectedIn } = editorStore.getState();
  if (selection.length === 0) return;
  const shown = new Set(currentScene().nodes.map(({ id }) => id));
  const visible = selection.filter((id) => shown.has(id) || !locate(currentProject(), id));
  if (visible.length < selection.length) select(visible, selectedIn);
}

/** Folds or unfolds branches, and collapses or expands references. The first item stays where it is on screen. */
export function setBranchesOpen(items: readonly SceneNode[], open: boolean): void {
  const [viewport, { selection }] = [currentViewport(), editorStore.getState()];
  const branches = items.filter(({ closed, children }) => closed || children.length > 0);
  setOpen(
    branches.map(({ id }) => id),
    open,
  );
  deselectHidden();
  if (branches[0] && selection.length > 0 && editorStore.getState().selection.length === 0)
    select([branches[0].id], branches[0].via);
  const [before, after] = [items[0], items[0] && currentScene().byKey.get(items[0].key)];
  const wasReframed = currentViewport() !== viewport;
  if (!before || !after || wasReframed) return;
  panBy((before.x - after.x) * viewport.zoom, (before.y - after.y) * viewport.zoom);
  const opened = boundsOf([after, ...after.children]);
  if (!contains(visibleRect(), opened)) revealRect(opened);
}

export function goToNote({ id, tree }: Note): void {
  openTree(tree);
  select([id]);
  revealItem(currentScene().notes.find(({ note }) => note.id === id));
}

/** Shows a node, wherever in the project it is. */
export function revealNode(id: Id): void {
  const located = locate(currentProject(), id);
  if (!located) return;
  if (located.tree.id !== editorStore.getState().view.tree && !sceneItemOf(id)) openTree(located.tree.id);
  fitIfUnseen();
  unfoldAround([id]);
  revealItem(sceneItemOf(id));
}

export function goToItem(item: SceneNode | undefined): void {
  if (!item) return;
  select([item.id], item.via);
  revealItem(item);
}

export function goToNode(id: Id): void {
  revealNode(id);
  select([id], sceneItemOf(id)?.via);
}

export function goToProblem({ tree, node }: Problem): void {
  if (node) goToNode(node);
  else if (tree) openTree(tree);
}

/** Opens the tree that a reference runs, leaving a trail back. */
export function openReference(item: SceneNode): void {
  const target = treeNamed(currentProject(), item.node?.name);
  const trail: Id[] = [];
  for (let at: SceneNode | undefined = item; at; at = at.via && currentScene().byKey.get(at.via))
    trail.unshift(at.id);
  if (target) openTree(target.id, [...editorStore.getState().view.via, ...trail]);
}

/** Goes back along the trail to the tree that holds its n-th reference, and selects that reference. */
export function goBackTo(position: number): void {
  const { via } = editorStore.getState().view;
  const reference = via[position] && locate(currentProject(), via[position]);
  if (!reference) return;
  openTree(reference.tree.id, via.slice(0, position));
  goToNode(reference.node.id);
}
