import type { Layout, Point } from '../../../model/project.ts';

export interface Rect extends Point {
  readonly width: number;
  readonly height: number;
}

export type Direction = NonNullable<Layout['direction']>;

/**
 * Layout is worked out as if every tree grew to the right. This turns a rectangle or a point
 * between that frame and the canvas; it is its own inverse.
 */
export function turn(rect: Rect, direction: Direction): Rect {
  return direction === 'right' ? rect : { x: rect.y, y: rect.x, width: rect.height, height: rect.width };
}

export function turnPoint(point: Point, direction: Direction): Point {
  return direction === 'right' ? point : { x: point.y, y: point.x };
}

export function overlaps(first: Rect, second: Rect): boolean {
  return (
    first.x < second.x + second.width &&
    second.x < first.x + first.width &&
    first.y < second.y + second.height &&
    second.y < first.y + first.height
  );
}

export function contains(outer: Rect, { x, y, width, height }: Rect): boolean {
  return (
    x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height
  );
}

/** Zero for a point inside. */
export function distanceToRect({ x, y }: Point, rect: Rect): number {
  return Math.hypot(
    Math.max(rect.x - x, 0, x - rect.x - rect.width),
    Math.max(rect.y - y, 0, y - rect.y - rect.height),
  );
}

export function grow({ x, y, width, height }: Rect, margin: number): Rect {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function rectBetween(first: Point, second: Point): Rect {
  const [x, y] = [Math.min(first.x, second.x), Math.min(first.y, second.y)];
  return { x, y, width: Math.abs(first.x - second.x), height: Math.abs(first.y - second.y) };
}

export function boundsOf(rects: readonly Rect[]): Rect {
  if (rects.length === 0) return { x: 0, y: 0, width: 1, height: 1 };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of rects) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Where wires to the node's children start. */
export function outletOf({ x, y, width, height }: Rect, direction: Direction): Point {
  return direction === 'right' ? { x: x + width, y: y + height / 2 } : { x: x + width / 2, y: y + height };
}

/** Where the wire from the node's parent ends. */
export function inletOf({ x, y, width, height }: Rect, direction: Direction): Point {
  return direction === 'right' ? { x, y: y + height / 2 } : { x: x + width / 2, y };
}

/** A cubic Bézier curve: start, two control points, end. */
export type Curve = readonly [Point, Point, Point, Point];

/** The straight run before a child, which carries its order number. */
const LEAD_IN = 14;

export function wireCurve(from: Point, to: Point, direction: Direction): Curve {
  const [start, end] = [turnPoint(from, direction), turnPoint(to, direction)];
  const bend = Math.max((end.x - start.x - LEAD_IN) / 2, 12);
  const [first, second] = [
    { x: start.x + bend, y: start.y },
    { x: end.x - bend - LEAD_IN, y: end.y },
  ];
  return [from, turnPoint(first, direction), turnPoint(second, direction), to];
}

export function curvePath([start, first, second, end]: Curve): string {
  return `M${start.x},${start.y} C${first.x},${first.y} ${second.x},${second.y} ${end.x},${end.y}`;
}

export function pointOnCurve([start, first, second, end]: Curve, along: number): Point {
  const rest = 1 - along;
  const mix = (axis: 'x' | 'y'): number =>
    rest ** 3 * start[axis] +
    3 * rest * along * (rest * first[axis] + along * second[axis]) +
    along ** 3 * end[axis];
  return { x: mix('x'), y: mix('y') };
}
