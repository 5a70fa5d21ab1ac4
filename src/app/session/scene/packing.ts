// A packed tree. Each branch has its children beside it, or indented below it in one or more columns.
import type { InstanceKey } from '../../../engine/outline.ts';
import type { Id, Point } from '../../../model/project.ts';
import type { CardSize } from './card.ts';
import { Draft } from './draft.ts';
import type { SceneNode } from './scene.ts';
import { WIRE_CORNER } from './wires.ts';

/** Where one node's branch goes. Without any of these, a node's children are one column below it. */
export interface BranchPlace {
  /** Its children are beside it. */
  readonly beside?: true;
  /** The column that it is in, which holds only for as long as it has that parent. */
  readonly column?: readonly [parent: InstanceKey, column: number];
  /** The room that the user has made above and to the left of it, by dragging it. */
  readonly moved?: Point;
}

/** How a tree was fitted to the window. It belongs to the view, and outlasts edits so that they move little. */
export interface Packing {
  /** With `roomy`, the tree fitted as a plain graph. */
  readonly size: CardSize;
  readonly places: ReadonlyMap<InstanceKey, BranchPlace>;
  /** The branches that did not fit. */
  readonly folded: ReadonlySet<Id>;
}

export const ROOMY: Packing = { size: 'roomy', places: new Map(), folded: new Set() };

export const PACK = {
  /** Between rows. */
  gap: 4,
  indent: 16,
  /** Between a node and the children beside it. */
  beside: 22,
  column: 12,
  /** Above several columns, for the line that joins them. */
  bus: 10,
  /** For the count that stands after a closed node. */
  chip: 44,
} as const;

/** A node with the decorators that are joined before it. */
export interface Row<Item> {
  readonly cards: readonly Item[];
  /** The one whose children these are. */
  readonly last: Item;
  readonly width: number;
  readonly height: number;
}

export function rowOf<Item extends SceneNode & { readonly children: readonly Item[] }>(
  first: Item,
): Row<Item> {
  const cards = [first];
  for (let next = first.children[0]; next?.joined; next = next.children[0]) cards.push(next);
  const last = cards.at(-1)!;
  const width = cards.reduce((sum, card) => sum + card.width, last.closed ? PACK.chip : 0);
  return { cards, last, width, height: Math.max(...cards.map(({ height }) => height)) };
}

/** Each child's column. Columns keep their lengths when children change places, and a new child joins its neighbour's. */
function columnsOf(parent: Draft, { places }: Packing): number[] {
  const known = parent.children.map((child) => {
    // A child that has been wrapped leaves its column to the wrapper.
    for (let inner: Draft | undefined = child; inner; inner = inner.children[0]) {
      const column = places.get(inner.key)?.column;
      if (column?.[0] === parent.key) return column[1];
    }
    return undefined;
  });
  const inOrder = known.filter((column) => column !== undefined).sort((one, other) => one - other);
  let [next, latest] = [0, inOrder[0] ?? 0];
  return known.map((column) => (column === undefined ? latest : (latest = inOrder[next++]!)));
}

/** Puts a branch with its top left corner at that point, and gives its bottom right corner. */
export function placePacked(top: Draft, corner: Point, packing: Packing): Point {
  const { cards, last, width, height } = rowOf(top);
  const moved = packing.places.get(top.key)?.moved;
  const [left, rowTop] = [corner.x + (moved?.x ?? 0), corner.y + (moved?.y ?? 0)];
  let [right, bottom] = [left, rowTop + height];
  for (const card of cards) {
    [card.x, card.y] = [right, rowTop + (height - card.height) / 2];
    right += card.width;
  }
  right = left + width;
  if (last.children.length === 0) return { x: right, y: bottom };

  const isBeside = packing.places.get(last.key)?.beside;
  const columns = isBeside ? [] : columnsOf(last, packing);
  const bus = bottom + PACK.gap + (columns[0] === columns.at(-1) ? 0 : PACK.bus);
  const start = isBeside
    ? { x: right, y: rowTop + height / 2 }
    : { x: left + PACK.indent / 2, y: top.y + top.height };
  let [x, y] = isBeside ? [right + PACK.beside, rowTop] : [left + PACK.indent, bus];
  // The corners that lead to the head of the column's line, and where the next child's own part of its wire begins.
  let lead = isBeside ? [start, { x: right + PACK.beside / 2, y: start.y }] : [start];
  let [own, columnRight] = [lead, x];
  last.children.forEach((child, position) => {
    if (position > 0 && columns[position] !== columns[position - 1]) {
      [x, y] = [columnRight + PACK.column + PACK.indent / 2, bus];
      const level = bus - PACK.bus / 2 - PACK.gap / 2;
      const head = { x: x - PACK.indent / 2, y: level };
      own = [{ x: lead.at(-1)!.x, y: level }, head];
      lead = [start, { x: start.x, y: level }, head];
    }
    const end = placePacked(child, { x, y }, packing);
    const turn = { x: lead.at(-1)!.x, y: Math.max(lead.at(-1)!.y, child.y + child.height / 2) };
    const ending = [turn, { x: child.x, y: turn.y }];
    child.route = [...lead, ...ending];
    child.ownRoute = [...own, ...ending];
    child.column = columns[position] ?? 0;
    own = [{ x: turn.x, y: Math.max(lead.at(-1)!.y, turn.y - WIRE_CORNER) }];
    [y, columnRight] = [end.y + PACK.gap, Math.max(columnRight, end.x)];
    [right, bottom] = [Math.max(right, end.x), Math.max(bottom, end.y)];
  });
  return { x: right, y: bottom };
}
