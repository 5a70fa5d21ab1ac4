import type { InstanceKey } from '../../../engine/outline.ts';
import type { Id, Note, Point, Tree, TreeNode } from '../../../model/project.ts';
import type { Card } from './card.ts';
import type { Direction, Rect } from './geometry.ts';

/** A box on the canvas: a node, or the tree's own name, from which its root hangs. */
export interface SceneNode extends Rect {
  /** Counted from the tree in view, so that it finds the node in a run of that tree. */
  readonly key: InstanceKey;
  readonly id: Id;
  /** The reference, expanded in place, that shows it. */
  readonly via: InstanceKey | undefined;
  /** Absent for the tree's name. */
  readonly node: TreeNode | undefined;
  readonly card: Card;
  readonly parent: SceneNode | undefined;
  readonly children: readonly SceneNode[];
  /** Its place in its parent's order of execution, from 1; 0 where there is no order to show. */
  readonly order: number;
  /** Part of a loose or disabled branch. */
  readonly dormant: boolean;
  /** Has children, or a tree, that are not shown. */
  readonly closed: boolean;
  /** It touches its parent, a decorator, and so has no wire. */
  readonly joined: boolean;
  /** In a packed scene: the corners of the wire from its parent. */
  readonly route: readonly Point[] | undefined;
  /** The end of that route, which no earlier sibling shares. */
  readonly ownRoute: readonly Point[] | undefined;
  /** In a packed scene: which of its parent's columns it is in. */
  readonly column: number;
}

export interface SceneNote extends Rect {
  readonly note: Note;
}

/** A tree laid out for drawing. The canvas, the minimap and exported pictures all draw this. */
export interface Scene {
  readonly tree: Tree | undefined;
  readonly direction: Direction;
  /** Otherwise it is a roomy graph. */
  readonly isPacked: boolean;
  /** The tree's name first, then its nodes in reading order, then loose branches. */
  readonly nodes: readonly SceneNode[];
  readonly byKey: ReadonlyMap<InstanceKey, SceneNode>;
  readonly notes: readonly SceneNote[];
  readonly bounds: Rect;
}

/** A scene of up to this many boxes is cheap enough to mount whole, at any zoom. */
export const SMALL_TREE = 150;

/** The first card of the item's row: the outermost decorator that it is joined to, or else the item. */
export function rowStartOf(item: SceneNode): SceneNode {
  return item.joined ? rowStartOf(item.parent!) : item;
}

/** The item and all that hangs from it. */
export function branchItems(item: SceneNode, into: SceneNode[] = []): SceneNode[] {
  into.push(item);
  for (const child of item.children) branchItems(child, into);
  return into;
}

export function shifted(rect: Rect, by: Point): Rect {
  return { x: rect.x + by.x, y: rect.y + by.y, width: rect.width, height: rect.height };
}

/** 1 for a root or the top of a loose branch. */
export function depthOf({ parent }: SceneNode): number {
  return parent?.node ? depthOf(parent) + 1 : 1;
}
