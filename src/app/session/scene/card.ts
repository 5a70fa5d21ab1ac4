import type { Dialect } from '../../../model/dialect.ts';
import { treeNamed } from '../../../model/lookup.ts';
import { describeArguments, describeCall, isUnnamedStatement } from '../../../model/mention.ts';
import { type NodeRole, type NodeSet, type StandIn, nameOf, titleOf } from '../../../model/node-type.ts';
import type { Project, Tree, TreeNode } from '../../../model/project.ts';
import { standInOf } from '../../../model/stand-ins.ts';
import { simulatedTaskOf } from '../../../model/tasks.ts';
import { behaviourIn, signatureOf, wayOf } from '../../../simulation/behaviours.ts';
import { textWidth, wrapText } from './text-width.ts';

/**
 * How much room cards take. A `roomy` one has a line each for its title, values and comment. A `compact` one is a
 * single row, and a `dense` one leaves long values out of that. A `whole` one is roomy and cuts no text.
 */
export type CardSize = 'roomy' | 'compact' | 'dense' | 'whole';

/** What a parent says of its child: its case, its score or its role. */
export interface Caption {
  readonly text: string;
  /** It is followed by room for the score at the cursor. */
  readonly isScore: boolean;
}

/** What a node has to say, uncut. */
export interface CardText {
  readonly title: string;
  /** What renaming starts from, where the title has more than that. */
  readonly name?: string;
  readonly caption?: Caption;
  /** The arguments, and the node's own name if a label hides it. */
  readonly detail: string;
  readonly comment: string;
  readonly shape: NodeRole | 'tree' | 'unknown';
  readonly icon: string;
  /** See `simulatedTaskOf`. */
  readonly task?: string;
  /** For a task: how it is simulated. */
  readonly way?: 'stub' | 'code' | 'world';
  readonly takesChildren: boolean;
}

/** What a box on the canvas shows of its text, and how large that makes it. */
export interface Card extends CardText {
  readonly lines: readonly string[];
  readonly captionLines: readonly string[];
  readonly detailLines: readonly string[];
  readonly commentLines: readonly string[];
  readonly isCut: boolean;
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
  /** The status mark. */
  afterText: 26,
  widestText: 210,
  /** A detail may be this wide if that shows all of it, since its end is often a value. */
  widestWholeDetail: 270,
  /** The room for a score's value. */
  score: 40,
} as const;

/** The same for a card of one row. */
export const ROW = {
  height: 22,
  titleSize: 12.5,
  /** The breakpoint margin, the icon and the status mark. */
  chrome: 49,
  /** A stub's setting, or the sign of a comment. */
  sign: 15,
  beforeDetail: 6,
  widestTitle: { compact: 300, dense: 240 },
  widestDetail: { compact: 170, dense: 64 },
  widestCaption: { compact: 170, dense: 100 },
} as const;

const BOLD = 1.02;

function linesOf(text: string, fontSize: number, width: number, mostLines: number): string[] {
  return text ? wrapText(text, fontSize, width, mostLines) : [];
}

const isCutFrom = (text: string, lines: readonly string[]): boolean =>
  text !== '' && (lines.length === 0 || (lines.at(-1)!.endsWith('…') && !text.endsWith('…')));

function captionWidth({ caption }: CardText, lines: readonly string[]): number {
  const widths = lines.map((line) => textWidth(line, CARD.detailSize) * BOLD);
  return Math.ceil(Math.max(0, ...widths)) + (caption?.isScore ? CARD.score : 0);
}

function roomyCard(text: CardText, isWhole: boolean): Card {
  const most = (count: number): number => (isWhole ? Infinity : count);
  const lines = wrapText(text.title, CARD.titleSize, CARD.widestText, most(3));
  const fits = isWhole || textWidth(text.detail, CARD.detailSize) <= CARD.widestWholeDetail;
  const detailLines = linesOf(
    text.detail,
    CARD.detailSize,
    fits ? CARD.widestWholeDetail : CARD.widestText,
    most(1),
  );
  const commentLines = linesOf(text.comment, CARD.detailSize, CARD.widestText, most(1));
  const caption = text.caption?.text ?? '';
  const captionLines = linesOf(caption, CARD.detailSize, CARD.widestText, most(1));
  const small = [...detailLines, ...commentLines];
  const widest = Math.max(
    captionWidth(text, captionLines),
    ...small.map((line) => textWidth(line, CARD.detailSize)),
    ...lines.map((line) => textWidth(line, CARD.titleSize)),
  );
  const chrome = text.shape === 'tree' ? 46 : CARD.beforeText + CARD.afterText;
  return {
    ...text,
    lines,
    captionLines,
    detailLines,
    commentLines,
    isCut:
      isCutFrom(caption, captionLines) ||
      isCutFrom(text.title, lines) ||
      isCutFrom(text.detail, detailLines) ||
      isCutFrom(text.comment, commentLines),
    width: Math.ceil((widest + chrome) / 4) * 4,
    height:
      2 * CARD.padding +
      lines.length * CARD.titleLine +
      Math.max(0, (captionLines.length + small.length) * CARD.detailLine - 4),
  };
}

