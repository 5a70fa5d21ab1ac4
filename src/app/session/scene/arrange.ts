import type { Point } from '../../../model/project.ts';

/** A node being laid out, in a frame where the tree grows to the right. */
export interface Box {
  x: number;
  y: number;
  readonly width: number;
  readonly height: number;
  /** How far the user moved it from its tidy place. Its branch moves with it. */
  readonly offset: Point;
  readonly children: readonly Box[];
  /** It touches its parent. */
  readonly joined: boolean;
}

export const GAP = { level: 52, sibling: 16, tightest: 32 } as const;

/** A fan of wires taller than this gets a wider gap, which also keeps a huge tree from being a thin line. */
const TALL_FAN = 700;
const COLUMN = 16;

/** Gives each branch a band of its own, so that top to bottom is the order of execution. Returns its bottom. */
function stack(box: Box, top: number): number {
  let bottom = top - GAP.sibling;
  for (const child of box.children) bottom = stack(child, bottom + GAP.sibling);
  const [first, last] = [box.children[0], box.children.at(-1)];
  const middle = first && last ? (first.y + first.height / 2 + last.y + last.height / 2) / 2 : top;
  box.y = Math.max(top, middle - box.height / 2);
  // A parent that is larger than its children's band takes them along, to stay centred on them.
  const excess = first ? box.y - (middle - box.height / 2) : 0;
  if (excess > 0) for (const child of box.children) moveBranch(child, excess);
  return Math.max(bottom + excess, box.y + box.height);
}

function moveBranch(box: Box, down: number): void {
  box.y += down;
  for (const child of box.children) moveBranch(child, down);
}

function hasMoves(box: Box): boolean {
  return box.offset.x !== 0 || box.offset.y !== 0 || box.children.some(hasMoves);
}

/** The first place from `y` down where the box, with those joined after it, clears the boxes before. `floors` is how far down each column is taken. */
function settle(box: Box, y: number, floors: Map<number, number>): number {
  let [right, reach] = [box.x + box.width, box.height / 2];
  for (let next = box.children[0]; next?.joined; next = next.children[0])
    [right, reach] = [right + next.width, Math.max(reach, next.height / 2)];
  const [from, to] = [Math.floor(box.x / COLUMN), Math.floor(right / COLUMN)];
  const above = reach - box.height / 2;
  let top = y - above;
  for (let column = from; column <= to; column++) top = Math.max(top, floors.get(column) ?? top);
  for (let column = from; column <= to; column++) floors.set(column, top + 2 * reach + GAP.sibling / 2);
  return top + above;
}

/**
 * Lays a branch out with its top node's left edge centred on `anchor`. Moved nodes keep their
 * offsets as far as they can without overlapping another node or passing a sibling.
 */
export function arrange(top: Box, anchor: Point): void {
  stack(top, 0);
  // Nodes in their tidy places cannot overlap.
  const floors = hasMoves(top) ? new Map<number, number>() : undefined;
  const place = (box: Box, x: number, shift: number, floor: number): void => {
    const fan = box.children.length > 0 ? box.children.at(-1)!.y - box.children[0]!.y : 0;
    const tidy = box.y;
    const wanted = Math.max(tidy + shift + box.offset.y, floor);
    box.x = x;
    box.y = floors && !box.joined ? settle(box, wanted, floors) : wanted;
    const gap = GAP.level + Math.round(Math.max(0, fan - TALL_FAN) * 0.3);
    let siblingFloor = -Infinity;
    for (const child of box.children) {
      place(
        child,
        x + box.width + (child.joined ? 0 : Math.max(gap + child.offset.x, GAP.tightest)),
        box.y - tidy,
        siblingFloor,
      );
      siblingFloor = child.y + child.height + GAP.sibling / 2;
    }
  };
  place(top, anchor.x, anchor.y - top.y - top.height / 2, -Infinity);
}
