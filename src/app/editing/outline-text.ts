// Reading the shape of an indented outline, a Markdown list or a diagram drawn with `├─` or `|--`.
import { LIMITS, formatCount } from '../../model/limits.ts';
import { InputError } from '../../model/problem.ts';

export interface OutlineItem {
  readonly text: string;
  readonly children: OutlineItem[];
}

interface Line {
  readonly text: string;
  /** A line belongs to the nearest one above it whose indent is less. */
  readonly indent: number;
  readonly isMarked: boolean;
}

/** Blanks and a diagram's upright lines, less a `|` that begins a branch. */
const MARGIN = /^(?:[\s│┃]|\|(?![-─_]))*/;
const BRANCH = /^(?:[├└┣┗┠┖╰][-─━╴]*|[|`+\\][-─_]+)[┬>]?\s*/;
const BULLET =
  /^(?:[-*+](?:\s|$)|[•◦▪‣・①-⑳]|(?:[\d０-９]{1,5}[.)．）、]){1,6}(?![\d０-９])|(?:\d{1,5}\.){1,6}\d{1,5}\s)\s*/;
const CHECKBOX = /^(?:\[[ xX]\]|[☐☑])\s*/;
const HEADING = /^(#{1,6})\s+/;
/** A code fence or a rule. */
const DIVIDER = /^(?:```|~~~|[-=*_]{3,}$)/;
const EMPHASIS = /^(\*\*|`)([^*`]+)\1/;

const TAB_WIDTH = 4;
const DEEPEST_HEADING = 6;
/** No outline has such lines, and patterns take long over them. */
const LONGEST_LINE = 10_000;

function widthOf(margin: string): number {
  let width = 0;
  for (const character of margin) {
    if (character === '\t') width += TAB_WIDTH - (width % TAB_WIDTH);
    else width += character === '\u3000' ? 2 : 1;
  }
  return width;
}

function readLine(line: string): Line | undefined {
  const [margin] = MARGIN.exec(line)!;
  const rest = line.slice(margin.length).trimEnd();
  const bare = [HEADING, BRANCH, BULLET, CHECKBOX].reduce((text, mark) => text.replace(mark, ''), rest);
  if (bare === '' || DIVIDER.test(rest)) return undefined;
  const heading = HEADING.exec(rest)?.[1];
  const isMarked = !heading && bare !== rest;
  // A mark counts as part of a step, so that a list belongs to a plain line straight above it.
  const indent = heading ? heading.length - DEEPEST_HEADING - 1 : widthOf(margin) + (isMarked ? 0.5 : 0);
  return { text: bare.replace(EMPHASIS, '$2'), indent, isMarked };
}

/**
 * The top items. Undefined for markup, and for text with neither marks nor nesting, which is more likely prose.
 * Throws an `InputError` past the limits of size and nesting.
 */
export function readOutline(text: string): OutlineItem[] | undefined {
  if (text.length > LIMITS.fileBytes || text.trimStart().startsWith('<')) return undefined;
  const tops: OutlineItem[] = [];
  const open: { readonly indent: number; readonly item: OutlineItem }[] = [];
  let [count, hasShape] = [0, false];
  for (const [written] of text.matchAll(/[^\r\n]+/g)) {
    if (written.length > LONGEST_LINE) return undefined;
    const line = readLine(written);
    if (!line) continue;
    while (open.length > 0 && open.at(-1)!.indent >= line.indent) open.pop();
    if (++count > LIMITS.nodes)
      throw new InputError('too-large', `It passes the limit of ${formatCount(LIMITS.nodes)} nodes.`);
    if (open.length >= LIMITS.nesting)
      throw new InputError('too-large', `It nests deeper than the limit of ${LIMITS.nesting} levels.`);
    const item: OutlineItem = { text: line.text, children: [] };
    (open.at(-1)?.item.children ?? tops).push(item);
    hasShape ||= line.isMarked || open.length > 0;
    open.push({ indent: line.indent, item });
  }
  return hasShape ? tops : undefined;
}