function rowCard(text: CardText, size: 'compact' | 'dense'): Card {
  const lines = wrapText(text.title, ROW.titleSize, ROW.widestTitle[size], 1);
  const room = ROW.widestDetail[size];
  const isShown = size === 'compact' || textWidth(text.detail, CARD.detailSize) <= room;
  const detailLines = isShown ? linesOf(text.detail, CARD.detailSize, room, 1) : [];
  const detail = detailLines[0] ? ROW.beforeDetail + textWidth(detailLines[0], CARD.detailSize) : 0;
  const caption = text.caption?.text ?? '';
  const captionLines = linesOf(caption, CARD.detailSize, ROW.widestCaption[size], 1);
  const lead = caption ? captionWidth(text, captionLines) + ROW.beforeDetail : 0;
  const signs = Number(text.way === 'stub' || text.way === 'code') + Number(text.comment !== '');
  return {
    ...text,
    lines,
    detailLines,
    captionLines,
    commentLines: [],
    isCut:
      isCutFrom(caption, captionLines) ||
      isCutFrom(text.title, lines) ||
      isCutFrom(text.detail, detailLines) ||
      text.comment !== '',
    width:
      lead + Math.ceil(textWidth(lines[0]!, ROW.titleSize) * BOLD) + detail + signs * ROW.sign + ROW.chrome,
    height: ROW.height,
  };
}

export function cardOf(text: CardText, size: CardSize = 'roomy'): Card {
  return size === 'compact' || size === 'dense' ? rowCard(text, size) : roomyCard(text, size === 'whole');
}

/** Empty for a stand-in that the card shows as a task, with its own switch. */
function describeStandIn(project: Project, dialect: NodeSet, { task, needs }: StandIn): string {
  if (!needs) return task ? '' : 'stub';
  const behaviour = project.behaviours.find((other) => other.task === task);
  if (behaviour?.kind === 'actsLike')
    return `acts like ${dialect.nodeTypes.get(behaviour.type)?.title ?? behaviour.type}`;
  return behaviour && needs === 'stub' ? 'stubbed' : 'not simulated';
}

const lettersOf = (text: string): string => text.toLowerCase().replaceAll(/[\s_-]/g, '');

/** `remark` is what the node's script says above it. */
export function nodeText(node: TreeNode, dialect: Dialect, project: Project, remark?: string): CardText {
  const type = dialect.nodeTypes.get(node.type);
  const task = simulatedTaskOf(project, dialect, node);
  const way = task ? wayOf(behaviourIn(project, task, node.id)) : undefined;
  const isCondition = task && signatureOf(project, task)?.kind === 'condition';
  const shape = isCondition ? 'condition' : (type?.role ?? 'unknown');
  const minor = new Set(
    node.ports && dialect.portsOf?.(project, node).flatMap((port) => (port.minor ? [port.name] : [])),
  );
  const standIn = standInOf(project, dialect, node);
  const target = type?.role === 'reference' && node.args.length > 0 && treeNamed(project, node.name);
  const values = target
    ? describeCall(node, target)
    : (type?.summaryOf?.(project, dialect, node) ?? describeArguments(node, type, minor));
  // Such a node is nothing but its expression, and its icon says which kind it is.
  const isStatement = values !== '' && isUnnamedStatement(node, type);
  const name = nameOf(node, dialect);
  const phrase = values && (target ? `${name}(${values})` : type?.phrase && `${name} ${values}`);
  const hiddenName = node.label && !isStatement && !lettersOf(node.label).includes(lettersOf(name)) && name;
  const detail = [
    // A task's arguments mean little without its name, while the icon says what a built-in node is.
    ...(phrase ? [node.label && phrase] : task ? [hiddenName, values] : [!isStatement && values, hiddenName]),
    standIn && describeStandIn(project, dialect, standIn),
  ]
    .filter(Boolean)
    .join(' · ');
  return {
    title: isStatement ? values : node.label || phrase || name,
    name: phrase ? titleOf(node, dialect) : undefined,
    detail,
    comment: [remark, node.comment].filter(Boolean).join('\n'),
    shape,
    icon: type?.icon ?? shape,
    task,
    way,
    takesChildren: (type?.children.max ?? 0) > 0,
  };
}

export function treeText(tree: Tree, isEntry: boolean, comment = ''): CardText {
  const icon = isEntry ? 'entry' : 'reference';
  const { name, parameters } = tree;
  const title = parameters ? `${name}(${parameters.map((one) => one.name).join(', ')})` : name;
  return { title, name, detail: '', comment, shape: 'tree', icon, takesChildren: true };
}
