import { type InstanceKey, instanceKey } from '../../../engine/outline.ts';
import type { Id, Point, TreeNode } from '../../../model/project.ts';
import type { Box } from './arrange.ts';
import type { Card } from './card.ts';
import type { Direction } from './geometry.ts';
import type { SceneNode } from './scene.ts';

/** A scene's node while it is laid out. Every edit makes thousands, and a class makes them fastest. */
export class Draft implements SceneNode, Box {
  readonly key: InstanceKey;
  readonly id: Id;
  readonly via: InstanceKey | undefined;
  readonly node: TreeNode | undefined;
  readonly card: Card;
  readonly parent: Draft | undefined;
  readonly children: Draft[] = [];
  readonly dormant: boolean;
  readonly offset: Point;
  readonly width: number;
  height: number;
  order = 0;
  closed = false;
  joined = false;
  route: readonly Point[] | undefined = undefined;
  ownRoute: readonly Point[] | undefined = undefined;
  column = 0;
  x = 0;
  y = 0;

  constructor(
    id: Id,
    card: Card,
    parent: Draft | undefined,
    via: InstanceKey | undefined,
    node: TreeNode | undefined,
    offset: Point,
    direction: Direction,
  ) {
    this.key = instanceKey(via, id);
    this.id = id;
    this.via = via;
    this.node = node;
    this.card = card;
    this.parent = parent;
    this.dormant = parent ? parent.dormant || !!node?.disabled : !!node;
    this.offset = offset;
    this.width = direction === 'right' ? card.width : card.height;
    this.height = direction === 'right' ? card.height : card.width;
  }
}
