import type { Base } from '../../../model/dialect.ts';
import type { Tree } from '../../../model/project.ts';
import { indentLines } from './indentation.ts';
import { type Item, itemsOf, oldRemark, readsAsBefore } from './items.ts';
import { lineTexts } from './line-text.ts';
import { type Line, linesOf, unmovedLines } from './lines.ts';
import { type OldLine, type Original, type Row, isBlank, leadingBlanks, takeApart } from './original.ts';
import { type Style, styleOf } from './style.ts';

function isUnedited(items: readonly Item[], { nodes }: Original): boolean {
  const olds = [...nodes.values()];
  const same = (item: Item, at: number): boolean =>
    item.old === olds[at] &&
    item.sameAncestors &&
    readsAsBefore(item) &&
    item.remark === oldRemark(item.old!);
  return items.length === olds.length && items.every(same);
}

function isDefinition({ items }: Line): boolean {
  return !items[0].parent;
}

/**
 * Places the rows that no line takes along: blank lines, comments set apart by them, and the comments above
 * removed lines. They stay between the unmoved lines that they were between. Keyed by the line that they precede.
 */
function fixedRows(
  lines: readonly Line[],
  unmoved: ReadonlySet<Line>,
  original: Original,
): Map<Line | undefined, Row[]> {
  const placed = new Map<Line | undefined, Row[]>();
  const heirs = new Map(lines.map((line, at) => [line.old, at]));
  const leftBy = (old: OldLine): readonly Row[] => {
    const [at, before] = [heirs.get(old), original.lines[old.index - 1]];
    const beginsTree = !!before && !old.nodes[0]!.parent;
    if (at === undefined) {
      const rows = [...old.spacing, ...old.heading];
      return rows.every(isBlank) && (beginsTree || (before && !heirs.has(before))) ? [] : rows;
    }
    if (unmoved.has(lines[at]!)) return old.spacing;
    // Inside a moved branch, everything moves.
    const movesWithLineBefore = before && lines[at - 1]?.old === before && !unmoved.has(lines[at - 1]!);
    if (movesWithLineBefore) placed.set(lines[at], [...old.spacing]);
    return movesWithLineBefore || (beginsTree && old.spacing.every(isBlank)) ? [] : old.spacing;
  };
  let [nextOld, start] = [0, 0];
  for (let at = 0; at <= lines.length; at++) {
    const line = lines[at];
    if (line && !unmoved.has(line)) continue;
    const end = line ? line.old!.index + 1 : original.lines.length;
    const rows = [...original.lines.slice(nextOld, end).flatMap(leftBy), ...(line ? [] : original.tail)];
    // They go before the trees that have been put in here, and before new parents of the line.
    const newTree = !line || isDefinition(line) ? lines.slice(start, at).findIndex(isDefinition) : -1;
    let place = newTree < 0 ? at : start + newTree;
    while (place > start && lines[place]?.items[0].parent === lines[place - 1]!.items[0]) place--;
    placed.set(lines[place], [...rows, ...(placed.get(lines[place]) ?? [])]);
    [nextOld, start] = [end, at + 1];
  }
  return placed;
}

/** The comments above a line, those that lined up with it still doing so. */
function headingRows({ heading, indent: oldIndent }: OldLine, indent: string): Row[] {
  return heading.map((row) => {
    const linedUp = leadingBlanks(row.text) === oldIndent && row.text.startsWith('//', oldIndent.length);
    return linedUp ? { ...row, text: indent + row.text.slice(oldIndent.length) } : row;
  });
}

function rowsOf(lines: readonly Line[], original: Original, style: Style): Row[] {
  const unmoved = unmovedLines(lines, original.lines.length);
  const indents = indentLines(lines, unmoved, style.step);
  const fixed = fixedRows(lines, unmoved, original);
  const rows: Row[] = [];
  const add = (more: readonly Row[] = []): void => more.forEach((row) => rows.push(row));
  let treeBefore: Line | undefined;
  for (const line of lines) {
    add(fixed.get(line));
    if (isDefinition(line)) {
      const newBorder = !unmoved.has(line) || (treeBefore && !unmoved.has(treeBefore));
      const crowded = rows.length > 0 && !isBlank(rows.at(-1)!);
      if (newBorder && crowded && style.blankBetweenTrees) add([{ text: '', lineEnd: '' }]);
      treeBefore = line;
    }
    const indent = indents.get(line)!;
    add(line.old && headingRows(line.old, indent));
    add(lineTexts(line, indent).map((text) => ({ text, lineEnd: line.old?.lineEnd ?? '' })));
  }
  add(fixed.get(undefined));
  return rows;
}

/** Panda refuses a file of no length, and misreads one that ends a single character after `//`. */
const UNSAFE_ENDING = /^$|\/\/[^]$/;

/** Writes the trees, reusing all of the base's text that still holds. */
export function writeScript(trees: readonly Tree[], base: Base = { text: '', ids: [] }): string {
  const original = takeApart(base);
  const items = itemsOf(trees, original);
  if (base.text !== '' && isUnedited(items, original)) return base.text;
  const style = styleOf(original);
  const rows = rowsOf(linesOf(items), original, style);
  const unterminated = /[^\r\n]/.test(base.text.slice(-1)) ? rows.length - 1 : -1;
  const text = rows
    .map(({ text, lineEnd }, at) => (at === unterminated ? text : text + (lineEnd || style.lineEnd)))
    .join('');
  return UNSAFE_ENDING.test(text.slice(-3)) ? text + style.lineEnd : text;
}
