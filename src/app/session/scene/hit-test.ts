import type { Point } from '../../../model/project.ts';
import { distanceToRect } from './geometry.ts';
import type { Scene, SceneNode } from './scene.ts';
import { wireBounds, wirePoints } from './wires.ts';

type Filter = (item: SceneNode) => boolean;

/** The item with the least distance, if any is within reach. */
export function nearest(
  scene: Scene,
  reach: number,
  distanceOf: (item: SceneNode) => number,
): SceneNode | undefined {
  let best: SceneNode | undefined;
  for (const item of scene.nodes) {
    const distance = distanceOf(item);
    if (distance > reach) continue;
    best = item;
    reach = distance;
  }
  return best;
}

export function nodeAt(
  scene: Scene,
  point: Point,
  reach: number,
  accepts: Filter = () => true,
): SceneNode | undefined {
  return nearest(scene, reach, (item) => (accepts(item) ? distanceToRect(point, item) : Infinity));
}

/** The child at the end of the wire that passes the point. */
export function wireAt(scene: Scene, point: Point, reach: number, accepts: Filter): SceneNode | undefined {
  return nearest(scene, reach, (item) => {
    if (!item.parent || item.joined || !accepts(item)) return Infinity;
    if (distanceToRect(point, wireBounds(item, scene.direction)) > reach) return Infinity;
    return Math.min(
      ...wirePoints(item, scene.direction).map(({ x, y }) => Math.hypot(x - point.x, y - point.y)),
    );
  });
}
