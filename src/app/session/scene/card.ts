import type { Dialect } from '../../../model/dialect.ts';
import { describeArguments } from '../../../model/mention.ts';
import { type NodeRole, type NodeSet, nameOf, titleOf } from '../../../model/node-type.ts';
import type { Project, Tree, TreeNode } from '../../../model/project.ts';
import { simulatedTaskOf } from '../../../model/tasks.ts';
import { behaviourIn, signatureOf, wayOf } from '../../../simulation/behaviours.ts';
import { textWidth, wrapText } from './text-width.ts';

/** What a box on the canvas says, and how large that makes it. */
export interface Card {
  readonly title: string;
  /** The title, broken to fit. */
  readonly lines: readonly string[];
  /** A smaller line below: the arguments, and the node's own name if a label hides it. */
  readonly detail: string;
  readonly shape: NodeRole | 'tree' | 'unknown';
  readonly icon: string;
  /** See `simulatedTaskOf`. */
  readonly task?: string;
  /** For a task: how it is simulated. */
  readonly way?: 'stub' | 'code' | 'world';
  readonly takesChildren: boolean;
  readonly width: number;
  readonly height: number;
}

/** In canvas pixels. The stylesheet draws cards to the same measures. */
export const CARD = {
  titleSize: 13,
  titleLine: 16,
  detailSize: 11,
  detailLine: 14,
  padding: 9,
  /** The breakpoint margin and the icon. */
  beforeText: 42,
  /** The status icon. */
  afterText: 28,
  stubSwitch: 72,
  widestText: 210,
  /** A detail may be this wide if that shows all of it, since its end is often a value. */
  widestWholeDetail: 270,
  /** Keeps the stub switch away from the middle of a card, where people click to select it. */
  narrowestTaskText: 68,
} as const;

function measured(face: Omit<Card, 'lines' | 'width' | 'height'>, chrome: number): Card {
  const lines = wrapText(face.title, CARD.titleSize, CARD.widestText, 3);
  const isWhole = textWidth(face.detail, CARD.detailSize) <= CARD.widestWholeDetail;
  const room = isWhole ? CARD.widestWholeDetail : CARD.widestText;
  const detail = wrapText(face.detail, CARD.detailSize, room, 1)[0]!;
  const text = Math.max(
    face.way === 'stub' ? CARD.narrowestTaskText : 0,
    textWidth(detail, CARD.detailSize),
    ...lines.map((line) => textWidth(line, CARD.titleSize)),
  );
  const height = 2 * CARD.padding + lines.length * CARD.titleLine + (detail ? CARD.detailLine - 4 : 0);
  return { ...face, lines, detail, width: Math.ceil((text + chrome) / 4) * 4, height };
}

function describeStandIn(project: Project, dialect: NodeSet, { name = '' }: TreeNode): string {
  const behaviour = behaviourIn(project, name);
  return behaviour.kind === 'actsLike'
    ? `acts like ${dialect.nodeTypes.get(behaviour.type)?.title ?? behaviour.type}`
    : 'not simulated';
}

export function nodeCard(node: TreeNode, dialect: Dialect, project: Project): Card {
  const type = dialect.nodeTypes.get(node.type);
  const task = simulatedTaskOf(project, dialect, node);
  const way = task ? wayOf(behaviourIn(project, task)) : undefined;
  const isCondition = task && signatureOf(project, task)?.kind === 'condition';
  const shape = isCondition ? 'condition' : (type?.role ?? 'unknown');
  const minor = new Set(
    node.ports && dialect.portsOf?.(project, node).flatMap((port) => (port.minor ? [port.name] : [])),
  );
  const stub = dialect.stubOf?.(project, node);
  const detail = [
    node.label && node.label !== nameOf(node, dialect) && nameOf(node, dialect),
    type?.custom && describeStandIn(project, dialect, node),
    type?.stub && !task && 'stub',
    stub && (project.behaviours.some((behaviour) => behaviour.task === stub) ? 'stubbed' : 'not simulated'),
    dialect.summaryOf?.(project, node) ?? describeArguments(node, type, minor),
  ]
    .filter(Boolean)
    .join(' · ');
  const face = {
    title: titleOf(node, dialect),
    detail,
    shape,
    icon: type?.icon ?? shape,
    task,
    way,
  } as const;
  const chrome = CARD.beforeText + CARD.afterText + (way === 'stub' ? CARD.stubSwitch : 0);
  return measured({ ...face, takesChildren: (type?.children.max ?? 0) > 0 }, chrome);
}

export function treeCard(tree: Tree, isEntry: boolean): Card {
  const icon = isEntry ? 'entry' : 'reference';
  return measured({ title: tree.name, detail: '', shape: 'tree', icon, takesChildren: true }, 46);
}
