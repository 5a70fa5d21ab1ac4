import { type ReactElement, useCallback } from 'react';
import { memoByIdentity } from '../../model/memo.ts';
import { useCanvasSize, useScene, useViewport } from '../common/hooks.ts';
import { Surface } from '../common/Surface.tsx';
import { themeColour } from '../common/theme.ts';
import { useChangeMarks } from '../compare/marks.tsx';
import { type Viewport, toScreen } from '../session/camera.ts';
import type { ChangeMarks } from '../session/preview.ts';
import { type Rect, contains, grow, overlaps } from '../session/scene/geometry.ts';
import { rowOf } from '../session/scene/packing.ts';
import type { Scene, SceneNode } from '../session/scene/scene.ts';
import { textWidth, wrapText } from '../session/scene/text-width.ts';
import { isPaintedAt } from './paint-scene.ts';

/** Below this zoom, titles are too small to read. */
const MAP_ZOOM = 0.5;
const LABEL = { size: 12, height: 18, padding: 5, widest: 170, most: 40, apart: 8 } as const;
/** Only this many branches are considered, so that a frame costs the same for any tree. */
const MOST_TRIED = 300;

interface Branch {
  readonly item: SceneNode;
  readonly name: string;
  readonly count: number;
}

/** A plain "Sequence" says little, so it is named with its case or, failing that, its first leaf. */
function nameOfBranch({ card, node, children }: SceneNode): string {
  if (card.caption && !card.caption.isScore) return `${card.caption.text}: ${card.title}`;
  let leaf = children[0];
  while (leaf?.children[0]) leaf = leaf.children[0];
  return leaf && node && !node.label && !node.name && !card.name
    ? `${card.title}: ${leaf.card.title}`
    : card.title;
}

/** The branches nearest to the root, the larger first within each level. */
const topBranches = memoByIdentity(({ nodes }: Scene): Branch[] => {
  const counts = new Map<SceneNode, number>();
  for (const item of nodes.toReversed())
    if (item.parent) counts.set(item.parent, (counts.get(item.parent) ?? 0) + (counts.get(item) ?? 0) + 1);
  const found: Branch[] = [];
  for (let level = nodes.slice(0, 1); level.length > 0 && found.length < MOST_TRIED;) {
    const branches = level.map((first, at) => {
      const { last } = rowOf(first);
      // The fraction scatters branches of one size, so that those which get a name are spread over the tree.
      return {
        item: first,
        last,
        name: nameOfBranch(last),
        count: (counts.get(last) ?? 0) + ((at * 0.618) % 1),
      };
    });
    found.push(...branches.sort((one, other) => other.count - one.count).slice(0, MOST_TRIED - found.length));
    const below = branches.flatMap(({ last }) => last.children);
    level = below.filter((child) => child.closed || rowOf(child).last.children.length > 0);
    // Leaves would bury the branches' names, so they are named only in a tree that has nothing else.
    if (level.length === 0 && found.length <= 2) level = below;
  }
  return found;
});

function paintLabels(
  context: CanvasRenderingContext2D,
  scene: Scene,
  viewport: Viewport,
  canvas: Rect,
  marks: ChangeMarks | undefined,
): void {
  // No name covers a change, or the sign beside it.
  const changes = (marks ? scene.nodes : [])
    .filter(({ id, closed }) => marks!.kinds.has(id) || (closed && marks!.holders.has(id)))
    .map((item) => grow(toScreen(item, viewport), LABEL.apart));
  const taken: Rect[] = [];
  context.font = `600 ${LABEL.size}px ${themeColour('font')}`;
  context.textBaseline = 'middle';
  for (const { item, name } of topBranches(scene)) {
    const { x, y, height } = toScreen(item, viewport);
    if (!contains(canvas, { x, y, width: 0, height: 0 })) continue;
    const [text] = wrapText(name, LABEL.size, LABEL.widest, 1) as [string];
    const width = textWidth(text, LABEL.size) + 2 * LABEL.padding;
    const box = { x, y: y + (height - LABEL.height) / 2, width, height: LABEL.height };
    // The tree shows between the names.
    if (taken.some((other) => overlaps(grow(box, LABEL.apart), other))) continue;
    if (changes.some((change) => overlaps(box, change))) continue;
    context.beginPath();
    context.roundRect(box.x, box.y, box.width, box.height, 5);
    [context.fillStyle, context.strokeStyle] = [themeColour('panel'), themeColour('wire')];
    context.fill();
    context.stroke();
    context.fillStyle = themeColour('text');
    context.fillText(text, box.x + LABEL.padding, box.y + LABEL.height / 2 + 0.5);
    if (taken.push(box) === LABEL.most) return;
  }
}

/** When zoomed far out, labels the top branches at a readable size. */
export function MapLabels(): ReactElement | null {
  const [scene, viewport, { width, height }] = [useScene(), useViewport(), useCanvasSize()];
  const marks = useChangeMarks();
  const paint = useCallback(
    (context: CanvasRenderingContext2D) =>
      paintLabels(context, scene, viewport, { x: 0, y: 0, width, height }, marks),
    [scene, viewport, width, height, marks],
  );
  if (viewport.zoom >= MAP_ZOOM && !isPaintedAt(scene, viewport.zoom)) return null;
  return <Surface className="painted map-labels" width={width} height={height} paint={paint} />;
}
