import { type ReactElement, useCallback } from 'react';
import { Surface } from '../common/Surface.tsx';
import { themeColour } from '../common/theme.ts';
import { MINIMAP } from '../session/camera.ts';
import type { ChangeMarks } from '../session/preview.ts';
import { type Painting, isOnScreen, screenRect } from './paint-scene.ts';
import '../compare/compare.css';

const SIGN = 11;
/** The strokes of each kind's icon, in a square of that size. */
const STROKES = {
  added: 'M2.5 5.5h6M5.5 2.5v6',
  removed: 'M2.5 5.5h6',
  moved: 'M3.5 4l2-2 2 2M3.5 7l2 2 2-2',
  changed: 'M3 8l5-5',
  inside: 'M2.5 5.5h1.5M4.75 5.5h1.5M7 5.5h1.5',
} as const;

/** However far away, a change has a sign large enough to read. Where signs would overlap, the first is drawn. */
function paintChanges(context: CanvasRenderingContext2D, painting: Painting, marks: ChangeMarks): void {
  const colours = new Map(
    Object.keys(STROKES).map((kind) => [kind, themeColour(kind === 'inside' ? 'text' : kind)]),
  );
  const signs = new Map<string, { x: number; y: number; kind: keyof typeof STROKES }>();
  for (const item of painting.scene.nodes) {
    const kind = marks.kinds.get(item.id)?.[0] ?? (item.closed && marks.holders.has(item.id) && 'inside');
    const rect = kind && screenRect(item, painting);
    if (!rect || !isOnScreen(rect, painting)) continue;
    context.fillStyle = colours.get(kind)!;
    context.fillRect(rect.x, rect.y, rect.width, rect.height);
    // In the minimap, signs would hide the tree.
    if (painting.width <= MINIMAP.width) continue;
    const [x, y] = [rect.x + rect.width, rect.y + (rect.height - SIGN) / 2];
    const cell = `${Math.round(x / SIGN)} ${Math.round(y / SIGN)}`;
    if (!signs.has(cell)) signs.set(cell, { x, y, kind });
  }
  context.strokeStyle = themeColour('panel');
  context.lineWidth = 1.5;
  for (const { x, y, kind } of signs.values()) {
    context.save();
    context.translate(Math.round(x), Math.round(y));
    context.fillStyle = colours.get(kind)!;
    context.fillRect(0, 0, SIGN, SIGN);
    context.stroke(new Path2D(STROKES[kind]));
    context.restore();
  }
}

export default function PaintedChanges({
  painting,
  marks,
}: {
  painting: Painting;
  marks: ChangeMarks;
}): ReactElement {
  const paint = useCallback(
    (context: CanvasRenderingContext2D) => paintChanges(context, painting, marks),
    [painting, marks],
  );
  return <Surface className="painted" width={painting.width} height={painting.height} paint={paint} />;
}
