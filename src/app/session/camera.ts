import { createStore } from 'zustand/vanilla';
import type { Id, Point } from '../../model/project.ts';
import { editorStore } from './editor.ts';
import { projectStore } from './project-store.ts';
import { LEGIBLE_ZOOM, MARGINS, roomIn } from './scene/fit-tree.ts';
import { type Rect, contains, grow } from './scene/geometry.ts';
import { zoomToFit } from './scene/pack.ts';

/** A canvas point `p` is drawn at `p * zoom + (x, y)`, in pixels from the canvas's top left corner. */
export interface Viewport extends Point {
  readonly zoom: number;
}

export const ZOOM = { min: 0.0002, max: 2.5 } as const;
const MARGIN = 48;
/** Below this, titles are hard to read. */
const READABLE_ZOOM = 0.55;
const CLOSE_ZOOM = 0.9;
/** What the controls cover of the canvas's bottom left corner. */
const CONTROLS = { width: 424, height: 44 } as const;
const HOME: Viewport = { x: MARGIN, y: MARGIN, zoom: 1 };

export const canvasSizeStore = createStore(() => ({ width: 0, height: 0 }));

/** By tree. A tree without one is fitted to the canvas when it is shown. */
export const viewportsStore = projectStore<{ viewports: ReadonlyMap<Id, Viewport> }>(() => ({
  viewports: new Map(),
}));

export function currentViewport(): Viewport {
  return viewportsStore.getState().viewports.get(editorStore.getState().view.tree) ?? HOME;
}

export function setViewport(viewport: Viewport): void {
  const { tree } = editorStore.getState().view;
  viewportsStore.setState(({ viewports }) => ({ viewports: new Map(viewports).set(tree, viewport) }));
}

export function toCanvas({ x, y }: Point, viewport = currentViewport()): Point {
  return { x: (x - viewport.x) / viewport.zoom, y: (y - viewport.y) / viewport.zoom };
}

export function toScreen(rect: Rect, { x, y, zoom }: Viewport): Rect {
  return { x: rect.x * zoom + x, y: rect.y * zoom + y, width: rect.width * zoom, height: rect.height * zoom };
}

/** The part of the canvas that is on screen. */
export function visibleRect(viewport = currentViewport()): Rect {
  const { width, height } = canvasSizeStore.getState();
  return {
    ...toCanvas({ x: 0, y: 0 }, viewport),
    width: width / viewport.zoom,
    height: height / viewport.zoom,
  };
}

export function centreOn(point: Point, zoom = currentViewport().zoom): void {
  const { width, height } = canvasSizeStore.getState();
  setViewport({ x: width / 2 - point.x * zoom, y: height / 2 - point.y * zoom, zoom });
}

function middleOf(rect: Rect): Point {
  return { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
}

/** Shows all of the rectangle, clear of the canvas's controls, at no more than that zoom. */
export function fitRect(rect: Rect, isPacked = false, mostZoom = 1): void {
  const zoom = Math.max(
    ZOOM.min,
    Math.min(mostZoom, zoomToFit(rect, roomIn(canvasSizeStore.getState(), isPacked))),
  );
  const [{ x, y }, { top, bottom }] = [middleOf(rect), MARGINS[isPacked ? 'packed' : 'roomy']];
  centreOn({ x, y: y + (bottom - top) / 2 / zoom }, zoom);
}

/** Fits the rectangle if it can then be read. Otherwise it shows, legibly, the part where `start` is. */
export function showFromStart(rect: Rect, start: Rect, isPacked: boolean): void {
  const kind = isPacked ? 'packed' : 'roomy';
  const [room, zoom, { top, side }] = [
    roomIn(canvasSizeStore.getState(), isPacked),
    LEGIBLE_ZOOM[kind],
    MARGINS[kind],
  ];
  if (zoomToFit(rect, room) >= zoom) return fitRect(rect, isPacked);
  const edge = (from: number, size: number, space: number, wanted: number): number =>
    size < space
      ? from + (size - space) / 2
      : Math.max(from, Math.min(from + size - space, wanted - space / 2));
  const [x, y] = [
    edge(rect.x, rect.width, room.width / zoom, middleOf(start).x),
    edge(rect.y, rect.height, room.height / zoom, middleOf(start).y),
  ];
  setViewport({ x: side - x * zoom, y: top - y * zoom, zoom });
}

/** The viewport that a resize chose, and the zoom that the user had before. */
let squeezed: { readonly viewport: Viewport; readonly zoom: number } | undefined;

/** A tree that was all on screen stays so when a panel takes some of the room, and grows back when it is returned. */
export function resizeCamera(width: number, height: number, content: Rect, isPacked = false): void {
  const wasInView = canvasSizeStore.getState().width > 0 && contains(visibleRect(), content);
  const wanted = squeezed?.viewport === currentViewport() ? squeezed.zoom : currentViewport().zoom;
  canvasSizeStore.setState({ width, height });
  if (!wasInView || (contains(visibleRect(), content) && wanted === currentViewport().zoom)) return;
  fitRect(content, isPacked, wanted);
  squeezed = { viewport: currentViewport(), zoom: wanted };
}

export function zoomTo(zoom: number): void {
  centreOn(middleOf(visibleRect()), Math.max(ZOOM.min, Math.min(ZOOM.max, zoom)));
}

export function panBy(x: number, y: number): void {
  const viewport = currentViewport();
  if (x !== 0 || y !== 0) setViewport({ ...viewport, x: viewport.x + x, y: viewport.y + y });
}

/** Moves the view as little as it takes to show the rectangle, zooming in only if it could not be read. */
export function revealRect(rect: Rect): void {
  const { width, height } = canvasSizeStore.getState();
  if (width === 0) return;
  if (currentViewport().zoom < READABLE_ZOOM * 0.75) return centreOn(middleOf(rect), CLOSE_ZOOM);
  const shown = toScreen(rect, currentViewport());
  const shift = (start: number, size: number, room: number): number => {
    if (start < 0) return MARGIN - start;
    // Of a rectangle that is too large, the start stays in view.
    return start + size > room ? Math.max(room - MARGIN - start - size, Math.min(0, MARGIN - start)) : 0;
  };
  const across = shift(shown.x, shown.width, width);
  const clearHeight = shown.x + across < CONTROLS.width ? height - CONTROLS.height : height;
  panBy(across, shift(shown.y, shown.height, clearHeight));
}

/** The minimap's size, and its distance from the canvas's edges. */
export const MINIMAP = { width: 148, height: 104, right: 10, bottom: 22 } as const;

/** Moves the rectangle out from under the minimap, the shorter way. */
export function clearOfMinimap(rect: Rect): void {
  const { width, height } = canvasSizeStore.getState();
  const shown = grow(toScreen(rect, currentViewport()), MARGIN / 4);
  const across = shown.x + shown.width - (width - MINIMAP.right - MINIMAP.width);
  const down = shown.y + shown.height - (height - MINIMAP.bottom - MINIMAP.height);
  if (across <= 0 || down <= 0) return;
  if (across < down && across < shown.x) panBy(-across, 0);
  else if (down < shown.y) panBy(0, -down);
}
