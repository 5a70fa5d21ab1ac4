import type { MouseEvent, PointerEvent } from 'react';
import type { InstanceKey } from '../../engine/outline.ts';
import { treeNamed } from '../../model/lookup.ts';
import { pickToAdd } from '../editing/picker.ts';
import { currentViewport } from '../session/camera.ts';
import { currentScene } from '../session/current-scene.ts';
import { editorStore, select } from '../session/editor.ts';
import { openReference } from '../session/navigation.ts';
import { startRenaming } from '../session/overlays.ts';
import { openProject } from '../session/project-store.ts';
import { distanceToRect } from '../session/scene/geometry.ts';
import { nodeAt } from '../session/scene/hit-test.ts';
import type { SceneNode, SceneNote } from '../session/scene/scene.ts';
import { focusCanvas } from '../ui/keys.ts';
import { contextAt, startDrag } from './drag.ts';
import { hover } from './FullText.tsx';
import { boxSelectGesture, moveGesture, noteGesture, wholeTreeGesture, wireGesture } from './gestures.ts';
import { itemPaintedAt } from './paint-scene.ts';

/** Controls on the canvas that handle the pointer themselves. */
const OWN_CONTROLS = 'button, input, textarea, a, .canvas-overlay';

/** Works on the scene, not on elements, so that it is the same when the tree is only painted. */
function itemUnder(event: MouseEvent): SceneNode | undefined {
  const key = (event.target as Element).closest<HTMLElement>('[data-key]')?.dataset.key;
  if (key !== undefined) return currentScene().byKey.get(key as InstanceKey);
  const { scene, point, slop } = contextAt({ x: event.clientX, y: event.clientY });
  return nodeAt(scene, point, slop / 2) ?? itemPaintedAt(scene, point, currentViewport().zoom);
}

function noteUnder({ clientX, clientY }: MouseEvent): SceneNote | undefined {
  const { scene, point } = contextAt({ x: clientX, y: clientY });
  return scene.notes.findLast((placed) => distanceToRect(point, placed) === 0);
}

function isOurs({ target, currentTarget }: MouseEvent): boolean {
  return target instanceof Element && currentTarget.contains(target) && !target.closest(OWN_CONTROLS);
}

function toggleSelected(item: SceneNode): void {
  const { selection } = editorStore.getState();
  select(
    selection.includes(item.id) ? selection.filter((id) => id !== item.id) : [...selection, item.id],
    item.via,
  );
}

/** A drag that ends on empty canvas sends a click there too, which must leave the selection alone. */
let beganOnEmptyCanvas = false;

export function onPointerDown(event: PointerEvent): void {
  beganOnEmptyCanvas = false;
  if (!isOurs(event) || event.button === 1) return;
  focusCanvas();
  const { point } = contextAt({ x: event.clientX, y: event.clientY });
  const placed = noteUnder(event);
  if (placed) {
    select([placed.note.id]);
    if (event.button !== 0 || openProject().preview) return;
    event.preventDefault();
    return startDrag(event, noteGesture(placed, point));
  }
  const item = itemUnder(event);
  const extending = event.shiftKey || event.metaKey || event.ctrlKey;
  const isSelected = item && editorStore.getState().selection.includes(item.id);
  if (event.button !== 0) return isSelected ? undefined : select(item?.node ? [item.id] : [], item?.via);
  beganOnEmptyCanvas = !item && !extending;
  if (beganOnEmptyCanvas) return;

  // This stops the mouse events that would make React Flow pan.
  event.preventDefault();
  const handle = (event.target as Element).closest('.react-flow__handle');
  if (!item) startDrag(event, boxSelectGesture(point));
  else if (openProject().preview && item.node) select([item.id], item.via);
  else if (handle && !openProject().preview)
    startDrag(event, wireGesture(item, handle.matches('.source') ? 'outlet' : 'inlet'));
  else if (!item.node) startDrag(event, wholeTreeGesture(point));
  else if (extending) toggleSelected(item);
  else {
    if (!isSelected) select([item.id], item.via);
    startDrag(event, moveGesture(item, point));
  }
}

export function onPaneClick(): void {
  if (beganOnEmptyCanvas) select([]);
}

export function onDoubleClick(event: MouseEvent): void {
  if (!isOurs(event)) return;
  const [note, item] = [noteUnder(event), itemUnder(event)];
  const isOpenable =
    item?.card.shape === 'reference' && treeNamed(editorStore.getState().document.project, item.node?.name);
  if (isOpenable && !note) return openReference(item);
  if (openProject().preview) return;
  if (note) return startRenaming(note.note.id);
  if (!item) {
    const { scene, point } = contextAt({ x: event.clientX, y: event.clientY });
    const at = { x: Math.round(point.x), y: Math.round(point.y) };
    return (
      scene.tree &&
      pickToAdd(
        scene.tree.root ? { kind: 'loose', tree: scene.tree.id, at } : { kind: 'root', tree: scene.tree.id },
        point,
      )
    );
  }
  startRenaming(item.id);
}

export function onPointerMove({ target }: PointerEvent): void {
  hover((target as Element).closest<HTMLElement>('[data-key]')?.dataset.key as InstanceKey | undefined);
}
