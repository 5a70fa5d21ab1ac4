import type { ReactElement } from 'react';
import { themeColour } from '../common/theme.ts';
import { type Mark, MarkFlag, statusNameOf } from '../session/run/marks.ts';
import { CARD, type Card } from '../session/scene/card.ts';
import { type Direction, type Rect, grow, inletOf, outletOf } from '../session/scene/geometry.ts';
import { type SceneNode, shifted } from '../session/scene/scene.ts';
import { textWidth } from '../session/scene/text-width.ts';
import { type Measure, PictureText, type TextLine } from './PictureText.tsx';

/** Corner radii at the left and the right, as in the canvas's stylesheet. */
const CORNERS: Partial<Record<Card['shape'], readonly [number, number]>> = {
  composite: [3, 3],
  decorator: [3, 14],
  condition: [24, 24],
  tree: [20, 20],
};
const PLAIN_CORNERS = [8, 8] as const;
const ICON_TO_TEXT = 22;
const TREE_TEXT = { before: 34, after: 10 } as const;

/** The icons that stand for the run's marks. */
export const SIGNS = ['running', 'succeeded', 'failed', 'halted'] as const;

function outline({ x, y, width, height }: Rect, shape: Card['shape']): string {
  const corners = CORNERS[shape] ?? PLAIN_CORNERS;
  const [left, right] = [Math.min(corners[0], height / 2), Math.min(corners[1], height / 2)];
  const arc = (radius: number, across: number, down: number): string =>
    `a${radius},${radius} 0 0 1 ${across * radius},${down * radius}`;
  const top = width - left - right;
  return [
    `M${x + left},${y}h${top}${arc(right, 1, 1)}v${height - 2 * right}${arc(right, -1, 1)}`,
    `h${-top}${arc(left, -1, -1)}v${2 * left - height}${arc(left, 1, -1)}z`,
  ].join('');
}

function linesOf({ lines, captionLines, detailLines, commentLines, shape }: Card): TextLine[] {
  const weight = shape === 'tree' || shape === 'composite' ? 600 : 500;
  const small = { weight: 400, size: CARD.detailSize, height: CARD.detailLine };
  return [
    ...captionLines.map((text) => ({ text, ...small, weight: 600, opacity: 0.78 })),
    ...lines.map((text) => ({ text, weight, size: CARD.titleSize, height: CARD.titleLine })),
    ...detailLines.map((text) => ({ text, ...small, opacity: 0.78 })),
    ...commentLines.map((text) => ({ text, ...small, opacity: 0.62 })),
  ];
}

function coloursOf({ node, dormant }: SceneNode, mark: Mark): Record<'line' | 'fill' | 'text', string> {
  const status = statusNameOf(mark);
  if (!node) return { line: themeColour('text'), fill: themeColour('text'), text: themeColour('panel') };
  return {
    line: themeColour(status),
    fill: themeColour(dormant ? 'canvas' : `${status}-fill`),
    text: themeColour(dormant ? 'muted' : 'text'),
  };
}

function tagOf({ node, parent, closed, card }: SceneNode, mark: Mark): string | undefined {
  if (node?.disabled) return 'disabled';
  if (node && !parent) return 'loose · not run';
  if (mark & MarkFlag.Halted) return 'halted';
  return closed && card.shape !== 'reference' ? 'folded' : undefined;
}

interface PictureCardProps {
  item: SceneNode;
  direction: Direction;
  mark: Mark;
  measure: Measure;
}

/** A child's order number, or a plain ring where there is no order. */
function Inlet({ item, direction, measure }: Omit<PictureCardProps, 'mark'>): ReactElement {
  const line = { text: String(item.order), size: 9.5, weight: 600, height: 15 };
  const height = item.order ? line.height : 8;
  const width = item.order ? Math.max(height, textWidth(line.text, line.size) + 4) : height;
  const { x, y } = inletOf(item, direction);
  const corner =
    direction === 'right' ? { x: x - width, y: y - height / 2 } : { x: x - width / 2, y: y - height };
  const box = { ...corner, width, height };
  return (
    <g color={themeColour('muted')}>
      <rect {...box} rx={height / 2} fill={themeColour('panel')} stroke={themeColour('wire')} />
      {item.order > 0 && <PictureText lines={[line]} within={box} centred measure={measure} />}
    </g>
  );
}

function Tag({ text, on, measure }: { text: string; on: Rect; measure: Measure }): ReactElement {
  const line = { text, size: 10.5, weight: 600, height: 12 };
  const box = { x: on.x + 16, y: on.y - 6, width: Math.ceil(measure(line)) + 8, height: line.height };
  return (
    <g color={themeColour('muted')}>
      <rect {...box} rx={4} fill={themeColour('canvas')} />
      <PictureText lines={[line]} within={box} centred measure={measure} />
    </g>
  );
}

export function PictureCard({ item, direction, mark, measure }: PictureCardProps): ReactElement {
  const { card, node } = item;
  const box: Rect = item;
  const colours = coloursOf(item, mark);
  const status = statusNameOf(mark);
  const sign = mark & MarkFlag.Halted ? 'halted' : status;
  const isEarlier = status !== 'idle' && !!(mark & MarkFlag.Carried);
  const { before, after } = node ? { before: CARD.beforeText, after: CARD.afterText } : TREE_TEXT;
  const text = { ...box, x: box.x + before, width: box.width - before - after };
  const shape = outline(grow(box, -1), card.shape);
  const middle = box.y + box.height / 2;
  const outlet = outletOf(box, direction);
  const tag = tagOf(item, mark);
  return (
    <g color={colours.text} data-status={node && status}>
      {card.shape === 'reference' && (
        <path
          d={outline(shifted(grow(box, -1), { x: 4, y: 4 }), card.shape)}
          stroke={colours.line}
          strokeWidth={2}
        />
      )}
      {isEarlier && <path d={shape} fill={themeColour('canvas')} />}
      <path
        d={shape}
        fill={colours.fill}
        stroke={colours.line}
        strokeWidth={2}
        strokeDasharray={item.dormant ? '5 4' : undefined}
        opacity={isEarlier ? 0.5 : undefined}
      />
      <use href={`#icon-${card.icon}`} x={text.x - ICON_TO_TEXT} y={middle - 8} />
      <PictureText lines={linesOf(card)} within={text} measure={measure} />
      {sign !== 'idle' && (
        <use
          href={`#icon-${sign}`}
          x={box.x + box.width - 23}
          y={middle - 8}
          color={sign === 'halted' ? colours.text : colours.line}
        />
      )}
      {tag && <Tag text={tag} on={box} measure={measure} />}
      {item.parent && !item.route && !item.joined && (
        <Inlet item={item} direction={direction} measure={measure} />
      )}
      {item.children[0] && !item.children[0].route && !item.children[0].joined && (
        <circle cx={outlet.x} cy={outlet.y} r={4} fill={themeColour('panel')} stroke={themeColour('wire')} />
      )}
    </g>
  );
}
