import { type Placement, hasRoom } from '../../../model/edits/placement.ts';
import type { NodeSet } from '../../../model/node-type.ts';
import type { Point, TreeNode } from '../../../model/project.ts';
import { GAP } from './arrange.ts';
import { ROW } from './card.ts';
import { type Rect, boundsOf, distanceToRect, turn, turnPoint } from './geometry.ts';
import { nearest, nodeAt, wireAt } from './hit-test.ts';
import { PACK } from './packing.ts';
import { type Scene, type SceneNode, branchItems, rowStartOf } from './scene.ts';

/** What the canvas lights up to show where a drop would go. */
export type Marker =
  | { readonly kind: 'node'; readonly item: SceneNode }
  | { readonly kind: 'wire'; readonly item: SceneNode }
  | { readonly kind: 'gap'; readonly rect: Rect };

export interface DropTarget {
  readonly placement: Placement;
  readonly marker: Marker;
  readonly label: string;
}

export interface Dragged {
  readonly branches: readonly TreeNode[];
  /** What is moving with the pointer, and so cannot be a target. */
  readonly carried: ReadonlySet<SceneNode>;
}

function gapOf({ isPacked }: Scene): number {
  return isPacked ? PACK.gap : GAP.sibling;
}

/** The share of a full node's height, at each end, that means "beside it". */
const SIDE_ZONE = 0.3;

/** Whether the item's parent on the canvas is its parent in the tree, not a tree's name or a reference. */
export function hasSiblingSlots(item: SceneNode): item is SceneNode & { parent: SceneNode } {
  return !!item.parent?.node && item.parent.via === item.via;
}

export function besideTarget(
  scene: Scene,
  item: SceneNode & { parent: SceneNode },
  side: 'before' | 'after',
): DropTarget {
  const position = item.parent.children.indexOf(item) + (side === 'after' ? 1 : 0);
  // In a list, a node's own children are between it and its next sibling.
  const { x, y, width, height } = turn(scene.isPacked ? boundsOf(branchItems(item)) : item, scene.direction);
  const line = {
    x,
    y: (side === 'after' ? y + height + gapOf(scene) / 2 : y - gapOf(scene) / 2) - 2,
    width,
    height: 4,
  };
  return {
    placement: { kind: 'child', parent: item.parent.id, position },
    marker: { kind: 'gap', rect: turn(line, scene.direction) },
    label: `Place ${side} ${item.card.title}`,
  };
}

function aboveTarget(item: SceneNode): DropTarget {
  return {
    placement: { kind: 'above', node: item.id },
    marker: { kind: item.joined ? 'node' : 'wire', item },
    label: `Insert as the parent of ${item.card.title}`,
  };
}

export function rootTarget(head: SceneNode): DropTarget {
  return {
    placement: { kind: 'root', tree: head.id },
    marker: { kind: 'node', item: head },
    label: `Start ${head.card.title} with this`,
  };
}

/** How far down the item the point is: below 0 above it, past 1 below it. */
function heightAlong(scene: Scene, item: SceneNode, point: Point): number {
  const { y, height } = turn(item, scene.direction);
  return (turnPoint(point, scene.direction).y - y) / height;
}

/** Just below a packed row whose children are indented under it is the place before the first of them. */
function firstChildTarget(scene: Scene, item: SceneNode): DropTarget | undefined {
  const [first] = item.children;
  return scene.isPacked && first && first.y > item.y && hasSiblingSlots(first)
    ? besideTarget(scene, first, 'before')
    : undefined;
}

function onNode(
  scene: Scene,
  dialect: NodeSet,
  item: SceneNode,
  point: Point,
  canWrap: boolean,
  { carried }: Dragged,
): DropTarget {
  if (!item.node) return item.children[0] && canWrap ? aboveTarget(item.children[0]) : rootTarget(item);
  const [along, row, isFull] = [
    heightAlong(scene, item, point),
    rowStartOf(item),
    !hasRoom(item.node, dialect),
  ];
  // Packed rows are too close to aim between, so their edges stand for the gaps, and all of a leaf does.
  const zone = scene.isPacked
    ? isFull && item.children.length === 0
      ? 0.5
      : SIDE_ZONE
    : isFull
      ? SIDE_ZONE
      : 0;
  if (Math.abs(along - 0.5) >= 0.5 - zone && zone > 0) {
    const first = along > 0.5 && !isFull && firstChildTarget(scene, item);
    if (first) return first;
    if (hasSiblingSlots(row) && !carried.has(row))
      return besideTarget(scene, row, along < 0.5 ? 'before' : 'after');
  }
  // There is no wire between a decorator and its child to drop on.
  if (canWrap && item.children[0]?.joined) return aboveTarget(item.children[0]);
  return {
    placement: { kind: 'child', parent: item.id },
    marker: { kind: 'node', item },
    label: `Add to ${item.card.title}`,
  };
}

/** A sibling whose column the point is in: close to it, or anywhere between it and its neighbour. */
function inGap(scene: Scene, point: Point, reach: number, { carried }: Dragged): DropTarget | undefined {
  const { x, y } = turnPoint(point, scene.direction);
  const item = nearest(scene, Number.MAX_VALUE, (candidate) => {
    const rect = turn(candidate, scene.direction);
    if (x < rect.x || x > rect.x + rect.width || carried.has(candidate) || !hasSiblingSlots(candidate))
      return Infinity;
    const siblings = candidate.parent.children;
    const [first, last] = [turn(siblings[0]!, scene.direction), turn(siblings.at(-1)!, scene.direction)];
    const distance = distanceToRect(point, candidate);
    const between = !scene.isPacked && carried.size === 0 && y > first.y && y < last.y;
    return between || distance <= reach ? distance : Infinity;
  });
  if (!item || !hasSiblingSlots(item)) return undefined;
  if (heightAlong(scene, item, point) < 0.5) return besideTarget(scene, item, 'before');
  return firstChildTarget(scene, item) ?? besideTarget(scene, item, 'after');
}

/** What is under the pointer: a node, a gap between siblings or a wire. `slop` is a few screen pixels. */
export function dropTargetAt(
  scene: Scene,
  dialect: NodeSet,
  point: Point,
  slop: number,
  dragged: Dragged,
): DropTarget | undefined {
  const isFree = (item: SceneNode): boolean => !dragged.carried.has(item);
  const canWrap = dragged.branches.length === 1 && hasRoom(dragged.branches[0]!, dialect);
  // From far away, gaps and wires are too fine to aim at, and a node is hit by coming near it.
  const hit = nodeAt(scene, point, slop > 2 * GAP.sibling ? slop : scene.isPacked ? PACK.gap / 2 : 0, isFree);
  if (hit) return onNode(scene, dialect, hit, point, canWrap, dragged);
  const gap = inGap(
    scene,
    point,
    Math.max(slop, scene.isPacked ? ROW.height / 2 : GAP.sibling * 1.5),
    dragged,
  );
  if (gap) return gap;
  const wired = wireAt(scene, point, slop * 2, isFree);
  if (!wired) return undefined;
  return canWrap || !hasSiblingSlots(wired) ? aboveTarget(wired) : besideTarget(scene, wired, 'before');
}
