import { type KeyboardEvent, type ReactElement, useEffect, useRef } from 'react';
import { retitle } from '../../model/edits/naming.ts';
import { useRenaming, useScene, useViewport } from '../common/hooks.ts';
import { toScreen } from '../session/camera.ts';
import { edit } from '../session/editor.ts';
import { revealItem, sceneItemOf } from '../session/navigation.ts';
import { startRenaming } from '../session/overlays.ts';
import type { SceneNode } from '../session/scene/scene.ts';
import { focusCanvas, isComposing } from '../ui/keys.ts';

const LEAST = { width: 160, height: 26 } as const;

function TitleInput({ item }: { item: SceneNode }): ReactElement {
  const { x, y, width, height } = toScreen(item, useViewport());
  const boxHeight = Math.max(height, LEAST.height);
  const input = useRef<HTMLInputElement>(null);
  const { id, card } = item;
  const name = card.name ?? card.title;
  useEffect(() => {
    revealItem(sceneItemOf(id));
    input.current?.focus({ preventScroll: true });
    input.current?.select();
  }, [id]);

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    if (isComposing(event.nativeEvent) || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    event.preventDefault();
    if (event.key === 'Escape') event.currentTarget.value = name;
    focusCanvas();
  }

  return (
    <input
      ref={input}
      className="input rename-box"
      aria-label="Name"
      defaultValue={name}
      spellCheck={false}
      style={{
        left: x,
        top: y + (height - boxHeight) / 2,
        width: Math.max(width, LEAST.width),
        height: boxHeight,
      }}
      onKeyDown={onKeyDown}
      onBlur={({ target: { value } }) => {
        startRenaming(undefined);
        if (value !== name) edit((project, dialect) => retitle(project, dialect, id, value));
      }}
    />
  );
}

/** Edits a node's or the tree's title in place. Leaving the box keeps the text; Escape drops it. */
export function RenameBox(): ReactElement | undefined {
  useScene();
  const renaming = useRenaming((state) => state.renaming);
  const item = renaming && sceneItemOf(renaming);
  return item && <TitleInput key={item.id} item={item} />;
}
