import { create } from 'zustand';
import type { Id, Point } from '../../model/project.ts';
import type { Rect } from '../scene/geometry.ts';
import { useEditor } from './editor.ts';

/** A canvas point `p` is drawn at `p * zoom + (x, y)`, in pixels from the canvas's top left corner. */
export interface Viewport extends Point {
  readonly zoom: number;
}

interface CameraState {
  /** By tree. A tree without one is fitted to the canvas when it is shown. */
  readonly viewports: ReadonlyMap<Id, Viewport>;
  readonly width: number;
  readonly height: number;
}

export const ZOOM = { min: 0.0002, max: 2.5 } as const;
const MARGIN = 48;
const READABLE_ZOOM = 0.6;
const HOME: Viewport = { x: MARGIN, y: MARGIN, zoom: 1 };

export const useCamera = create<CameraState>(() => ({ viewports: new Map(), width: 0, height: 0 }));

useEditor.subscribe((state, before) => {
  if (state.opening !== before.opening) useCamera.setState({ viewports: new Map() });
});

export function currentViewport(): Viewport {
  return useCamera.getState().viewports.get(useEditor.getState().view.tree) ?? HOME;
}

export function useViewport(): Viewport {
  const tree = useEditor(({ view }) => view.tree);
  return useCamera(({ viewports }) => viewports.get(tree) ?? HOME);
}

export function setViewport(viewport: Viewport): void {
  const { tree } = useEditor.getState().view;
  useCamera.setState(({ viewports }) => ({ viewports: new Map(viewports).set(tree, viewport) }));
}

export function toCanvas({ x, y }: Point, viewport = currentViewport()): Point {
  return { x: (x - viewport.x) / viewport.zoom, y: (y - viewport.y) / viewport.zoom };
}

export function toScreen(rect: Rect, { x, y, zoom }: Viewport): Rect {
  return { x: rect.x * zoom + x, y: rect.y * zoom + y, width: rect.width * zoom, height: rect.height * zoom };
}

/** The part of the canvas that is on screen. */
export function visibleRect(viewport = currentViewport()): Rect {
  const { width, height } = useCamera.getState();
  return {
    ...toCanvas({ x: 0, y: 0 }, viewport),
    width: width / viewport.zoom,
    height: height / viewport.zoom,
  };
}

export function centreOn(point: Point, zoom = currentViewport().zoom): void {
  const { width, height } = useCamera.getState();
  setViewport({ x: width / 2 - point.x * zoom, y: height / 2 - point.y * zoom, zoom });
}

function middleOf(rect: Rect): Point {
  return { x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 };
}

export function fitRect(rect: Rect): void {
  const { width, height } = useCamera.getState();
  if (width === 0) return;
  const zoom = Math.min(1, (width - MARGIN * 1.5) / rect.width, (height - MARGIN * 2) / rect.height);
  centreOn(middleOf(rect), Math.max(zoom, ZOOM.min));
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
  const { width, height } = useCamera.getState();
  if (width === 0) return;
  if (currentViewport().zoom < READABLE_ZOOM / 1.5) return centreOn(middleOf(rect), READABLE_ZOOM * 1.5);
  const shown = toScreen(rect, currentViewport());
  const shift = (start: number, size: number, room: number): number => {
    if (start < MARGIN / 4) return MARGIN - start;
    return start + size > room - MARGIN / 4 ? room - MARGIN - start - size : 0;
  };
  panBy(shift(shown.x, shown.width, width), shift(shown.y, shown.height, height));
}
