import { create } from 'zustand';
import type { Id, Point } from '../../model/project.ts';
import { currentViewport, panBy, toCanvas } from '../session/camera.ts';
import { currentScene } from '../session/current-scene.ts';
import { currentDialect, currentProject } from '../session/editor.ts';
import type { DropContext, DropPlan } from '../session/scene/drop-plan.ts';
import type { Curve, Rect } from '../session/scene/geometry.ts';
import type { SceneNode } from '../session/scene/scene.ts';

/** What a drag shows at one moment. Nothing is edited until it is released. */
export interface DragPreview {
  readonly plan?: DropPlan;
  /** Items that follow the pointer, and how far they have come. */
  readonly moving?: { readonly items: ReadonlySet<SceneNode>; readonly by: Point };
  readonly note?: { readonly id: Id; readonly by: Point };
  readonly wire?: Curve;
  readonly box?: Rect;
}

export interface DragGesture {
  /** Carried by the pointer, for a drag that starts outside the canvas. */
  readonly chip?: { readonly title: string; readonly icon: string };
  /** Called as the pointer moves over the canvas. */
  readonly preview: (context: DropContext) => DragPreview;
  /** Called on release over the canvas. */
  readonly drop: (preview: DragPreview, context: DropContext) => void;
  /** Called instead if the pointer is released without having moved. */
  readonly click?: () => void;
}

interface Drag extends DragPreview {
  readonly chip: DragGesture['chip'];
  /** In the window's pixels. */
  readonly pointer: Point;
}

export const useDrag = create<{ drag: Drag | undefined }>(() => ({ drag: undefined }));

const DRAG_THRESHOLD = 4;
const SLOP = 6;
const EDGE_PAN = { zone: 24, speed: 12, delayMs: 250 } as const;

function canvasBounds(): DOMRect {
  return document.querySelector('.canvas')!.getBoundingClientRect();
}

function isInside({ x, y }: Point, { left, right, top, bottom }: DOMRect): boolean {
  return x >= left && x <= right && y >= top && y <= bottom;
}

export function contextAt(pointer: Point): DropContext {
  const { left, top } = canvasBounds();
  const point = toCanvas({ x: pointer.x - left, y: pointer.y - top });
  return {
    project: currentProject(),
    dialect: currentDialect(),
    scene: currentScene(),
    point,
    slop: SLOP / currentViewport().zoom,
  };
}

/** Which way to pan for a pointer that rests just inside the canvas's edge. */
function edgePush(pointer: Point): Point | undefined {
  const bounds = canvasBounds();
  const push = (at: number, low: number, high: number): number =>
    Number(at < low + EDGE_PAN.zone) - Number(at > high - EDGE_PAN.zone);
  const [x, y] = [push(pointer.x, bounds.left, bounds.right), push(pointer.y, bounds.top, bounds.bottom)];
  return isInside(pointer, bounds) && (x || y) ? { x, y } : undefined;
}

/** Follows a pointer that has just gone down. Escape, or a release outside the canvas, abandons the drag. */
export function startDrag(
  start: { clientX: number; clientY: number; pointerId: number },
  gesture: DragGesture,
): void {
  const listeners = new AbortController();
  const { signal } = listeners;
  let pointer: Point = { x: start.clientX, y: start.clientY };
  let dragging = false;
  let atEdgeSince = Infinity;

  function show(): void {
    const preview = isInside(pointer, canvasBounds()) ? gesture.preview(contextAt(pointer)) : {};
    useDrag.setState({ drag: { ...preview, chip: gesture.chip, pointer } });
  }

  function panAtEdge(time: number): void {
    if (signal.aborted) return;
    requestAnimationFrame(panAtEdge);
    const push = edgePush(pointer);
    atEdgeSince = push ? Math.min(atEdgeSince, time) : Infinity;
    if (!push || time - atEdgeSince < EDGE_PAN.delayMs) return;
    panBy(push.x * EDGE_PAN.speed, push.y * EDGE_PAN.speed);
    show();
  }

  function stop(): void {
    listeners.abort();
    useDrag.setState({ drag: undefined });
  }

  function onMove({ clientX, clientY, pointerId }: PointerEvent): void {
    if (pointerId !== start.pointerId) return;
    pointer = { x: clientX, y: clientY };
    if (!dragging && Math.hypot(clientX - start.clientX, clientY - start.clientY) < DRAG_THRESHOLD) return;
    if (!dragging) requestAnimationFrame(panAtEdge);
    dragging = true;
    show();
  }

  function onRelease(): void {
    stop();
    if (!dragging) return gesture.click?.();
    if (!isInside(pointer, canvasBounds())) return;
    const context = contextAt(pointer);
    gesture.drop(gesture.preview(context), context);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!dragging) return;
    // No command may change the tree under a drag.
    event.stopPropagation();
    if (event.key === 'Escape') stop();
  }

  window.addEventListener('pointermove', onMove, { signal });
  window.addEventListener('pointerup', onRelease, { signal });
  window.addEventListener('pointercancel', stop, { signal });
  window.addEventListener('keydown', onKeyDown, { signal, capture: true });
}
