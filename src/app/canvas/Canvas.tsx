import '@xyflow/react/dist/base.css';
import { type ReactElement, useLayoutEffect, useRef } from 'react';
import type { Id } from '../../model/project.ts';
import { CommandMenu } from '../common/CommandMenu.tsx';
import { useEditor, useOpenProject, useScene } from '../common/hooks.ts';
import { selectionMenu } from '../editing/menus.ts';
import { resizeCamera } from '../session/camera.ts';
import { currentScene } from '../session/current-scene.ts';
import { editorStore } from '../session/editor.ts';
import { fitIfUnseen, focusedItem, refit } from '../session/navigation.ts';
import { focusCanvas } from '../ui/keys.ts';
import { CanvasControls } from './CanvasControls.tsx';
import { DragOverlay } from './DragOverlay.tsx';
import { FlowView } from './FlowView.tsx';
import { FullText, hover } from './FullText.tsx';
import { MapLabels } from './MapLabels.tsx';
import { Minimap } from './Minimap.tsx';
import { NodePicker } from './NodePicker.tsx';
import { onDoubleClick, onPointerDown, onPointerMove } from './pointer.ts';
import { RenameBox } from './RenameBox.tsx';
import './canvas.css';
import './card.css';
import './handles.css';
import './branch-chip.css';
import './row.css';

function EmptyHint(): ReactElement | null {
  if (useScene().nodes.length > 1) return null;
  return (
    <p className="canvas-hint">
      Drag a node from the palette, or press Tab to add one.
      <br />
      Or drop your tree files to open them.
    </p>
  );
}

/** Tells a screen reader where the arrow keys have gone. */
function SelectionAnnouncer(): ReactElement {
  const item = useEditor(focusedItem);
  const order = item?.order ? `child ${item.order} of ${item.parent?.card.title}` : '';
  return (
    <span className="visually-hidden" aria-live="polite">
      {item && [item.card.title, item.card.detail, item.card.caption?.text, order].filter(Boolean).join(', ')}
    </span>
  );
}

export function Canvas(): ReactElement {
  const element = useRef<HTMLDivElement>(null);
  const tree = useEditor(({ view }) => view.tree);
  const isPacked = useEditor((state) => currentScene(state).isPacked);
  const { key: opening } = useOpenProject();
  /** Panels settle after a project opens, so the trees that were fitted since the user last did anything follow the canvas's size. */
  const settling = useRef(new Set<Id>());
  useLayoutEffect(() => {
    const canvas = element.current!;
    const observer = new ResizeObserver(() => {
      const scene = currentScene();
      resizeCamera(canvas.clientWidth, canvas.clientHeight, scene.bounds, scene.isPacked);
      refit(settling.current);
      if (fitIfUnseen()) settling.current.add(editorStore.getState().view.tree);
    });
    observer.observe(canvas);
    const listeners = new AbortController();
    for (const type of ['pointerdown', 'keydown', 'wheel'])
      addEventListener(type, () => settling.current.clear(), { capture: true, signal: listeners.signal });
    return () => {
      observer.disconnect();
      listeners.abort();
    };
  }, []);
  useLayoutEffect(() => {
    if (fitIfUnseen()) settling.current.add(tree);
  }, [tree, opening]);
  useLayoutEffect(focusCanvas, [opening]);
  return (
    <CommandMenu sections={selectionMenu}>
      <div
        ref={element}
        className={isPacked ? 'canvas packed' : 'canvas'}
        role="application"
        aria-label="Tree canvas"
        tabIndex={0}
        onPointerDownCapture={onPointerDown}
        onDoubleClick={onDoubleClick}
        onPointerMove={onPointerMove}
        onPointerLeave={() => hover(undefined)}
      >
        <FlowView />
        <EmptyHint />
        <MapLabels />
        <FullText />
        <DragOverlay />
        <CanvasControls />
        <Minimap />
        <RenameBox />
        <NodePicker />
        <SelectionAnnouncer />
      </div>
    </CommandMenu>
  );
}
