import { type PointerEvent, type ReactElement, useMemo } from 'react';
import { usePreferences, useScene, useViewport } from '../common/hooks.ts';
import { MINIMAP, canvasSizeStore, centreOn, toCanvas, toScreen, visibleRect } from '../session/camera.ts';
import { MARGINS } from '../session/scene/fit-tree.ts';
import { contains } from '../session/scene/geometry.ts';
import { PaintedScene } from './PaintedScene.tsx';

const MARGIN = 6;
const SMALLEST_WINDOW = 4;
/** On a narrower canvas, the minimap would cover the controls, so it stands above them. */
const NARROW = 600;

/** The whole tree in small, shown while part of it is off screen. Click or drag in it to go there. */
export function Minimap(): ReactElement | null {
  const scene = useScene();
  const view = visibleRect(useViewport());
  const wanted = usePreferences((state) => state.minimap);
  const painting = useMemo(() => {
    const { x, y, width, height } = scene.bounds;
    const zoom = Math.min((MINIMAP.width - 2 * MARGIN) / width, (MINIMAP.height - 2 * MARGIN) / height, 0.15);
    const viewport = {
      x: MINIMAP.width / 2 - (x + width / 2) * zoom,
      y: MINIMAP.height / 2 - (y + height / 2) * zoom,
      zoom,
    };
    return { scene, viewport, width: MINIMAP.width, height: MINIMAP.height };
  }, [scene]);
  if (!wanted || view.width === 0 || contains(view, scene.bounds)) return null;

  function goThere({ buttons, clientX, clientY, currentTarget, pointerId }: PointerEvent): void {
    if (buttons !== 1) return;
    currentTarget.setPointerCapture(pointerId);
    const { left, top } = currentTarget.getBoundingClientRect();
    centreOn(toCanvas({ x: clientX - left, y: clientY - top }, painting.viewport));
  }

  const { x, y, width, height } = toScreen(view, painting.viewport);
  return (
    <div
      className="canvas-overlay floating minimap"
      role="img"
      aria-label="Minimap"
      style={
        canvasSizeStore.getState().width < NARROW ? { ...MINIMAP, bottom: MARGINS.packed.bottom } : MINIMAP
      }
      onPointerDown={goThere}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && goThere(event)}
    >
      <PaintedScene painting={painting} />
      <div
        className="minimap-window"
        style={{
          left: x,
          top: y,
          width: Math.max(width, SMALLEST_WINDOW),
          height: Math.max(height, SMALLEST_WINDOW),
        }}
      />
    </div>
  );
}
