// The comments in a script that are not a node's own, and the nodes that they are about.
import type { Dialect, FileFormat } from '../model/dialect.ts';
import { nodesOf } from '../model/lookup.ts';
import { memoByIdentity } from '../model/memo.ts';
import type { Id } from '../model/project.ts';
import type { Document, Source } from './document.ts';
import { formatOf } from './scripts.ts';
import { readingOf } from './source-reading.ts';

const MARKS = /^\s*(?:\/\/+|\/\*+|<!--|[;#]+)\s?|\s*(?:\*\/|-->)\s*$/g;

/** By node or tree: the comments on the lines just above it, or after it on its line. */
function remarksIn(source: Source, format: FileFormat, others: readonly Source[]): Map<Id, string> {
  const { text } = source;
  const remarks = new Map<Id, string>();
  const comments = [...format.language.highlight(text)].filter(({ kind }) => kind === 'comment');
  if (comments.length === 0) return remarks;
  const { trees, spans } = readingOf(source, format, others);
  const commented = new Set(
    trees.flatMap((tree) =>
      [...nodesOf(tree).values()].flatMap(({ node }) => (node.comment || node.label ? node.id : [])),
    ),
  );
  const firstOnLine = new Map([...spans].toReversed().map(([id, { line }]) => [line, id]));
  let [line, at, above, lastLine] = [1, 0, [] as string[], 0];
  const advance = (to: number): void => {
    line += text.slice(at, to).match(/\r\n?|\n/g)?.length ?? 0;
    at = to;
  };
  for (const { from, to } of comments) {
    advance(from);
    const [owner, words] = [
      firstOnLine.get(line),
      text
        .slice(from, to)
        .replaceAll(MARKS, '')
        .replaceAll(/\s*\n\s*/g, ' ')
        .trim(),
    ];
    above = line === lastLine + 1 && !owner ? [...above, words] : [words];
    advance(to);
    lastLine = owner ? 0 : line;
    // A format that reads a comment after a node as that node's own has shown it already.
    if (owner && commented.has(owner) && format.language.lineComment) continue;
    const id = owner ?? firstOnLine.get(line + 1);
    const remark = [owner && remarks.get(owner), ...above].filter(Boolean).join(' ');
    if (id && remark) remarks.set(id, remark);
  }
  return remarks;
}

const bySource = new WeakMap<Source, ReadonlyMap<Id, string>>();

const bySources = memoByIdentity((dialect: Dialect) =>
  memoByIdentity((sources: readonly Source[]): ReadonlyMap<Id, string> => {
    const files = sources.filter(({ scratch }) => !scratch);
    for (const source of sources) {
      if (bySource.has(source) || source.ids.length === 0) continue;
      bySource.set(
        source,
        remarksIn(
          source,
          formatOf(source, dialect),
          files.filter((other) => other !== source),
        ),
      );
    }
    return new Map(sources.flatMap((source) => [...(bySource.get(source) ?? [])]));
  }),
);

export function remarksOf({ sources }: Document, dialect: Dialect): ReadonlyMap<Id, string> {
  return bySources(dialect)(sources);
}
