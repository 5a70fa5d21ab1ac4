// Finds the packing that fits a window best. Each branch keeps those of its possible sizes that no other
// beats in both width and height, and the root chooses among its own.
import type { InstanceKey } from '../../../engine/outline.ts';
import { type BranchPlace, PACK, type Packing, type Row, rowOf } from './packing.ts';
import type { SceneNode } from './scene.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** One way to lay out a branch: its children in these columns, each at most that wide. */
interface Option extends Size {
  readonly beside?: true;
  readonly columns: readonly { readonly children: readonly Branch[]; readonly width: number }[];
}

interface Branch {
  readonly row: Row<SceneNode>;
  /** The narrowest first. */
  readonly options: readonly Option[];
}

/** A shorter list reads better whole than in columns. */
const SHORTEST_SPLIT = 130;
const COLUMN_COUNTS = [2, 3, 4, 6, 9, 14, 22, 34, 52];
/** With up to this many children, every way to make two columns is tried. */
const FEW = 12;

/** Keeps an option only if it is lower than every narrower one, by a share that grows with its height. */
function frontier<Sized extends Size>(sizes: Sized[]): Sized[] {
  let lowest = Infinity;
  return sizes
    .sort((one, other) => one.width - other.width || one.height - other.height)
    .filter(({ height }) => height * (height > 1000 ? 1.15 : 1.01) < lowest && (lowest = height));
}

/** The sizes that the branches can have, one above the other. */
function stacked(branches: readonly Branch[]): Size[] {
  let [width, height] = [0, -PACK.gap];
  const gains: Size[] = [];
  for (const { options } of branches) {
    [width, height] = [Math.max(width, options[0]!.width), height + options[0]!.height + PACK.gap];
    for (let at = 1; at < options.length; at++)
      gains.push({ width: options[at]!.width, height: options[at - 1]!.height - options[at]!.height });
  }
  const sizes = [{ width, height }];
  for (const gain of gains.sort((one, other) => one.width - other.width))
    sizes.push({ width: Math.max(width, gain.width), height: (height -= gain.height) });
  return frontier(sizes);
}

/** The ways to cut the children into columns that are worth trying. */
function splitsOf(children: readonly Branch[], tallest: number): (readonly Branch[])[][] {
  const inTwo =
    children.length > FEW
      ? []
      : children.slice(1).map((_, at) => [children.slice(0, at + 1), children.slice(at + 1)]);
  const counts = COLUMN_COUNTS.filter(
    (count) =>
      count <= children.length &&
      (count - 1) * SHORTEST_SPLIT < tallest &&
      (count > 2 || children.length > FEW),
  );
  const even = counts.map((count) => {
    const columns: Branch[][] = Array.from({ length: count }, () => []);
    let above = 0;
    for (const child of children) {
      const height = child.options[0]!.height + PACK.gap;
      columns[Math.min(count - 1, Math.floor(((above + height / 2) / (tallest + PACK.gap)) * count))]!.push(
        child,
      );
      above += height;
    }
    return columns.filter(({ length }) => length > 0);
  });
  return [...(tallest > SHORTEST_SPLIT ? inTwo : []), ...even.filter(({ length }) => length > 1)];
}

function inColumns(row: Row<SceneNode>, split: readonly (readonly Branch[])[]): Option[] {
  const stacks = split.map(stacked);
  const lowest = Math.max(...stacks.map((sizes) => sizes.at(-1)!.height));
  const heights = new Set(
    stacks.flatMap((sizes) => sizes.map(({ height }) => height)).filter((height) => height >= lowest),
  );
  return [...heights].map((height) => {
    const columns = stacks.map((sizes, at) => ({
      children: split[at]!,
      width: sizes.find((size) => size.height <= height)!.width,
    }));
    const width = columns.reduce(
      (sum, column) => sum + column.width + PACK.column + PACK.indent / 2,
      PACK.indent / 2 - PACK.column,
    );
    return { width: Math.max(row.width, width), height: row.height + PACK.gap + PACK.bus + height, columns };
  });
}

function branchOf(top: SceneNode): Branch {
  const row = rowOf(top);
  const children = row.last.children.map(branchOf);
  if (children.length === 0) return { row, options: [{ width: row.width, height: row.height, columns: [] }] };
  const sizes = stacked(children);
  const options = sizes.flatMap(({ width, height }): Option[] => {
    const columns = [{ children, width }];
    const below = {
      width: Math.max(row.width, PACK.indent + width),
      height: row.height + PACK.gap + height,
      columns,
    };
    // The tree's name keeps a row of its own, beside which the canvas has its hints.
    if (!top.node) return [below];
    return [
      below,
      { width: row.width + PACK.beside + width, height: Math.max(row.height, height), columns, beside: true },
    ];
  });
  const split = splitsOf(children, sizes[0]!.height).flatMap((columns) => inColumns(row, columns));
  return { row, options: frontier([...options, ...split]) };
}

function choose({ row }: Branch, option: Option, places: Map<InstanceKey, BranchPlace>): void {
  const { key } = row.last;
  if (option.beside) places.set(key, { ...places.get(key), beside: true });
  option.columns.forEach(({ children, width }, column) => {
    for (const child of children) {
      if (option.columns.length > 1)
        for (const card of child.row.cards) places.set(card.key, { column: [key, column] });
      choose(
        child,
        child.options.findLast((candidate) => candidate.width <= width)!,
        places,
      );
    }
  });
}

export const zoomToFit = (size: Size, room: Size): number =>
  Math.min(room.width / size.width, room.height / size.height);

/** The narrowest layout of the branch that fits the room, which is the plainest, or else the one that must shrink least. */
export function packBranch(top: SceneNode, room: Size): { places: Packing['places']; size: Size } {
  const branch = branchOf(top);
  const fitOf = (option: Option): number => Math.min(1, zoomToFit(option, room));
  const best = branch.options.reduce((leader, option) => (fitOf(option) > fitOf(leader) ? option : leader));
  const places = new Map<InstanceKey, BranchPlace>();
  choose(branch, best, places);
  return { places, size: best };
}
