// Chooses how to show a tree in a window: as a roomy graph if it is small, packed if it is larger, and folded if it must be.
import type { Dialect } from '../../../model/dialect.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import { ancestorsOf, nodesOf } from '../../../model/lookup.ts';
import type { Id, Project, Tree, TreeNode } from '../../../model/project.ts';
import { type SceneOptions, buildScene, isJoinable, isPackable } from './build-scene.ts';
import { CARD, type CardSize, ROW } from './card.ts';
import { type Size, packBranch, zoomToFit } from './pack.ts';
import { type Packing, ROOMY } from './packing.ts';
import type { Scene } from './scene.ts';

/** The least size of a title on screen, in pixels, at which a tree opens. */
const LEGIBLE_TITLE = 11.05;
export const LEGIBLE_ZOOM = {
  roomy: LEGIBLE_TITLE / CARD.titleSize,
  packed: LEGIBLE_TITLE / ROW.titleSize,
} as const;

/** What the canvas's controls and hints need round a tree, in pixels. A packed tree's first row is clear of the hints. */
export const MARGINS = {
  roomy: { top: 48, bottom: 48, side: 24 },
  packed: { top: 18, bottom: 50, side: 14 },
} as const;

/** No window has room for more nodes than this, so a larger tree is folded before any packing is tried. */
const MOST_SHOWN = 320;

/** For a tree that is about to be fitted. A large one is folded at its root, so that none of it is laid out in vain. */
export const beforeFitting = memoByIdentity((tree: Tree): Packing | undefined =>
  tree.root && nodesOf(tree).size > MOST_SHOWN
    ? { ...ROOMY, size: 'dense', folded: new Set([tree.root.id]) }
    : undefined,
);

export function roomIn({ width, height }: Size, isPacked: boolean): Size {
  const { top, bottom, side } = MARGINS[isPacked ? 'packed' : 'roomy'];
  return { width: Math.max(1, width - 2 * side), height: Math.max(1, height - top - bottom) };
}

/** The branches that may be folded, nearest to the root first. The root's own row, and what the user has opened, stay in sight. */
function foldableOf(tree: Tree, { folds }: SceneOptions, dialect: Dialect): TreeNode[] {
  const kept = new Set<Id>();
  for (const [id, isOpen] of folds ?? []) {
    const located = isOpen && nodesOf(tree).get(id);
    if (located) for (const { node } of [located, ...ancestorsOf(located)]) kept.add(node.id);
  }
  const rows = tree.root ? [tree.root] : [];
  const found: TreeNode[] = [];
  for (const first of rows) {
    let node = first;
    while (isJoinable(node, dialect)) node = node.children[0]!;
    if (node.children.length > 0 && first !== tree.root && !kept.has(node.id)) found.push(node);
    if (folds?.get(node.id) !== false) for (const child of node.children) rows.push(child);
  }
  return found;
}

/** How to show the tree on a canvas of that size. With `mayFold`, branches that the user has not opened may be folded. */
export function fitTree(
  project: Project,
  tree: Tree,
  dialect: Dialect,
  canvas: Size,
  options: SceneOptions,
  mayFold = true,
): Packing {
  if (!isPackable(project, tree)) return ROOMY;
  const sceneOf = (packing: Packing): Scene => buildScene(project, tree.id, dialect, { ...options, packing });
  const room = roomIn(canvas, true);

  /** Notes and loose branches keep their places, so they leave the tree less room. */
  function attempt(size: CardSize, folded: ReadonlySet<Id>): { packing: Packing; zoom: number } {
    const unpacked = sceneOf({ ...ROOMY, size, folded });
    const packed = packBranch(unpacked.nodes[0]!, room);
    const packing = { size, places: packed.places, folded };
    const zoom = zoomToFit(packed.size, room);
    if (unpacked.notes.length + tree.loose.length === 0) return { packing, zoom };
    const { bounds } = sceneOf(packing);
    const less = {
      width: Math.max(room.width / 2, room.width - bounds.width + packed.size.width),
      height: Math.max(room.height / 2, room.height - bounds.height + packed.size.height),
    };
    const other = { ...packing, places: packBranch(unpacked.nodes[0]!, less).places };
    const isBetter = zoomToFit(sceneOf(other).bounds, room) > Math.min(1, zoomToFit(bounds, room));
    return { packing: isBetter ? other : packing, zoom };
  }

  if (nodesOf(tree).size <= MOST_SHOWN) {
    if (zoomToFit(sceneOf(ROOMY).bounds, roomIn(canvas, false)) >= LEGIBLE_ZOOM.roomy) return ROOMY;
    for (const size of ['compact', 'dense'] as const) {
      const { packing, zoom } = attempt(size, ROOMY.folded);
      if (zoom >= LEGIBLE_ZOOM.packed) return packing;
    }
  }
  if (!mayFold) return attempt('compact', ROOMY.folded).packing;

  // As many branches as fit are opened, level by level.
  const foldable = foldableOf(tree, options, dialect);
  const opening = (count: number): ReturnType<typeof attempt> =>
    attempt('dense', new Set(foldable.slice(count).map(({ id }) => id)));
  let [low, high, shown] = [0, 0, 0];
  while (high < foldable.length && (shown += foldable[high]!.children.length) <= MOST_SHOWN) high++;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (opening(middle).zoom >= LEGIBLE_ZOOM.packed) low = middle;
    else high = middle - 1;
  }
  return opening(low).packing;
}
