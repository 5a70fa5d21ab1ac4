import type { Item } from './items.ts';
import type { OldLine } from './original.ts';
import { chains } from './words.ts';

/** The items that share a line of the new text. */
export interface Line {
  readonly items: readonly [Item, ...Item[]];
  /** The line whose place, comments and indentation it inherits. */
  readonly old: OldLine | undefined;
}

/** Whether an item that has no keyword before it can follow the previous one as it did. */
function followsByDepth(item: Item, previous: Item): boolean {
  const [now, before] = [item.old, previous.old];
  if (!now || !before || now.chained || now.position < before.position) return false;
  if (now.phrase.word.depth === before.phrase.word.depth) return item.parent === previous.parent;
  const adjacent = now.position === before.position + 1 && previous.sameMeaning;
  return adjacent && item.parent === previous && now.parent === before;
}

/** The end of the longest run from `start` that stood on one line and can still do so. */
function endOfLine(items: readonly Item[], start: number): number {
  const first = items[start]!;
  if (!first.old || first.old.line.nodes.length === 1) return start + 1;
  const stoodHere = (item?: Item): boolean => item?.old?.phrase.word.line === first.old!.phrase.word.line;
  const chained = new Set<Item | undefined>();
  let keyword = chains(first.meaning.type) ? first : undefined;
  let end = start + 1;
  for (; end < items.length; end++) {
    const item = items[end]!;
    if (item.marks !== first.marks || item.remark || item.weight !== undefined) break;
    if (keyword ? item.parent !== keyword : !followsByDepth(item, items[end - 1]!)) break;
    const isNewLink = !item.old && item.childCount <= 1;
    const mendsChain = chained.has(keyword) || keyword?.childCount === 1 || stoodHere(items[end + 1]);
    if (!stoodHere(item) && !(isNewLink && mendsChain)) break;
    if (keyword) chained.add(item);
    if (chains(item.meaning.type)) keyword = item;
  }
  // A chained node cannot take children from later lines, so one that has some begins a line of its own.
  while (chained.has(items[end]?.parent)) end = items[end]!.parent!.index;
  return end;
}

/** Gives each item a line of its own, but keeps one-line chains as far as they still hold. */
export function linesOf(items: readonly Item[]): Line[] {
  const runs: Line['items'][] = [];
  const heirs = new Map<OldLine, Item>();
  for (let start = 0; start < items.length; start += runs.at(-1)!.length) {
    const first = items[start]!;
    runs.push([first, ...items.slice(start + 1, endOfLine(items, start))]);
    const { old } = first;
    if (old && old.position < (heirs.get(old.line)?.old!.position ?? Infinity)) heirs.set(old.line, first);
  }
  return runs.map((run) => {
    const line = run[0].old?.line;
    return { items: run, old: line && heirs.get(line) === run[0] ? line : undefined };
  });
}

/** A run of lines whose old line numbers increase, linked from its last line. */
interface Run {
  readonly line: Line;
  readonly score: number;
  readonly before: Run | undefined;
}

/**
 * The lines that count as not having moved: the best run that is still in its old order.
 * One whose ancestors are the same outweighs any number of others.
 */
export function unmovedLines(lines: readonly Line[], oldCount: number): Set<Line> {
  /** A Fenwick tree over the old line numbers. */
  const best = Array.from<Run | undefined>({ length: oldCount + 1 });
  const bestBefore = (index: number): Run | undefined => {
    let found: Run | undefined;
    for (let at = index; at > 0; at -= at & -at)
      if ((best[at]?.score ?? 0) > (found?.score ?? 0)) found = best[at];
    return found;
  };
  for (const line of lines) {
    if (!line.old) continue;
    const before = bestBefore(line.old.index);
    const run = { line, before, score: (before?.score ?? 0) + (line.items[0].sameAncestors ? oldCount : 1) };
    for (let at = line.old.index + 1; at <= oldCount; at += at & -at) {
      if (run.score > (best[at]?.score ?? 0)) best[at] = run;
    }
  }
  const unmoved = new Set<Line>();
  for (let run = bestBefore(oldCount); run; run = run.before) unmoved.add(run.line);
  return unmoved;
}
