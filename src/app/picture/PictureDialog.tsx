import { type ReactElement, useMemo, useState } from 'react';
import { IDLE } from '../../debugger/frame.ts';
import { dialectOf } from '../../dialects/loader.ts';
import { formatCount } from '../../model/limits.ts';
import { describeError } from '../../model/problem.ts';
import { useProject, useWatch } from '../common/hooks.ts';
import { useTheme } from '../common/theme.ts';
import { currentScene, sceneOptionsOf } from '../session/current-scene.ts';
import { editorStore } from '../session/editor.ts';
import { closeDialog } from '../session/overlays.ts';
import { markOf, watchStore } from '../session/run/marks.ts';
import { buildScene } from '../session/scene/build-scene.ts';
import { packBranch } from '../session/scene/pack.ts';
import { type Packing, ROOMY } from '../session/scene/packing.ts';
import type { Scene } from '../session/scene/scene.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { download } from '../ui/download.ts';
import { Icon } from '../ui/Icon.tsx';
import { drawPicture } from './draw-picture.tsx';
import { pngSize, toPng } from './png.ts';
import './picture.css';

/** Below this scale, the text of a PNG cannot be read. */
const READABLE_SCALE = 0.6;

/** The shape that a packed picture aims at. */
const PAGE = { width: 1200, height: 900 } as const;

/** The tree in view with none of its text cut, and without the folds that only made it fit the window. */
function pictureScene(expandAll: boolean): Scene {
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
  return sceneOf({ ...unpacked, places: packBranch(sceneOf(unpacked).nodes[0]!, PAGE).places });
}

/** Previews the tree in view as a picture, and downloads exactly what it previews. */
export function PictureDialog(): ReactElement {
  const project = useProject();
  const theme = useTheme();
  const hasRun = useWatch(({ watch }) => watch !== undefined);
  const [expandAll, setExpandAll] = useState(false);
  const [coloured, setColoured] = useState(false);
  const [isDrawing, setIsDrawing] = useState(false);
  const [failure, setFailure] = useState<string>();

  const scene = useMemo(() => pictureScene(expandAll), [expandAll]);
  const picture = useMemo(() => {
    const { watch } = watchStore.getState();
    return drawPicture(scene, theme, ({ key }) => (coloured ? markOf(watch, key) : IDLE));
  }, [scene, theme, coloured]);
  const png = pngSize(picture);
  const name = [project.name, scene.tree?.name].filter(Boolean).join('-');

  async function downloadPng(): Promise<void> {
    setIsDrawing(true);
    setFailure(undefined);
    try {
      download(`${name}.png`, await toPng(picture), 'image/png');
    } catch (error) {
      setFailure(`The browser could not draw the PNG, so use SVG. ${describeError(error)}`);
    }
    setIsDrawing(false);
  }

  return (
    <Dialog onClose={closeDialog} title="Export picture" width={760}>
      <img className="picture-preview" src={picture.url} alt="Preview" />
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
          PNG: {formatCount(png.width)} × {formatCount(png.height)} pixels
          {png.scale < READABLE_SCALE && '. At this size, only SVG keeps the text readable.'}
        </p>
        <button type="button" className="button" disabled={isDrawing} onClick={() => void downloadPng()}>
          <Icon name="download" />
          Download PNG
        </button>
        <button
          type="button"
          className="button primary"
          onClick={() => download(`${name}.svg`, picture.svg, 'image/svg+xml')}
        >
          <Icon name="download" />
          Download SVG
        </button>
      </div>
    </Dialog>
  );
}
