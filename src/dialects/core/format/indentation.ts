import type { Item } from './items.ts';
import type { Line } from './lines.ts';
import { stepOf } from './style.ts';
import { depthOf } from './tokens.ts';
import { chains } from './words.ts';

/**
 * Each line's indentation. A line must be deeper than its parent and no deeper than the sibling before it.
 * Within that it keeps its own, or else lines up with its siblings.
 */
export function indentLines(
  lines: readonly Line[],
  unmoved: ReadonlySet<Line>,
  step: string,
): Map<Line, string> {
  const indents = new Map<Line, string>();
  const ofItem = new Map<Item, string>();
  const ofLatestChild = new Map<Item | undefined, string>();
  const unmovedChildren = new Map<Item | undefined, Line[]>();
  for (const line of lines) {
    const { parent } = line.items[0];
    if (!unmovedChildren.has(parent)) unmovedChildren.set(parent, []);
    if (unmoved.has(line)) unmovedChildren.get(parent)!.push(line);
  }

  function choose(line: Line, parent: Item): string {
    const [outer, before] = [ofItem.get(parent)!, ofLatestChild.get(parent)];
    const fits = (indent: string | undefined): indent is string =>
      indent !== undefined &&
      depthOf(indent) > depthOf(outer) &&
      (before === undefined || depthOf(indent) <= depthOf(before));
    /** A line's old indentation, if its parent stands where its old one stood. */
    const keptBy = ({ old }: Line): string | undefined => {
      const oldParent = old?.nodes[0]!.parent;
      return oldParent?.phrase.word.depth === depthOf(outer) ? old!.indent : undefined;
    };
    const kept = keptBy(line);
    const siblings = unmovedChildren.get(parent)!;
    const movesWithSiblings = siblings.length === 0 && line.items[0].old?.parent === parent.old;
    if ((unmoved.has(line) || movesWithSiblings) && fits(kept)) return kept;
    const sibling = before ?? siblings.map(keptBy).find(fits);
    if (sibling !== undefined) return fits(kept) && depthOf(kept) === depthOf(sibling) ? kept : sibling;
    const ownStep = line.old && line.items[0].old!.parent === parent.old ? stepOf(line.old) : undefined;
    return [kept, outer + (ownStep ?? step), outer + step].find(fits) ?? `${outer}\t`;
  }

  for (const line of lines) {
    const [first] = line.items;
    const indent = first.parent
      ? choose(line, first.parent)
      : (line.old?.nodes[0] === first.old && line.old?.indent) || '';
    indents.set(line, indent);
    let [previous, own] = [first, indent];
    for (const item of line.items) {
      // Tabs between the nodes of a line add to their depth.
      if (item.parent === previous)
        own += '\t'.repeat(item.old!.phrase.word.depth - previous.old!.phrase.word.depth);
      ofItem.set(item, own);
      ofLatestChild.set(item.parent, own);
      if (chains(item.meaning.type)) break;
      previous = item;
    }
  }
  return indents;
}
