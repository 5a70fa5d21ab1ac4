// A JSON file keeps the text of the script view when that has comments which no node holds.
import type { Dialect, FileFormat } from '../model/dialect.ts';
import { patched } from '../model/edits/update.ts';
import { memoByIdentity } from '../model/memo.ts';
import { InputError } from '../model/problem.ts';
import type { Document, Source } from './document.ts';
import { idsInReadingOrder, matchIds } from './match-ids.ts';
import { type Script, blankScratch, lastGoodText, scriptsOf, tryReading } from './scripts.ts';

/** The text's comments, less XML's declaration and less their whitespace, which a node's comment does not keep. */
export function commentsIn(text: string, { language }: FileFormat): string[] {
  return [...language.highlight(text)]
    .flatMap(({ kind, from, to }) => (kind === 'comment' ? text.slice(from, to).replaceAll(/\s/g, '') : []))
    .filter((comment) => !comment.startsWith('<?xml'));
}

const textIfCommented = memoByIdentity((script: Script): string | undefined => {
  const { format, trees, header, others } = script;
  const text = lastGoodText(script);
  const typed = commentsIn(text, format).join();
  const isHeld =
    typed === '' || typed === commentsIn(format.write(trees, undefined, header, others), format).join();
  return isHeld ? undefined : text;
});

/** The text of the trees that belong to no script file, unless writing them afresh would give all its comments. */
export function commentedText(document: Document, dialect: Dialect): string | undefined {
  const isTyped = document.sources.some(({ scratch, text }) => scratch && text !== '');
  return isTyped ? textIfCommented(scriptsOf(document, dialect).at(-1)!) : undefined;
}

/** The reverse of `commentedText`. Where the trees and the text differ, as after an edit by hand, the trees win. */
export function withCommentedText(document: Document, dialect: Dialect, text: string): Document {
  const { project, sources } = document;
  const format = dialect.formats[0]!;
  const blank = blankScratch(format);
  const read = tryReading(format, blank.name, text, sources);
  if (read instanceof InputError) return { project, sources: [...sources, { ...blank, draft: text }] };
  const inFiles = new Set(sources.flatMap(({ ids }) => ids));
  const own = project.trees.filter(({ id }) => !inFiles.has(id));
  const ids = idsInReadingOrder(matchIds(own, read.trees));
  return {
    project,
    sources: [...sources, patched<Source>(blank, { text, ids, header: read.header, memo: read.memo })],
  };
}
