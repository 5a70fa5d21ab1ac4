// The wire from a node's parent: a curve in a roomy graph, and straight lines in a packed scene.
import type { Point } from '../../../model/project.ts';
import {
  type Curve,
  type Direction,
  type Rect,
  curvePath,
  inletOf,
  outletOf,
  pointOnCurve,
  rectBetween,
  wireCurve,
} from './geometry.ts';
import type { SceneNode } from './scene.ts';

export const WIRE_CORNER = 5;

export function curveBetween(parent: Rect, child: Rect, direction: Direction): Curve {
  return wireCurve(outletOf(parent, direction), inletOf(child, direction), direction);
}

function routePath(route: readonly Point[]): string {
  const [corner, end] = route.slice(-2) as [Point, Point];
  const lines = route.slice(0, -2).map(({ x, y }) => `${x},${y}`);
  const drop = Math.min(WIRE_CORNER, corner.y - (route.at(-3) ?? corner).y);
  return `M${[...lines, `${corner.x},${corner.y - drop}`].join(' L')} Q${corner.x},${corner.y} ${corner.x + drop},${corner.y} L${end.x},${end.y}`;
}

/** For SVG. Siblings share a packed wire's first part, which `isWhole` includes. */
export function wirePath(item: SceneNode, direction: Direction, isWhole = false): string {
  if (item.joined) return '';
  if (item.route) return routePath(isWhole ? item.route : item.ownRoute!);
  return curvePath(curveBetween(item.parent!, item, direction));
}

/** A box round the item's own part of its wire. */
export function wireBounds(item: SceneNode, direction: Direction): Rect {
  const start = item.ownRoute?.[0] ?? outletOf(item.parent!, direction);
  return rectBetween(start, inletOf(item, direction));
}

/** Points along the item's own part of its wire, a few pixels apart. */
export function wirePoints(item: SceneNode, direction: Direction): Point[] {
  const along = (length: number, at: (share: number) => Point): Point[] => {
    const count = Math.max(1, Math.min(200, Math.ceil(length / 4)));
    return Array.from({ length: count + 1 }, (_, step) => at(step / count));
  };
  if (!item.route) {
    const [curve, { width, height }] = [
      curveBetween(item.parent!, item, direction),
      wireBounds(item, direction),
    ];
    return along(width + height, (share) => pointOnCurve(curve, share));
  }
  const route = item.ownRoute!;
  return route.slice(1).flatMap((to, at) => {
    const from = route[at]!;
    const [across, down] = [to.x - from.x, to.y - from.y];
    return along(Math.hypot(across, down), (share) => ({
      x: from.x + across * share,
      y: from.y + down * share,
    }));
  });
}
