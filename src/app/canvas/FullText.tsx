import type { ReactElement } from 'react';
import { create, useStore } from 'zustand';
import type { InstanceKey } from '../../engine/outline.ts';
import { useCanvasSize, useEditor, useRenaming, useRun, useScene, useViewport } from '../common/hooks.ts';
import { pickerStore } from '../editing/picker.ts';
import { toScreen } from '../session/camera.ts';
import { focusedItem } from '../session/navigation.ts';
import { overlaps } from '../session/scene/geometry.ts';
import { useDrag } from './drag.ts';

export const useHovered = create<{ key?: InstanceKey }>(() => ({}));

export function hover(key: InstanceKey | undefined): void {
  if (key !== useHovered.getState().key) useHovered.setState({ key });
}

const WIDTH = 300;
const GAP = 8;
/** For a stub's switch or a count, which stand after the card. */
const AFTER_CARD = 80;

/** All that a card says, where the card has cut some of it. It follows the pointer or, failing that, the selection. */
export function FullText(): ReactElement | null {
  const [scene, viewport, canvas] = [useScene(), useViewport(), useCanvasSize()];
  const { key } = useHovered();
  const selected = useEditor(({ selection }) => (selection.length === 1 ? focusedItem() : undefined));
  const isBusy = [
    useDrag(({ drag }) => !!drag),
    useRenaming(({ renaming }) => !!renaming),
    useStore(pickerStore).picker,
  ].some(Boolean);
  const isPlaying = useRun(({ playing }) => playing);
  const item = (key && scene.byKey.get(key)) || (isPlaying ? undefined : selected);
  if (!item || isBusy || !(item.card.isCut || (!item.node && item.card.comment))) return null;
  const { title, detail, comment, way } = item.card;
  const box = toScreen(item, viewport);
  if (!overlaps(box, { x: 0, y: 0, ...canvas })) return null;
  const after = box.x + box.width + GAP + (way === 'stub' || item.closed ? AFTER_CARD * viewport.zoom : 0);
  const hasRoomAfter = !item.children[0]?.joined && after + WIDTH * 0.6 < canvas.width;
  const isLow = box.y > canvas.height * 0.6;
  const clearance = hasRoomAfter ? 0 : box.height + GAP;
  const left = hasRoomAfter ? after : Math.max(GAP, Math.min(box.x, canvas.width - WIDTH - GAP));
  const place = isLow
    ? { bottom: canvas.height - box.y - box.height + clearance }
    : { top: box.y + clearance };
  return (
    <div
      className="full-text"
      role="tooltip"
      style={{ left, maxWidth: Math.min(WIDTH, canvas.width - left - GAP), ...place }}
    >
      <strong>{title}</strong>
      {detail.split(/ · |, (?=\w+=)/).map((part, position) => part && <span key={position}>{part}</span>)}
      {comment && <em>{comment}</em>}
    </div>
  );
}
