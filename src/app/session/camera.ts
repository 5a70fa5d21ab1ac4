import { createStore } from 'zustand/vanilla';
import type { Id, Point } from '../../model/project.ts';
import { editorStore } from './editor.ts';
import { projectStore } from './project-store.ts';
import { type Rect, contains, grow } from './scene/geometry.ts';

/** A canvas point `p` is drawn at `p * zoom + (x, y)`, in pixels from the canvas's top left corner. */
export interface Viewport extends Point {
  readonly zoom: number;
}

export const ZOOM = { min: 0.0002, max: 2.5 } as const;
const MARGIN = 48;
/** Below this, titles are hard to read. */
const LEGIBLE_ZOOM = 0.55;
const CLOSE_ZOOM = 0.9;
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

export function fitRect(rect: Rect): void {
  centreOn(middleOf(rect), Math.max(ZOOM.min, Math.min(1, fitZoom(rect, MARGIN))));
}

function fitZoom(rect: Rect, margin: number): number {
  const { width, height } = canvasSizeStore.getState();
  return Math.min((width - margin * 1.5) / rect.width, (height - margin * 2) / rect.height);
}

/** Fits the rectangle, unless that is just too small to read: then it shows the part where `start` is. */
export function showFromStart(rect: Rect, start: Rect): void {
  const zoom = fitZoom(rect, MARGIN);
  if (zoom >= LEGIBLE_ZOOM || zoom < LEGIBLE_ZOOM / 3) return fitRect(rect);
  centreOn(middleOf(start), LEGIBLE_ZOOM);
  const view = visibleRect();
  const margin = MARGIN / 2 / LEGIBLE_ZOOM;
  const centre = (from: number, size: number, room: number, wanted: number): number =>
    size + 2 * margin < room
      ? from + size / 2
      : Math.max(from - margin + room / 2, Math.min(from + size + margin - room / 2, wanted));
  centreOn({
    x: centre(rect.x, rect.width, view.width, middleOf(start).x),
    y: centre(rect.y, rect.height, view.height, middleOf(start).y),
  });
}

/** If `before` was all on screen, brings all of `after` on screen too, as long as it stays readable. */
export function keepInView(before: Rect, after: Rect): void {
  const view = visibleRect();
  if (!contains(view, before) || contains(view, after)) return;
  const zoom = Math.min(currentViewport().zoom, fitZoom(after, MARGIN / 2));
  if (zoom >= LEGIBLE_ZOOM) centreOn(middleOf(after), zoom);
}

/** The viewport that a resize chose, and the zoom that the user had before. */
let squeezed: { readonly viewport: Viewport; readonly zoom: number } | undefined;

/** A tree that was all on screen stays so when a panel takes some of the room, and grows back when it is returned. */
export function resizeCamera(width: number, height: number, content: Rect): void {
  const wasInView = canvasSizeStore.getState().width > 0 && contains(visibleRect(), content);
  const wanted = squeezed?.viewport === currentViewport() ? squeezed.zoom : currentViewport().zoom;
  canvasSizeStore.setState({ width, height });
  if (!wasInView || (contains(visibleRect(), content) && wanted === currentViewport().zoom)) return;
  centreOn(middleOf(content), Math.max(ZOOM.min, Math.min(wanted, fitZoom(content, MARGIN / 2))));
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
  if (currentViewport().zoom < LEGIBLE_ZOOM * 0.75) return centreOn(middleOf(rect), CLOSE_ZOOM);
  const shown = toScreen(rect, currentViewport());
  const shift = (start: number, size: number, room: number): number => {
    if (start < MARGIN / 4) return MARGIN - start;
    return start + size > room - MARGIN / 4 ? room - MARGIN - start - size : 0;
  };
  panBy(shift(shown.x, shown.width, width), shift(shown.y, shown.height, height));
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
