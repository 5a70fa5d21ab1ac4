import { memoByIdentity } from '../../model/memo.ts';
import type { Point } from '../../model/project.ts';
import type { Wall, World } from '../../model/world.ts';

/** Cells along each side of the world. */
const CELLS = 16;
/** Keeps rounding from leaving out a wall that a line only just touches. */
const SLACK = 1;

/** By block of cells, the walls that reach into it. A block is worked out when it is first asked for. */
const blocksOf = memoByIdentity((_: World) => new Map<number, readonly Wall[]>());

/** The outermost cells also hold whatever lies outside the world. */
function cellAt(place: number, size: number): number {
  return Math.max(0, Math.min(CELLS - 1, Math.floor((place / size) * CELLS)));
}

/** A short list that has every wall within `margin` of the line between two points. */
export function wallsNear(world: World, from: Point, to: Point, margin = 0): readonly Wall[] {
  const left = cellAt(Math.min(from.x, to.x) - margin - SLACK, world.width);
  const right = cellAt(Math.max(from.x, to.x) + margin + SLACK, world.width);
  const top = cellAt(Math.min(from.y, to.y) - margin - SLACK, world.height);
  const bottom = cellAt(Math.max(from.y, to.y) + margin + SLACK, world.height);
  const key = ((left * CELLS + right) * CELLS + top) * CELLS + bottom;
  const blocks = blocksOf(world);
  let walls = blocks.get(key);
  if (!walls) {
    walls = world.walls.filter(
      ({ at, width, height }) =>
        cellAt(at.x, world.width) <= right &&
        cellAt(at.x + width, world.width) >= left &&
        cellAt(at.y, world.height) <= bottom &&
        cellAt(at.y + height, world.height) >= top,
    );
    blocks.set(key, walls);
  }
  return walls;
}
