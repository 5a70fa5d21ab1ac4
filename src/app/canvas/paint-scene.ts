import type { Id, Point } from '../../model/project.ts';
import { themeColour } from '../common/theme.ts';
import { type Viewport, toScreen } from '../session/camera.ts';
import { type Mark, MarkFlag, statusNameOf } from '../session/run/marks.ts';
import { type Rect, distanceToRect, grow, inletOf, outletOf } from '../session/scene/geometry.ts';
import { nearest } from '../session/scene/hit-test.ts';
import { SMALL_TREE, type Scene, type SceneNode, shifted } from '../session/scene/scene.ts';
import type { DragPreview } from './drag.ts';

export interface Painting {
  readonly scene: Scene;
  readonly viewport: Viewport;
  readonly width: number;
  readonly height: number;
  readonly moving?: DragPreview['moving'];
}

/** However far away, a node stays large enough to show its colour. */
const SMALLEST = { right: { width: 9, height: 2 }, down: { width: 2, height: 9 } } as const;
const SHORTEST_WIRE = 6;
const DEAD_OPACITY = 0.25;
/** Further out, a packed tree's rows touch, and hide their wires. */
const PACKED_WIRE_ZOOM = 0.2;

/** Below this zoom, a larger tree is painted. A packed one has several times as many cards in view. */
export const PAINT_ZOOM = { roomy: 0.35, packed: 0.65 } as const;

export function isPaintedAt({ nodes, isPacked }: Scene, zoom: number): boolean {
  return nodes.length > SMALL_TREE && zoom < PAINT_ZOOM[isPacked ? 'packed' : 'roomy'];
}

export function screenRect(item: SceneNode, { scene, viewport, moving }: Painting): Rect {
  const least = SMALLEST[scene.direction];
  const { x, y, width, height } = toScreen(
    moving?.items.has(item) ? shifted(item, moving.by) : item,
    viewport,
  );
  return { x, y, width: Math.max(width, least.width), height: Math.max(height, least.height) };
}

/** The item whose paint covers the point. Far out, that reaches well past the item's own box. */
export function itemPaintedAt(scene: Scene, point: Point, zoom: number): SceneNode | undefined {
  const { width, height } = SMALLEST[scene.direction];
  return nearest(scene, 0, ({ x, y }) =>
    distanceToRect(point, { x, y, width: width / zoom, height: height / zoom }),
  );
}

export function isOnScreen(rect: Rect, { width, height }: Painting): boolean {
  return rect.x < width && rect.y < height && rect.x + rect.width > 0 && rect.y + rect.height > 0;
}

/** What does not change as the tree runs: wires, notes and every node in gray, which is faint for the `dead`. */
export function paintStructure(
  context: CanvasRenderingContext2D,
  painting: Painting,
  dead?: ReadonlyMap<Id, unknown>,
): void {
  const { scene, viewport, width, height } = painting;
  context.strokeStyle = themeColour('wire');
  context.lineWidth = 0.6;
  const place = ({ x, y }: Point): Point => toScreen({ x, y, width: 0, height: 0 }, viewport);
  const drawn = new Set<number>();
  for (const item of scene.isPacked && viewport.zoom < PACKED_WIRE_ZOOM ? [] : scene.nodes) {
    if (!item.parent || item.joined) continue;
    const from = item.ownRoute
      ? place(item.ownRoute[0]!)
      : outletOf(screenRect(item.parent, painting), scene.direction);
    const to = inletOf(screenRect(item, painting), scene.direction);
    const isOffScreen =
      Math.max(from.x, to.x) < 0 ||
      Math.max(from.y, to.y) < 0 ||
      Math.min(from.x, to.x) > width ||
      Math.min(from.y, to.y) > height;
    const pixel = Math.round(to.y) * 65_536 + Math.round(to.x);
    if (isOffScreen || drawn.has(pixel) || Math.hypot(to.x - from.x, to.y - from.y) < SHORTEST_WIRE) continue;
    drawn.add(pixel);
    context.beginPath();
    context.moveTo(from.x, from.y);
    for (const { x, y } of item.ownRoute?.map(place) ?? [to]) context.lineTo(x, y);
    context.stroke();
  }
  context.fillStyle = themeColour('note');
  for (const note of scene.notes) fill(context, toScreen(note, viewport));
  context.fillStyle = themeColour('idle');
  const paint = onceEachPixel(context);
  for (const item of scene.nodes) {
    const rect = screenRect(item, painting);
    if (!isOnScreen(rect, painting)) continue;
    if (dead) context.globalAlpha = dead.has(item.id) ? DEAD_OPACITY : 1;
    paint(rect);
  }
  context.globalAlpha = 1;
}

function fill(context: CanvasRenderingContext2D, { x, y, width, height }: Rect): void {
  context.fillRect(x, y, width, height);
}

/** Far out, many nodes fall on one pixel; this fills only the first of each run of them. */
function onceEachPixel(context: CanvasRenderingContext2D): (rect: Rect) => void {
  let last: Rect | undefined;
  return (rect) => {
    if (last && Math.abs(last.x - rect.x) < 1 && Math.abs(last.y - rect.y) < 1) return;
    last = rect;
    fill(context, rect);
  };
}

export interface Liveliness {
  readonly markOf: (item: SceneNode) => Mark;
  readonly selected: ReadonlySet<Id>;
  readonly breakpoints: ReadonlySet<Id>;
}

/** What changes from tick to tick, to go over `paintStructure`. Running nodes go on top, so they are never hidden. */
export function paintStatus(
  context: CanvasRenderingContext2D,
  painting: Painting,
  liveliness: Liveliness,
): void {
  const { markOf, selected, breakpoints } = liveliness;
  const byStatus = { succeeded: [] as Rect[], failed: [] as Rect[], running: [] as Rect[] };
  const rings: [Rect, string][] = [];
  for (const item of painting.scene.nodes) {
    const mark = markOf(item);
    const status = statusNameOf(mark);
    const ring =
      mark & MarkFlag.Current
        ? 'cursor'
        : selected.has(item.id)
          ? 'accent'
          : breakpoints.has(item.id)
            ? 'breakpoint'
            : !!(mark & MarkFlag.Unwatched) && 'muted';
    if (status === 'idle' && !ring) continue;
    const rect = screenRect(item, painting);
    if (!isOnScreen(rect, painting)) continue;
    if (status !== 'idle') byStatus[status].push(rect);
    if (ring) rings.push([grow(rect, 2), ring]);
  }
  for (const [status, rects] of Object.entries(byStatus)) {
    context.fillStyle = themeColour(status);
    rects.forEach(onceEachPixel(context));
  }
  context.lineWidth = 2;
  for (const [{ x, y, width, height }, colour] of rings) {
    context.strokeStyle = themeColour(colour);
    context.strokeRect(x, y, width, height);
  }
}
