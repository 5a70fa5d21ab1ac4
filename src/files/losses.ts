// What a file holds that would be lost if a conversion replaced it. Each loss is a phrase for the user.
import type { Dialect, FileFormat } from '../model/dialect.ts';
import { isPositional } from '../model/ids.ts';
import { writeProjectJson } from '../model/json/write.ts';
import { allNodes } from '../model/lookup.ts';
import { InputError } from '../model/problem.ts';
import type { Project } from '../model/project.ts';
import type { TextFile } from '../model/text-file.ts';
import { isCompanion } from './companion.ts';
import type { Document } from './document.ts';
import { type OpenedFiles, openFiles } from './open.ts';

const LINE_END = /\r\n?|\n/;

function describeLine(text: string, at: number): string {
  const line = text.trim();
  return `line ${at + 1}: ${line.length > 70 ? `${line.slice(0, 70)}…` : line}`;
}

/** The lines of `text` that none of the others has, spacing and punctuation aside. */
function linesOnlyIn(text: string, others: readonly string[]): string[] {
  const gist = (line: string): string => line.replaceAll(/[\s()"',]/g, '');
  const known = new Set(['', ...others.flatMap((other) => other.split(LINE_END).map(gist))]);
  return text.split(LINE_END).flatMap((line, at) => (known.has(gist(line)) ? [] : describeLine(line, at)));
}

/** JSON may have been laid out afresh, and its reader refuses unknown keys below the top. */
function keysOnlyIn(text: string, others: readonly string[]): string[] {
  const keysOf = (json: string): string[] =>
    Object.entries(JSON.parse(json) as object).flatMap(([key, value]) => (value?.length === 0 ? [] : key));
  try {
    const known = others.flatMap(keysOf);
    return keysOf(text).flatMap((key) => (known.includes(key) ? [] : `the key "${key}"`));
  } catch {
    return linesOnlyIn(text, others);
  }
}

function leafNames(project: Project): Set<string> {
  const leaves = allNodes(project).filter(({ node }) => node.children.length === 0);
  return new Set(leaves.map(({ node }) => node.name ?? node.type));
}

/** An earlier version of a project still has half of its leaves. The same name counts as one more. */
function isEarlierVersion(old: Project, next: Project, name: string): boolean {
  const [before, after] = [[...leafNames(old)], leafNames(next)];
  const kept = before.filter((leaf) => after.has(leaf)).length;
  return kept + Number(old.name === name) >= before.length - kept;
}

/** All that a user can add to a project beside the logic of its trees. */
function extrasOf(project: Project): string[] {
  const { trees, blackboard, behaviours, scenarios, world, layout } = project;
  return [
    ...scenarios.map(({ name }) => `the scenario "${name}"`),
    ...behaviours.map(({ task, kind }) => `the ${kind === 'code' ? 'code' : 'stub'} of ${task}`),
    ...blackboard.map(({ key }) => `the blackboard key "${key}"`),
    ...(world ? ['the world'] : []),
    ...layout.notes.map(({ text }) => `the note "${text}"`),
    ...(layout.nodes.some(({ at }) => at) ? ['the positions of nodes'] : []),
    ...trees.flatMap(({ name, loose }) =>
      loose.map((node) => `a loose ${node.name ?? node.type} in ${name}`),
    ),
    ...allNodes(project).flatMap(({ node: { comment } }) => (comment ? `the comment "${comment}"` : [])),
  ];
}

function extrasOnlyIn(old: Project, next: Project): string[] {
  const kept = new Set(extrasOf(next));
  const declared = new Set(next.tasks.map(({ name }) => name));
  const usedIn = (project: Project): Set<unknown> => new Set(allNodes(project).map(({ node }) => node.name));
  const [wasUsed, isUsed] = [usedIn(old), usedIn(next)];
  // A declaration goes with the last use of its task.
  const undeclared = old.tasks.filter(
    ({ name }) => !declared.has(name) && (isUsed.has(name) || !wasUsed.has(name)),
  );
  return [
    ...extrasOf(old).filter((extra) => !kept.has(extra)),
    ...undeclared.map(({ name }) => `the declaration of ${name}`),
  ];
}

/** Trees from another engine's files have only positional ids, so a node with any other was not converted from them. */
function addedNodes(old: Project, next: Project): string[] {
  const [before, after] = [old, next].map((project) =>
    allNodes(project).filter(({ node, live }) => live && !isPositional(node.id)),
  );
  if (after!.length > 0) return [];
  return before!.map(({ node, tree }) => `the node ${node.name ?? node.type} in ${tree.name}`);
}

function tryOpening(file: TextFile, dialect: Dialect): OpenedFiles | undefined {
  try {
    return openFiles([file], [dialect]);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** For `next`, which is the document written in `format`, or as JSON without one. */
export function projectLosses(
  old: TextFile,
  next: TextFile,
  { project, sources }: Document,
  dialect: Dialect,
  format: FileFormat | undefined,
): string[] {
  if (old.text.replaceAll('\r\n', '\n') === next.text.replaceAll('\r\n', '\n')) return [];
  if (!format && isCompanion(old.text))
    return ['a companion, with the stubs, scenarios and layout of other files'];
  const [opened, reopened] = [tryOpening(old, dialect), tryOpening(next, dialect)];
  if (!opened || opened.format !== reopened?.format)
    return [`all of it, which is not a readable ${format?.title ?? `Tickwood ${dialect.id}`} file`];
  const [before, after] = [opened.document.project, reopened.document.project];
  if (!isEarlierVersion(before, after, project.name))
    return [`another project, with ${before.trees.map(({ name }) => `the tree "${name}"`).join(', ')}`];
  const written = format
    ? linesOnlyIn(old.text, [next.text, format.write(before.trees, undefined, before, sources)])
    : [...keysOnlyIn(old.text, [next.text, writeProjectJson(before)]), ...addedNodes(before, after)];
  const main = written.filter((loss) => format?.mainLines?.test(loss));
  return [...new Set([...main, ...written, ...extrasOnlyIn(before, after)])];
}

/** A declaration in generated code, with the comments above it. */
interface Block {
  /** Counted from 0. */
  readonly start: number;
  /** Without indentation. */
  readonly lines: string[];
}

/** Blank lines and outermost braces come between blocks. */
function blocksOf(text: string): Block[] {
  const blocks: Block[] = [{ start: 0, lines: [] }];
  text.split(LINE_END).forEach((line, at) => {
    if (/^[{}]?\s*$/.test(line)) blocks.push({ start: at + 1, lines: [] });
    else blocks.at(-1)!.lines.push(line.trim());
  });
  return blocks.filter(({ lines }) => lines.length > 0);
}

const isComment = (line: string): boolean => /^(#|\/[/*])/.test(line);

/** Tells the same declaration in two versions of the code, whatever its comments and parameters. */
function signatureOf({ lines }: Block): string {
  return lines.flatMap((line) => (isComment(line) ? [] : line.replace(/\(.*\)/, ''))).join('\n');
}

/** For generated code. `untouched` is the `CodeWriter`'s. */
export function codeLosses(old: TextFile, next: TextFile, untouched: readonly RegExp[]): string[] {
  const nextBlocks = blocksOf(next.text);
  const texts = new Set(nextBlocks.map(({ lines }) => lines.join('\n')));
  const commentsBySignature = new Map(
    nextBlocks.map((block) => [signatureOf(block), block.lines.filter(isComment)]),
  );
  const nextLines = new Set(nextBlocks.flatMap(({ lines }) => lines));
  return blocksOf(old.text).flatMap((block) => {
    const { start, lines } = block;
    const text = lines.join('\n');
    if (texts.has(text)) return [];
    // A task's description may have been reworded, but a comment beside an unchanged one is the user's.
    const comments = commentsBySignature.get(signatureOf(block));
    const hasOwnComment =
      comments?.every((line) => lines.includes(line)) && lines.filter(isComment).length > comments.length;
    if (!hasOwnComment && untouched.some((pattern) => pattern.test(text))) return [];
    const at = Math.max(
      lines.findIndex((line) => !nextLines.has(line)),
      0,
    );
    return describeLine(lines[at]!, start + at);
  });
}
