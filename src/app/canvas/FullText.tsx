import type { ReactElement } from 'react';
import { create, useStore } from 'zustand';
import type { InstanceKey } from '../../engine/outline.ts';
import { useCanvasSize, useEditor, useRenaming, useRun, useScene, useViewport } from '../common/hooks.ts';
import { pickerStore } from '../editing/picker.ts';
import { toScreen } from '../session/camera.ts';
import { focusedItem } from '../session/navigation.ts';
import { overlaps } from '../session/scene/geometry.ts';
import { useDrag } from './drag.ts';
import { placeFullText } from './place-full-text.ts';

export const useHovered = create<{ key?: InstanceKey }>(() => ({}));

export function hover(key: InstanceKey | undefined): void {
  if (key !== useHovered.getState().key) useHovered.setState({ key });
}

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
  if (!overlaps(toScreen(item, viewport), { x: 0, y: 0, ...canvas })) return null;
  const { title, caption, detail, comment } = item.card;
  const parts = [caption?.text ?? '', ...detail.split(/ · |, (?=\w+=)/)].filter(Boolean);
  const lines = [title, ...parts, ...(comment ? comment.split('\n') : [])];
  const place = placeFullText({ scene, viewport, canvas }, item, lines, item.key !== key);
  return (
    <div className="full-text" role="tooltip" style={place}>
      <strong>{title}</strong>
      {parts.map((part, position) => (
        <span key={position}>{part}</span>
      ))}
      {comment && <em>{comment}</em>}
    </div>
  );
}
