import type { Base } from '../../../model/dialect.ts';
import type { Id } from '../../../model/project.ts';
import type { Phrase } from './phrases.ts';
import { type Meaning, meaningOf } from './read.ts';
import { type Branch, readDefinitions } from './structure.ts';
import { type Token, depthOf, tokenise } from './tokens.ts';

/** A line of text. A block comment does not end it, so it may hold line breaks. */
export interface Row {
  readonly text: string;
  /** Empty at the end of a file that has no final line break. */
  readonly lineEnd: string;
}

/** A definition or a node, as the text has it. */
export interface OldNode {
  readonly id: Id;
  readonly parent: OldNode | undefined;
  readonly phrase: Phrase;
  readonly meaning: Meaning;
  readonly chained: boolean;
  readonly line: OldLine;
  /** Its place on its line. */
  readonly position: number;
}

/** A row that holds nodes. */
export interface OldLine extends Row {
  readonly index: number;
  readonly from: number;
  /** Blanks that give the depth of its first node. */
  readonly indent: string;
  readonly nodes: OldNode[];
  /** The comments in it, other than the one that belongs to its first node. */
  readonly asides: readonly Token[];
  /** The comments directly above it. */
  readonly heading: readonly Row[];
  /** The rows between those and the line before: none, or ending with a blank one. */
  readonly spacing: readonly Row[];
}

/** A script, taken apart for reuse. */
export interface Original {
  readonly text: string;
  readonly nodes: ReadonlyMap<Id, OldNode>;
  readonly lines: readonly OldLine[];
  /** The rows after the last node. */
  readonly tail: readonly Row[];
}

export function isBlank({ text }: Row): boolean {
  return text.trim() === '';
}

export function leadingBlanks(text: string): string {
  return /^[ \t]*/.exec(text)![0];
}

function* rowsOf(text: string): Generator<Row & { from: number; comments: Token[] }, void> {
  const comments: Token[] = [];
  for (const token of tokenise(text)) if (token.kind === 'comment') comments.push(token);
  let [from, first, next] = [0, 0, 0];
  for (const { 0: lineEnd, index } of text.matchAll(/\r\n?|\n|$/g)) {
    while (next < comments.length && comments[next]!.from < index) next++;
    if ((comments[next - 1]?.to ?? 0) > index || from === text.length) continue;
    yield { text: text.slice(from, index), lineEnd, from, comments: comments.slice(first, next) };
    [from, first] = [index + lineEnd.length, next];
  }
}

function inReadingOrder(branches: readonly Branch[], into: Branch[] = []): Branch[] {
  for (const branch of branches) {
    into.push(branch);
    inReadingOrder(branch.children, into);
  }
  return into;
}

export function takeApart({ text, ids }: Base): Original {
  const file = { name: '', text };
  const branches = inReadingOrder(readDefinitions(file));
  const remarks = new Set(branches.map(({ phrase }) => phrase.remark?.from));
  const [nodes, lines] = [new Map<Id, OldNode>(), [] as OldLine[]];
  const latestAtLevel: OldNode[] = [];
  let between: Row[] = [];
  let next = 0;
  for (const { comments, ...row } of rowsOf(text)) {
    const holdsNext = (): boolean =>
      (branches[next]?.phrase.word.from ?? Infinity) < row.from + row.text.length;
    if (!holdsNext()) {
      between.push(row);
      continue;
    }
    const [blanks, { depth }] = [leadingBlanks(row.text), branches[next]!.phrase.word];
    const headingStart = between.findLastIndex(isBlank) + 1;
    const line: OldLine = {
      ...row,
      index: lines.length,
      indent: depthOf(blanks) === depth ? blanks : '\t'.repeat(depth),
      nodes: [],
      asides: comments.filter(({ from }) => !remarks.has(from)),
      heading: between.slice(headingStart),
      spacing: between.slice(0, headingStart),
    };
    for (; holdsNext(); next++) {
      const { phrase, chained, level } = branches[next]!;
      const [id, parent, position] = [ids[next]!, latestAtLevel[level - 1], line.nodes.length];
      const node = { id, parent, phrase, meaning: meaningOf(file, phrase), chained, line, position };
      line.nodes.push(node);
      nodes.set(id, node);
      latestAtLevel[level] = node;
    }
    lines.push(line);
    between = [];
  }
  return { text, nodes, lines, tail: between };
}
