import { MINIMAP, type Viewport, toScreen } from '../session/camera.ts';
import { type Rect, contains, overlaps } from '../session/scene/geometry.ts';
import type { Size } from '../session/scene/pack.ts';
import type { Scene, SceneNode } from '../session/scene/scene.ts';
import { textWidth } from '../session/scene/text-width.ts';

/** The stylesheet draws the panel to the same measures. */
const PANEL = { widest: 300, fontSize: 12, line: 18, across: 18, down: 10 } as const;
const GAP = 8;
/** For a stub's switch or a count, which stand after the card. */
const AFTER_CARD = 80;
/** For the hints in the canvas's top right corner. */
const HINTS = 48;

interface CanvasView {
  readonly scene: Scene;
  readonly viewport: Viewport;
  readonly canvas: Size;
}

/** In pixels from the canvas's edges. The panel grows away from the edges that it is given. */
export interface PanelPlace {
  readonly left?: number;
  readonly right?: number;
  readonly top?: number;
  readonly bottom?: number;
  readonly maxWidth: number;
}

function besideCard({ viewport, canvas }: CanvasView, item: SceneNode): PanelPlace {
  const box = toScreen(item, viewport);
  const trimmings = item.card.way === 'stub' || item.closed ? AFTER_CARD * viewport.zoom : 0;
  const after = box.x + box.width + GAP + trimmings;
  const hasRoomAfter = !item.children[0]?.joined && after + PANEL.widest * 0.6 < canvas.width;
  const clearance = hasRoomAfter ? 0 : box.height + GAP;
  const left = hasRoomAfter ? after : Math.max(GAP, Math.min(box.x, canvas.width - PANEL.widest - GAP));
  const maxWidth = Math.min(PANEL.widest, canvas.width - left - GAP);
  return box.y > canvas.height * 0.6
    ? { left, maxWidth, bottom: canvas.height - box.y - box.height + clearance }
    : { left, maxWidth, top: box.y + clearance };
}

/** About the rectangle that these lines take at that place. */
function panelRect(place: PanelPlace, lines: readonly string[], canvas: Size): Rect {
  const widths = lines.map((line) => textWidth(line, PANEL.fontSize));
  const rows = widths.reduce((sum, width) => sum + Math.ceil(width / (place.maxWidth - PANEL.across)), 0);
  const width = Math.min(place.maxWidth, Math.max(...widths) + PANEL.across);
  const height = rows * PANEL.line + PANEL.down;
  const [x, y] = [
    place.left ?? canvas.width - place.right! - width,
    place.top ?? canvas.height - place.bottom! - height,
  ];
  return { x, y, width, height };
}

/** Beside the card. A panel that `stays`, as the selection's does, goes to a corner if it hides fewer nodes there. */
export function placeFullText(
  view: CanvasView,
  item: SceneNode,
  lines: readonly string[],
  stays: boolean,
): PanelPlace {
  const beside = besideCard(view, item);
  if (!stays) return beside;
  const { scene, viewport, canvas } = view;
  const hasMinimap = !contains({ x: 0, y: 0, ...canvas }, toScreen(scene.bounds, viewport));
  const corner = { right: GAP, maxWidth: PANEL.widest };
  const places = [
    beside,
    { ...corner, top: HINTS },
    { ...corner, bottom: hasMinimap ? MINIMAP.bottom + MINIMAP.height + GAP : HINTS },
  ];
  const hidden = places.map((place) => {
    const panel = panelRect(place, lines, canvas);
    if (overlaps(panel, toScreen(item, viewport))) return Infinity;
    return scene.nodes.filter((other) => overlaps(panel, toScreen(other, viewport))).length;
  });
  return places[hidden.indexOf(Math.min(...hidden))]!;
}
