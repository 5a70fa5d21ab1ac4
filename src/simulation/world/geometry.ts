// Only arithmetic and square roots, which every JavaScript engine rounds alike, so that runs repeat anywhere.
import type { Point } from '../../model/project.ts';
import type { Wall, World } from '../../model/world.ts';
import { wallsNear } from './wall-grid.ts';

export function distance(from: Point, to: Point): number {
  const [x, y] = [to.x - from.x, to.y - from.y];
  return Math.sqrt(x * x + y * y);
}

/** A unit vector. From a point to itself, it is to the right. */
export function direction(from: Point, to: Point): Point {
  const length = distance(from, to);
  return length === 0 ? { x: 1, y: 0 } : { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}

export function advance(from: Point, way: Point, length: number): Point {
  return { x: from.x + way.x * length, y: from.y + way.y * length };
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

/** Whether the line between two points passes through the wall, thickened by `margin`. */
export function crosses(from: Point, to: Point, { at, width, height }: Wall, margin = 0): boolean {
  const across = to.x - from.x;
  const left = at.x - margin - from.x;
  const right = at.x + width + margin - from.x;
  if (left >= Math.max(0, across) || right <= Math.min(0, across)) return false;
  const down = to.y - from.y;
  const top = at.y - margin - from.y;
  const bottom = at.y + height + margin - from.y;
  if (top >= Math.max(0, down) || bottom <= Math.min(0, down)) return false;
  // A line that runs along one axis has been judged by now.
  if (across === 0 || down === 0) return true;
  const enters = Math.max(0, Math.min(left / across, right / across), Math.min(top / down, bottom / down));
  return enters < Math.min(1, Math.max(left / across, right / across), Math.max(top / down, bottom / down));
}

/** How near the line between two points comes to a third. */
export function passingDistance(from: Point, to: Point, point: Point): number {
  const way = direction(from, to);
  const along = clamp((point.x - from.x) * way.x + (point.y - from.y) * way.y, 0, distance(from, to));
  return distance(advance(from, way, along), point);
}

/** The nearest point at which a body of that radius is wholly inside the world. */
export function inside({ width, height }: World, { x, y }: Point, radius: number): Point {
  return { x: clamp(x, radius, width - radius), y: clamp(y, radius, height - radius) };
}

/** Where a body ends up that tries to go to a point. It slides along walls, and can walk out of one that it starts in. */
export function slide(world: World, from: Point, to: Point, radius: number): Point {
  const step = (start: Point, end: Point): Point =>
    wallsNear(world, start, end, radius).some(
      (wall) => crosses(start, end, wall, radius) && !crosses(from, from, wall, radius),
    )
      ? start
      : end;
  const { x, y } = inside(world, to, radius);
  const sideways = step(from, { x, y: from.y });
  return step(sideways, { x: sideways.x, y });
}
