// The part of a three-way merge that concerns the scripts' text, which also has comments, spacing and errors.
import { diffIndices } from 'node-diff3';
import type { Dialect } from '../model/dialect.ts';
import { isSameData } from '../model/header.ts';
import type { Project } from '../model/project.ts';
import { commentsIn } from './comments.ts';
import type { Document, Source } from './document.ts';
import { type Script, blankScratch, filesOf, scriptsOf, withScriptText } from './scripts.ts';

/** Both sides changed the same thing. */
export class Clash extends Error {}

type Sides<Side> = readonly [base: Side, ours: Side, theirs: Side];

/** Undefined if both changed the same line. Unlike `diff3`, it takes changes to neighbouring lines. */
function mergeLines(texts: Sides<string>): string | undefined {
  const [base, ...others] = texts.map((text) => (text.match(/.*\r?\n|.+/g) ?? []) as string[]);
  const changes = others
    .flatMap((lines) => diffIndices(base!, lines))
    .map(({ buffer1: [from, length], buffer2Content: lines }) => ({ from, to: from + length, lines }))
    .sort((one, other) => one.from - other.from || one.to - other.to)
    .filter((change, at, all) => !isSameData(change, all[at - 1]));
  if (changes.some(({ from }, at) => from < (changes[at - 1]?.to ?? 0))) return undefined;
  const merged = changes.reduceRight(
    (all, { from, to, lines }) => [...all.slice(0, from), ...lines, ...all.slice(to)],
    base!,
  );
  // A text's last line may lack its end, and no longer be the last.
  return merged
    .map((line, at) => (at < merged.length - 1 && !line.endsWith('\n') ? `${line}\n` : line))
    .join('');
}

function withSource(document: Document, source: Source): Document {
  const { sources } = document;
  const at = sources.findIndex(({ name, scratch }) => name === source.name && scratch === source.scratch);
  return { ...document, sources: at < 0 ? [...sources, source] : sources.with(at, source) };
}

/** One for each file, and then the scratch one, even if it is blank. */
function allScripts(document: Document, dialect: Dialect): Script[] {
  const scripts = scriptsOf(document, dialect);
  if (scripts.at(-1)!.source.scratch) return scripts;
  const format = dialect.formats[0]!;
  const blank = { source: blankScratch(format), format, text: '', trees: [], header: {} };
  return [...scripts, { ...blank, others: filesOf(document) }];
}

/** `merged` has the merged trees, and their version of the script at that position. */
function mergeScript(merged: Document, sides: Sides<Script>, position: number, dialect: Dialect): Document {
  const [base, ours, theirs] = sides;
  const isUnchanged = ({ source, text }: Script): boolean =>
    text === base.text && isSameData(source, base.source);
  if (isUnchanged(ours)) return merged;
  if (isUnchanged(theirs)) return withSource(merged, ours.source);
  const added = ours.trees.filter(({ id }) => !theirs.source.ids.includes(id)).map(({ id }) => id);
  const patched = withSource(merged, { ...theirs.source, ids: [...theirs.source.ids, ...added] });
  const text = mergeLines([base.text, ours.text, theirs.text]);
  const typed =
    text === undefined ? undefined : withScriptText(patched, allScripts(patched, dialect)[position]!, text);
  // A draft is newer than its trees, so only its text can be merged.
  if (sides.some(({ error }) => error)) {
    if (typed) return typed;
  } else if (typed && !allScripts(typed, dialect)[position]!.error)
    return { ...patched, sources: typed.sources };
  // Two nodes on one line may well merge. Edits to trees are patched into their text, but comments are not.
  else if (isSameData(commentsIn(base.text, base.format), commentsIn(ours.text, ours.format))) return patched;
  throw new Clash();
}

/** Their document with `project`, the merge of the three projects, and the merge of their texts. Throws a `Clash`. */
export function mergeScripts(sides: Sides<Document>, project: Project, dialect: Dialect): Document {
  const [base, ours, theirs] = sides;
  const merged = { ...theirs, project };
  if (sides.every(({ sources }) => sources.length === 0)) return merged;
  const namesOf = (document: Document): string[] => filesOf(document).map(({ name }) => name);
  if (sides.some((side) => !isSameData(namesOf(side), namesOf(base)))) {
    // Files have come or gone, so one side's are taken whole. A draft would hide the other's edits.
    const changed = [ours, theirs].filter(({ sources }) => !isSameData(sources, base.sources));
    if (changed.length > 1 || changed[0]!.sources.some(({ draft }) => draft !== undefined)) throw new Clash();
    return { ...merged, sources: changed[0]!.sources };
  }
  const [bases, owns, others] = sides.map((side) => allScripts(side, dialect));
  return bases!.reduce(
    (document, script, at) => mergeScript(document, [script, owns![at]!, others![at]!], at, dialect),
    merged,
  );
}
