import { type Script, idsInReadingOrder, spansOf } from '../../files/scripts.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { Id } from '../../model/project.ts';
import { RawText } from './line-ends.ts';

/** A definition or a node, at its place in the editor's text. */
export interface Word {
  readonly id: Id;
  readonly tree: Id;
  readonly from: number;
  readonly to: number;
  readonly line: number;
}

export const rawTextOf = memoByIdentity((script: Script) => new RawText(script.text));

/** In reading order. A draft has none. */
export const wordsOf = memoByIdentity((script: Script): readonly Word[] => {
  const [spans, text] = [spansOf(script), rawTextOf(script)];
  return script.trees.flatMap((tree) =>
    idsInReadingOrder([tree]).flatMap((id) => {
      const span = spans.get(id);
      return span
        ? [{ id, tree: tree.id, from: text.toShown(span.from), to: text.toShown(span.to), line: span.line }]
        : [];
    }),
  );
});

export const wordsById = memoByIdentity(
  (script: Script): ReadonlyMap<Id, Word> => new Map(wordsOf(script).map((word) => [word.id, word])),
);

export function isNode(word: Word): boolean {
  return word.id !== word.tree;
}

/** The word that a cursor is in or after, or else the first on its line. */
export function wordAt(script: Script, line: number, position: number): Word | undefined {
  const onLine = wordsOf(script).filter((word) => word.line === line);
  return onLine.findLast(({ from }) => from <= position) ?? onLine[0];
}
