import type { KeyboardEvent, PointerEvent } from 'react';
import { mouseControl } from '../../engine/input.ts';
import { type Thing, updateThing } from '../../model/edits/world.ts';
import { treeNamed } from '../../model/lookup.ts';
import type { Point } from '../../model/project.ts';
import { clamp } from '../../simulation/world/geometry.ts';
import type { Command } from '../common/command.ts';
import { RUN } from '../debugging/run-commands.ts';
import { TRAVEL } from '../debugging/travel-commands.ts';
import { currentProject, edit, editorStore, endGesture, openTree } from '../session/editor.ts';
import { inspect } from '../session/inspected.ts';
import { changeRun } from '../session/run/controls.ts';
import { keyControl, pointAt, press, release } from '../session/run/player-input.ts';
import { publishRun, runStore } from '../session/run/run-store.ts';
import { focusCanvas } from '../ui/keys.ts';
import { shortcutOf } from '../ui/shortcuts.ts';

/** Browsers number the middle button before the right one; Unity after. */
const MOUSE_BUTTONS = [0, 2, 1];
const DRAG_THRESHOLD = 4;

function pointIn(svg: SVGSVGElement, { clientX, clientY }: { clientX: number; clientY: number }): Point {
  return new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
}

/** Playing a recorded stretch again repeats its input, until the user takes over from the tick after the cursor's. */
function takeOver(control: string): void {
  if (runStore.getState().source?.playhead.isAtEnd === false) changeRun();
  press(control);
}

/** Shows the thing in the inspector and, for a character with a tree, debugs that tree. */
export function chooseThing(thing: Thing): void {
  const project = currentProject();
  const character = thing.list === 'characters' ? project.world?.characters[thing.position] : undefined;
  const tree = treeNamed(project, character?.tree);
  if (tree && tree.id !== editorStore.getState().view.tree) openTree(tree.id);
  if (tree) publishRun({ agent: character!.name });
  inspect({ kind: 'thing', ...thing });
}

function follow(
  start: PointerEvent,
  onMove: (event: globalThis.PointerEvent) => void,
  onEnd: () => void,
): void {
  const listeners = new AbortController();
  const end = (): void => {
    listeners.abort();
    onEnd();
  };
  start.currentTarget.setPointerCapture(start.pointerId);
  window.addEventListener('pointermove', onMove, listeners);
  window.addEventListener('pointerup', end, listeners);
  window.addEventListener('pointercancel', end, listeners);
}

export function onGroundDown(event: PointerEvent<SVGSVGElement>): void {
  const control = mouseControl(MOUSE_BUTTONS[event.button] ?? event.button);
  const svg = event.currentTarget;
  pointAt(pointIn(svg, event));
  takeOver(control);
  follow(
    event,
    (moved) => pointAt(pointIn(svg, moved)),
    () => release(control),
  );
}

export function onHover(event: PointerEvent<SVGSVGElement>): void {
  pointAt(pointIn(event.currentTarget, event));
}

/** `at` is where the thing is drawn. While the run plays, only characters answer, and the player is steered instead. */
export function onThingDown(event: PointerEvent<SVGElement>, thing: Thing, at: Point): void {
  const { world } = currentProject();
  const { playing } = runStore.getState();
  if (!world || event.button !== 0 || (playing && thing.list !== 'characters')) return;
  chooseThing(thing);
  if (playing && world.characters[thing.position]?.steered) return;
  event.stopPropagation();
  const svg = event.currentTarget.ownerSVGElement!;
  const from = pointIn(svg, event);
  let isDragging = false;
  const onMove = (moved: globalThis.PointerEvent): void => {
    isDragging ||= Math.hypot(moved.clientX - event.clientX, moved.clientY - event.clientY) >= DRAG_THRESHOLD;
    if (!isDragging) return;
    const to = pointIn(svg, moved);
    const place = {
      x: Math.round(clamp(at.x + to.x - from.x, 0, world.width)),
      y: Math.round(clamp(at.y + to.y - from.y, 0, world.height)),
    };
    edit((project) => updateThing(project, thing.list, thing.position, { at: place }), {
      gesture: 'move in world',
    });
  };
  follow(event, onMove, endGesture);
}

/** The keys that no steering needs while the run is paused. */
const DEBUGGER_KEYS = new Set(
  [
    RUN.play,
    ...[...Object.values<Command>(RUN), ...Object.values<Command>(TRAVEL)].filter(({ reach }) => !reach),
  ].flatMap(({ keys = [] }) => keys),
);

/** While the world has the focus, plain keys belong to the game. In a pause, the debugger's come first. */
export function onWorldKeyDown(event: KeyboardEvent): void {
  if (event.key === 'Escape') return focusCanvas();
  const isOurs = !(event.ctrlKey || event.metaKey || /^(Tab|F\d+|[.,])$/.test(event.key));
  // A modifier on its way to a shortcut, such as Shift+V, must not drop the ticks ahead.
  const isForDebugger = DEBUGGER_KEYS.has(shortcutOf(event)) || event.key === 'Shift' || event.altKey;
  if (!isOurs || (isForDebugger && !runStore.getState().playing)) return;
  event.preventDefault();
  if (!event.repeat) takeOver(keyControl(event.code));
}

export function onWorldKeyUp(event: KeyboardEvent): void {
  release(keyControl(event.code));
}
