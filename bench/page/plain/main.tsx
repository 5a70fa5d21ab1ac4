// React Flow as its guide uses it: stock nodes and edges, all mounted, and a new array of nodes for a change.
// The address gives `nodes`, `width` and `height`. Layout and statuses are Tickwood's, worked out beforehand.
import { type Edge, type Node, Position, ReactFlow } from '@xyflow/react';
import '@xyflow/react/dist/style.css';
import { type ReactElement, useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { buildScene } from '../../../src/app/session/scene/build-scene.ts';
import { SimulatedRun } from '../../../src/debugger/simulated-run.ts';
import { core } from '../../../src/dialects/core/dialect.ts';
import { openFiles } from '../../../src/files/open.ts';
import { projectText } from '../project.ts';

const CLASSES = ['idle', 'running', 'succeeded', 'failed'];
const setting = (name: string): number => Number(new URLSearchParams(location.search).get(name));

const file = { name: 'bench.tickwood.json', text: projectText(setting('nodes')) };
const { project } = openFiles([file], [core]).document;
// In reading order, as a frame's statuses are. The first box is the tree's name.
const items = buildScene(project, project.trees[0]!.id, core).nodes.slice(1);

const run = new SimulatedRun(project, core);
/** The run repeats itself after two ticks. */
const STATUSES = [1, 2].map((tick) => {
  run.extend(project);
  return run.recording.frameAt(run.recording.endOf(tick)).statuses;
});

const NODES = items.map(({ key, x, y, width, height, card }): Node => ({
  id: key,
  position: { x, y },
  width,
  height,
  sourcePosition: Position.Right,
  targetPosition: Position.Left,
  data: { label: card.title },
}));
const EDGES = items.slice(1).map(({ key, parent }): Edge => ({ id: key, source: parent!.key, target: key }));

/** Nodes whose status is the same keep their identity, so React Flow does not draw them again. */
function recoloured(nodes: Node[], tick: number): Node[] {
  return nodes.map((node, index) => {
    const className = CLASSES[STATUSES[tick % STATUSES.length]![index]!];
    return className === node.className ? node : { ...node, className };
  });
}

function PlainFlow(): ReactElement {
  const [nodes, setNodes] = useState(NODES);
  const [tick, setTick] = useState(0);
  const [playing, setPlaying] = useState(false);
  useEffect(() => {
    const onKeyDown = ({ key }: KeyboardEvent): void => setPlaying((was) => (key === 'F8' ? !was : was));
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  useEffect(() => {
    if (!playing) return undefined;
    const request = requestAnimationFrame(() =>
      // Left to itself, React may put the work off to a later frame.
      flushSync(() => {
        setNodes((before) => recoloured(before, tick));
        setTick(tick + 1);
      }),
    );
    return () => cancelAnimationFrame(request);
  }, [playing, tick]);
  return (
    <>
      <p data-tick={tick}>Tick {tick}. F8 plays and pauses.</p>
      <div style={{ width: setting('width'), height: setting('height') }}>
        <ReactFlow nodes={nodes} edges={EDGES} minZoom={0.0002} fitView />
      </div>
    </>
  );
}

createRoot(document.getElementById('root')!).render(<PlainFlow />);
