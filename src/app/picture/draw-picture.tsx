import interFont from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline';
import type { ReactElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { themeColour } from '../common/theme.ts';
import { type Mark, MarkFlag, statusNameOf } from '../session/run/marks.ts';
import { NOTE, noteLines } from '../session/scene/build-scene.ts';
import { type Direction, boundsOf, grow } from '../session/scene/geometry.ts';
import type { Scene, SceneNode, SceneNote } from '../session/scene/scene.ts';
import { wirePath } from '../session/scene/wires.ts';
import { Icon } from '../ui/Icon.tsx';
import { PictureCard, SIGNS } from './PictureCard.tsx';
import { type Measure, PictureText, printable } from './PictureText.tsx';

export interface Picture {
  /** A whole SVG file, which refers to nothing outside itself. */
  readonly svg: string;
  readonly width: number;
  readonly height: number;
}

const MARGIN = 24;
/** How many nodes are drawn without a pause. */
const SLICE = 100;
const END = '</svg>';
const FONT_FACE = `@font-face{font-family:Inter;font-weight:100 900;src:url(${interFont})}`;

function pageMeasure(): Measure {
  const context = document.createElement('canvas').getContext('2d')!;
  context.textRendering = 'geometricPrecision';
  return ({ text, size, weight }) => {
    context.font = `${weight} ${size}px ${themeColour('font')}`;
    return context.measureText(text).width;
  };
}

function PictureWire({
  to,
  direction,
  mark,
}: {
  to: SceneNode;
  direction: Direction;
  mark: Mark;
}): ReactElement {
  const status = statusNameOf(mark);
  const isIdle = status === 'idle';
  return (
    <path
      d={wirePath(to, direction, status === 'running')}
      stroke={themeColour(isIdle ? 'wire' : status)}
      strokeWidth={isIdle ? 1.5 : 2.25}
      strokeOpacity={!isIdle && mark & MarkFlag.Carried ? 0.45 : undefined}
      strokeDasharray={to.dormant ? '4 4' : undefined}
    />
  );
}

function PictureNote({ item, measure }: { item: SceneNote; measure: Measure }): ReactElement {
  const { x, y, width, height, note } = item;
  const lines = noteLines(note.text).map((text) => ({
    text,
    size: NOTE.fontSize,
    weight: 400,
    height: NOTE.line,
  }));
  return (
    <g color={themeColour('text')}>
      <rect x={x} y={y} width={width} height={height} rx={4} fill={themeColour('note')} />
      <PictureText lines={lines} within={grow(item, -NOTE.padding)} top={0} measure={measure} />
    </g>
  );
}

/** Within an `svg` element, so that they are written as SVG. */
function markupOf(elements: readonly ReactElement[]): string {
  return renderToStaticMarkup(<svg>{elements}</svg>).slice('<svg>'.length, -END.length);
}

/** The scene as the canvas shows it in the page's present `theme`, less the controls and the selection. */
export async function drawPicture(
  scene: Scene,
  theme: string,
  markOf: (item: SceneNode) => Mark,
  pause: () => Promise<void>,
): Promise<Picture> {
  const { nodes, notes, direction } = scene;
  const bounds = grow(boundsOf([...nodes, ...notes]), MARGIN);
  const [x, y] = [Math.floor(bounds.x), Math.floor(bounds.y)];
  const [width, height] = [Math.ceil(bounds.width), Math.ceil(bounds.height)];
  const icons = new Set([...SIGNS, ...nodes.map(({ card }) => card.icon)]);
  const measure = pageMeasure();
  let [wires, cards] = ['', ''];
  for (let start = 0; start < nodes.length; start += SLICE) {
    await pause();
    const slice = nodes.slice(start, start + SLICE);
    wires += markupOf(
      slice
        .filter(({ parent, joined }) => parent && !joined)
        .map((item) => <PictureWire key={item.key} to={item} direction={direction} mark={markOf(item)} />),
    );
    cards += markupOf(
      slice.map((item) => (
        <PictureCard key={item.key} item={item} direction={direction} mark={markOf(item)} measure={measure} />
      )),
    );
  }
  const frame = renderToStaticMarkup(
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={width}
      height={height}
      viewBox={`${x} ${y} ${width} ${height}`}
      data-theme={theme}
      fill="none"
      fontFamily={themeColour('font')}
      textRendering="geometricPrecision"
    >
      <title>{printable(scene.tree?.name ?? '')}</title>
      <defs>
        <style>{FONT_FACE}</style>
        {[...icons].map((name) => (
          <g key={name} id={`icon-${name}`}>
            <Icon name={name} size={16} />
          </g>
        ))}
      </defs>
      <rect x={x} y={y} width={width} height={height} fill={themeColour('canvas')} />
      {notes.map((item) => (
        <PictureNote key={item.note.id} item={item} measure={measure} />
      ))}
    </svg>,
  );
  return { svg: frame.slice(0, -END.length) + wires + cards + END, width, height };
}
