import { Background, ReactFlow } from '@xyflow/react';
import { type ReactElement, useMemo } from 'react';
import { nodesOf } from '../../model/lookup.ts';
import { useCanvasSize, useScene, useViewport } from '../common/hooks.ts';
import { ZOOM, setViewport, visibleRect } from '../session/camera.ts';
import type { Rect } from '../session/scene/geometry.ts';
import { SMALL_TREE } from '../session/scene/scene.ts';
import { useDrag } from './drag.ts';
import { NO_ELEMENTS, flowElements } from './flow-elements.ts';
import { NodeCard } from './NodeCard.tsx';
import { Notes } from './Notes.tsx';
import { PAINT_ZOOM, isPaintedAt } from './paint-scene.ts';
import { PaintedScene } from './PaintedScene.tsx';
import { onPaneClick } from './pointer.ts';
import { useStaggered } from './staggered.ts';
import { Wire } from './Wire.tsx';

const NODE_TYPES = { card: NodeCard };
const EDGE_TYPES = { wire: Wire };
const PAN_BUTTONS = [0, 1];

/** The mounted window moves in steps of this size, so most frames of a pan change no elements. */
const WINDOW_STEP = 200;

function steppedWindow({ x, y, width, height }: Rect): Rect {
  const down = (value: number): number => (Math.floor(value / WINDOW_STEP) - 0.5) * WINDOW_STEP;
  const up = (value: number): number => (Math.ceil(value / WINDOW_STEP) + 2) * WINDOW_STEP;
  return { x: down(x), y: down(y), width: up(width), height: up(height) };
}

/** Draws the scene. React Flow pans and zooms; every other gesture is worked out on the scene itself. */
export function FlowView(): ReactElement {
  const scene = useScene();
  const viewport = useViewport();
  const canvasWidth = useCanvasSize((state) => state.width);
  const canvasHeight = useCanvasSize((state) => state.height);
  const moving = useDrag(({ drag }) => drag?.moving);
  const isLarge = scene.nodes.length > SMALL_TREE;
  const isPainted = isPaintedAt(scene, viewport.zoom);

  const { x, y, width, height } = steppedWindow(visibleRect(viewport));
  const elements = useMemo(
    () =>
      isPainted ? NO_ELEMENTS : flowElements(scene, isLarge ? { x, y, width, height } : undefined, moving),
    [scene, isLarge, isPainted, moving, x, y, width, height],
  );
  // An edit to a large tree is slow even if most of it is folded, so its cards are mounted later.
  const isLight = !scene.tree || nodesOf(scene.tree).size <= SMALL_TREE;
  const { nodes, edges } = useStaggered(elements, isLight || isPainted || !!moving);
  const painting = useMemo(
    () => ({ scene, viewport, width: canvasWidth, height: canvasHeight, moving }),
    [scene, viewport, canvasWidth, canvasHeight, moving],
  );

  return (
    <ReactFlow
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      viewport={viewport}
      onViewportChange={setViewport}
      onPaneClick={onPaneClick}
      minZoom={ZOOM.min}
      maxZoom={ZOOM.max}
      onlyRenderVisibleElements={isLarge}
      panOnDrag={PAN_BUTTONS}
      panOnScroll
      panOnScrollSpeed={1}
      zoomOnDoubleClick={false}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      elementsSelectable={false}
      connectOnClick={false}
      disableKeyboardA11y
      deleteKeyCode={null}
      selectionKeyCode={null}
      multiSelectionKeyCode={null}
      panActivationKeyCode={null}
    >
      {viewport.zoom >= PAINT_ZOOM.roomy && <Background gap={24} color="var(--grid)" size={1.5} />}
      <Notes notes={scene.notes} />
      {isPainted && <PaintedScene painting={painting} />}
    </ReactFlow>
  );
}
