import { type Edge, type Node, Position } from '@xyflow/react';
import { memoByIdentity } from '../../model/memo.ts';
import {
  type Direction,
  type Rect,
  curvePath,
  inletOf,
  outletOf,
  overlaps,
} from '../session/scene/geometry.ts';
import { type Scene, type SceneNode, shifted } from '../session/scene/scene.ts';
import { curveBetween, wireBounds, wirePath } from '../session/scene/wires.ts';
import type { DragPreview } from './drag.ts';

export type CardNode = Node<{ item: SceneNode; direction: Direction; isPacked: boolean }, 'card'>;
export type WireEdge = Edge<{ item: SceneNode; path: string; wholePath?: string }, 'wire'>;

export interface FlowElements {
  readonly nodes: CardNode[];
  readonly edges: WireEdge[];
}

export const NO_ELEMENTS: FlowElements = { nodes: [], edges: [] };

export const SIDES = {
  right: { inlet: Position.Left, outlet: Position.Right },
  down: { inlet: Position.Top, outlet: Position.Bottom },
} as const;

/** Sizes and handles are given up front, which spares React Flow from mounting nodes to measure them. */
function cardNode(item: SceneNode, { direction, isPacked }: Scene): CardNode {
  const { x, y, width, height } = item;
  const own = { x: 0, y: 0, width, height };
  const handles = [
    { type: 'target', position: SIDES[direction].inlet, ...inletOf(own, direction) },
    { type: 'source', position: SIDES[direction].outlet, ...outletOf(own, direction) },
  ] satisfies CardNode['handles'];
  return {
    id: item.key,
    type: 'card',
    position: { x, y },
    width,
    height,
    measured: { width, height },
    handles,
    data: { item, direction, isPacked },
  };
}

function wireEdge(item: SceneNode, path: string, wholePath?: string): WireEdge {
  const data = { item, path, wholePath };
  return {
    id: item.key,
    type: 'wire',
    source: item.parent!.key,
    target: item.key,
    data,
    ariaRole: 'presentation',
    ariaLabel: null!,
  };
}

/** A wire inside a branch that is being dragged goes along. The one to the branch's top stretches, unless its siblings share it. */
function carriedPath(
  item: SceneNode,
  { items, by }: NonNullable<DragPreview['moving']>,
  direction: Direction,
): string {
  const [parent, moved] = [item.parent!, shifted(item, by)];
  if (!items.has(parent))
    return item.route ? wirePath(item, direction) : curvePath(curveBetween(parent, moved, direction));
  const ownRoute = item.ownRoute?.map(({ x, y }) => ({ x: x + by.x, y: y + by.y }));
  return wirePath({ ...item, ...moved, ownRoute, parent: { ...parent, ...shifted(parent, by) } }, direction);
}

const restingElements = memoByIdentity(
  (_: Scene) => new Map<SceneNode, { node: CardNode; edge: WireEdge | undefined }>(),
);

/** Of a fan of wires that only cross the window, this many are enough to show that it is there. */
const MOST_CROSSING_WIRES = 24;

/**
 * What React Flow is given: the items in the window (all, without one) and the far ends of their wires.
 * Elements that are not being dragged keep their identity.
 */
export function flowElements(
  scene: Scene,
  window: Rect | undefined,
  moving: DragPreview['moving'],
): FlowElements {
  const { direction } = scene;
  const rectOf = (item: SceneNode): Rect => (moving?.items.has(item) ? shifted(item, moving.by) : item);
  const shown = new Set<SceneNode>();
  const crossings = new Map<SceneNode, number>();
  for (const item of scene.nodes) {
    const { parent } = item;
    if (window && !overlaps(window, rectOf(item))) {
      if (!parent || !overlaps(window, wireBounds(item, direction))) continue;
      crossings.set(parent, (crossings.get(parent) ?? 0) + 1);
      if (crossings.get(parent)! > MOST_CROSSING_WIRES && item !== parent.children.at(-1)) continue;
    }
    if (parent) shown.add(parent);
    shown.add(item);
  }

  const resting = restingElements(scene);
  const [nodes, edges]: [CardNode[], WireEdge[]] = [[], []];
  for (const item of shown) {
    const { parent } = item;
    if (!resting.has(item))
      resting.set(item, {
        node: cardNode(item, scene),
        edge:
          parent && wireEdge(item, wirePath(item, direction), item.route && wirePath(item, direction, true)),
      });
    const { node, edge } = resting.get(item)!;
    const isMoving = moving?.items.has(item);
    nodes.push(isMoving ? { ...node, position: rectOf(item), className: 'carried', zIndex: 1 } : node);
    if (edge && parent && shown.has(parent))
      edges.push(isMoving ? wireEdge(item, carriedPath(item, moving!, direction)) : edge);
  }
  return { nodes, edges };
}
