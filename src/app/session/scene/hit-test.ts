import type { Point } from '../../../model/project.ts';
import { distanceToRect, pointOnCurve, rectBetween } from './geometry.ts';
import { type Scene, type SceneNode, wireOf } from './scene.ts';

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
    if (!item.parent || !accepts(item)) return Infinity;
    const curve = wireOf(item.parent, item, scene.direction);
    const span = rectBetween(curve[0], curve[3]);
    if (distanceToRect(point, span) > reach) return Infinity;
    const samples = Math.min(200, Math.ceil((span.width + span.height) / 4));
    let least = Infinity;
    for (let sample = 0; sample <= samples; sample++) {
      const { x, y } = pointOnCurve(curve, sample / samples);
      least = Math.min(least, Math.hypot(x - point.x, y - point.y));
    }
    return least;
  });
}
