import { type ReactElement, useEffect, useState } from 'react';
import { IDLE } from '../../debugger/frame.ts';
import { dialectOf } from '../../dialects/loader.ts';
import { formatCount } from '../../model/limits.ts';
import { describeError } from '../../model/problem.ts';
import { paintStatus, paintStructure } from '../canvas/paint-scene.ts';
import { useProject, useWatch } from '../common/hooks.ts';
import { Surface } from '../common/Surface.tsx';
import { useTheme } from '../common/theme.ts';
import { currentScene, sceneOptionsOf } from '../session/current-scene.ts';
import { editorStore } from '../session/editor.ts';
import { closeDialog } from '../session/overlays.ts';
import { type Mark, markOf, watchStore } from '../session/run/marks.ts';
import { buildScene } from '../session/scene/build-scene.ts';
import { packBranch, zoomToFit } from '../session/scene/pack.ts';
import { type Packing, ROOMY } from '../session/scene/packing.ts';
import type { Scene, SceneNode } from '../session/scene/scene.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { download } from '../ui/download.ts';
import { Icon } from '../ui/Icon.tsx';
import { nextTask } from '../ui/next-task.ts';
import { type Picture, drawPicture } from './draw-picture.tsx';
import { pngSize, toPng, urlOf } from './png.ts';
import './picture.css';

/** Below this scale, the text of a PNG cannot be read. */
const READABLE_SCALE = 0.6;

/** The shape that a packed picture aims at. */
const PAGE = { width: 1200, height: 900 } as const;

/** A browser lays out an SVG image without a pause, so more nodes than this, too small to read anyway, are previewed as boxes. */
const MOST_PREVIEWED = 200;
const SKETCH = { width: 700, height: 380 } as const;

/** The tree in view with none of its text cut, and without the folds that only made it fit the window. */
async function pictureScene(expandAll: boolean, pause: () => Promise<void>): Promise<Scene> {
  const state = editorStore.getState();
  const { project } = state.document;
  const sceneOf = (packing: Packing): Scene =>
    buildScene(project, state.view.tree, dialectOf(project), {
      ...sceneOptionsOf(state),
      expandAll,
      isWhole: true,
      packing,
    });
  if (!currentScene().isPacked) return sceneOf(ROOMY);
  const unpacked = { ...ROOMY, size: 'whole' } as const;
  const { nodes } = sceneOf(unpacked);
  await pause();
  const { places } = packBranch(nodes[0]!, PAGE);
  await pause();
  return sceneOf({ ...unpacked, places });
}

interface Drawing {
  /** What it was drawn for. */
  readonly choices: string;
  readonly scene: Scene;
  readonly picture: Picture;
  readonly markOfItem: (item: SceneNode) => Mark;
}

function Preview({ scene, picture, markOfItem }: Drawing): ReactElement {
  if (scene.nodes.length <= MOST_PREVIEWED)
    return <img className="picture-preview" src={urlOf(picture.svg)} alt="Preview" />;
  const { x, y, ...size } = scene.bounds;
  const zoom = zoomToFit(size, SKETCH);
  const painting = {
    scene,
    viewport: { x: -x * zoom, y: -y * zoom, zoom },
    width: size.width * zoom,
    height: size.height * zoom,
  };
  const paint = (context: CanvasRenderingContext2D): void => {
    paintStructure(context, painting);
    paintStatus(context, painting, { markOf: markOfItem, selected: new Set(), breakpoints: new Set() });
  };
  return (
    <div className="picture-preview" role="img" aria-label="Preview">
      <Surface width={painting.width} height={painting.height} paint={paint} />
    </div>
  );
}

/** Previews the tree in view as a picture, and downloads it. */
export function PictureDialog(): ReactElement {
  const project = useProject();
  const theme = useTheme();
  const hasRun = useWatch(({ watch }) => watch !== undefined);
  const [expandAll, setExpandAll] = useState(false);
  const [coloured, setColoured] = useState(false);
  const [isDrawing, setIsDrawing] = useState(false);
  const [failure, setFailure] = useState<string>();
  const [drawing, setDrawing] = useState<Drawing>();

  const choices = [expandAll, coloured, theme].join();
  useEffect(() => {
    const replaced = new AbortController();
    const pause = (): Promise<void> => nextTask().then(() => replaced.signal.throwIfAborted());
    const { watch } = watchStore.getState();
    const markOfItem = ({ key }: SceneNode): Mark => (coloured ? markOf(watch, key) : IDLE);
    async function draw(): Promise<void> {
      await pause();
      const scene = await pictureScene(expandAll, pause);
      setDrawing({ choices, scene, markOfItem, picture: await drawPicture(scene, theme, markOfItem, pause) });
    }
    draw().catch((error: unknown) => replaced.signal.aborted || setFailure(describeError(error)));
    return () => replaced.abort();
  }, [choices, expandAll, coloured, theme]);
  const picture = drawing?.choices === choices ? drawing.picture : undefined;
  const png = picture && pngSize(picture);
  const name = [project.name, drawing?.scene.tree?.name].filter(Boolean).join('-');

  async function downloadPng(): Promise<void> {
    setIsDrawing(true);
    setFailure(undefined);
    try {
      download(`${name}.png`, await toPng(picture!), 'image/png');
    } catch (error) {
      setFailure(`The browser could not draw the PNG, so use SVG. ${describeError(error)}`);
    }
    setIsDrawing(false);
  }

  return (
    <Dialog onClose={closeDialog} title="Export picture" width={760}>
      {drawing ? <Preview {...drawing} /> : <div className="picture-preview" />}
      <div className="picture-options">
        <label>
          <input
            type="checkbox"
            checked={expandAll}
            onChange={({ target }) => setExpandAll(target.checked)}
          />
          Expand subtrees
        </label>
        {hasRun && (
          <label>
            <input
              type="checkbox"
              checked={coloured}
              onChange={({ target }) => setColoured(target.checked)}
            />
            Colours of the run
          </label>
        )}
      </div>
      {failure && (
        <p className="field-error" role="alert">
          {failure}
        </p>
      )}
      <div className="dialog-actions">
        <p className="picture-size">
          {png ? `PNG: ${formatCount(png.width)} × ${formatCount(png.height)} pixels` : 'Drawing…'}
          {png && png.scale < READABLE_SCALE && '. At this size, only SVG keeps the text readable.'}
        </p>
        <button
          type="button"
          className="button"
          disabled={!picture || isDrawing}
          onClick={() => void downloadPng()}
        >
          <Icon name="download" />
          Download PNG
        </button>
        <button
          type="button"
          className="button primary"
          disabled={!picture}
          onClick={() => download(`${name}.svg`, picture!.svg, 'image/svg+xml')}
        >
          <Icon name="download" />
          Download SVG
        </button>
      </div>
    </Dialog>
  );
}
