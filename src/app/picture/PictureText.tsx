import type { ReactElement } from 'react';
import type { Rect } from '../session/scene/geometry.ts';

export interface TextLine {
  readonly text: string;
  readonly size: number;
  readonly weight: number;
  /** The height of the line. */
  readonly height: number;
  readonly opacity?: number;
}

/** The width of a line in the page's font. */
export type Measure = (line: TextLine) => number;

/** Control characters, halves of surrogate pairs and non-characters, most of which XML forbids. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]/gu;

export function printable(text: string): string {
  return text.replaceAll(/[\t\n\r]/g, ' ').replaceAll(UNPRINTABLE, '\uFFFD');
}

/** From the middle of a line down to its baseline, in ems. */
const BASELINE = 0.36;

interface PictureTextProps {
  lines: readonly TextLine[];
  within: Rect;
  /** Where the first line begins, from the top. Without it, the lines are centred vertically. */
  top?: number;
  centred?: boolean;
  measure: Measure;
}

/**
 * Lines that stay in their box in any font: each states its length, and the inner `svg` clips them
 * for viewers that ignore lengths.
 */
export function PictureText({ lines, within, top, centred, measure }: PictureTextProps): ReactElement {
  const { x, y, width, height } = within;
  const heightOf = (some: readonly TextLine[]): number => some.reduce((sum, line) => sum + line.height, 0);
  const start = top ?? (height - heightOf(lines)) / 2;
  return (
    <svg x={x} y={y} width={width} height={height} fill="currentColor">
      {lines.map((line, position) => {
        const text = printable(line.text);
        const length = Math.min(width, Math.round(measure({ ...line, text }) * 10) / 10);
        const middle = start + heightOf(lines.slice(0, position)) + line.height / 2;
        return (
          <text
            key={position}
            x={centred ? ((width - length) / 2).toFixed(1) : 0}
            y={(middle + line.size * BASELINE).toFixed(1)}
            fontSize={line.size}
            fontWeight={line.weight}
            opacity={line.opacity}
            textLength={length}
            lengthAdjust="spacingAndGlyphs"
            xmlSpace="preserve"
          >
            {text}
          </text>
        );
      })}
    </svg>
  );
}
