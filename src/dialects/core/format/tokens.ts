import type { ArgumentKind } from '../../../model/argument.ts';
import type { Span } from '../../../model/dialect.ts';
import { endOfQuoted, extentOfJson } from './quoting.ts';
import { isDeclaringWord } from './words.ts';

export type TokenKind =
  | ArgumentKind
  /** A keyword, an added node, a task's name, or a mistake that looks like one. */
  | 'word'
  | 'open'
  | 'close'
  | 'comma'
  /** These two occur only after `@params` or `@locals`, on their line. */
  | 'equals'
  | 'json'
  | 'comment'
  /** Begins a line of a disabled branch, which is a comment to Panda. */
  | 'off'
  | 'unclosedString'
  | 'unclosedComment'
  /** Whitespace that Panda does not treat as such: a full-width or no-break space, for instance. */
  | 'strangeSpace';

export interface Token extends Span {
  readonly kind: TokenKind;
  readonly text: string;
  /** The depth that a node would have here: half the line's leading spaces, plus its tabs so far. */
  readonly depth: number;
}

export const OFF = '//@off';

const OFF_MARK = new RegExp(`${OFF}(?=[ \\t(])`, 'y');
const LINE_BREAK = /\r\n?|\n/y;
const BLANKS = /[ \t\v\f\u00A0\u1680\u2000-\u200B\u2028\u2029\u202F\u205F\u3000\uFEFF]+/y;
const NOTHING_MORE = /[\r\n]|\/\/|$/y;
const LINE_COMMENT = /[^\r\n]*/y;
const STRING = /"[^"\r\n]*"?/y;
const WORD_END = /[\s\u200B(),"]|\/[/*]|$/g;
const DECLARED_WORD_END = new RegExp(`=|${WORD_END.source}`, 'g');

const PUNCTUATION: ReadonlyMap<string, TokenKind> = new Map([
  ['(', 'open'],
  [')', 'close'],
  [',', 'comma'],
]);

/** What stands before a value in JSON's quotes, for values that Panda cannot spell. */
export const QUOTED_PREFIXES = { string: '@', key: '$', enum: '@enum' } as const;
const QUOTED_KINDS = new Map<string, TokenKind>(
  Object.entries(QUOTED_PREFIXES).map(([kind, prefix]) => [prefix, kind as TokenKind]),
);

const INT = /^[+-]?\d+$/;
const FLOAT = /^@?[+-]?(?:\d+\.\d*|\.\d+)(?:e[+-]?\d+)?$/i;
/** Finds what spoils a dotted name. Matching the whole name instead overflows the stack on a huge word. */
const FLAW_IN_ENUM = /(?:^|\.)(?![\p{L}_])|[^\p{L}\p{M}\p{N}_.]/u;

function kindOfWord(word: string): TokenKind {
  if (INT.test(word)) return 'int';
  if (FLOAT.test(word)) return 'float';
  if (word === 'true' || word === 'false') return 'bool';
  if (word.startsWith('$') && word !== '$') return 'key';
  return word.includes('.') && !FLAW_IN_ENUM.test(word) ? 'enum' : 'word';
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function scan(text: string, from: number, lineIsOff: boolean, declares: boolean): [TokenKind, string] {
  const first = text.charAt(from);
  const punctuation = PUNCTUATION.get(first);
  if (punctuation) return [punctuation, first];
  if (declares && first === '=') return ['equals', first];
  if (declares && '[{'.includes(first)) return ['json', text.slice(from, extentOfJson(text, from).end)];
  if (first === '"') {
    const [string] = matchAt(STRING, text, from)!;
    return [string.length > 1 && string.endsWith('"') ? 'string' : 'unclosedString', string];
  }
  if (text.startsWith('//', from)) return ['comment', matchAt(LINE_COMMENT, text, from)![0]];
  if (text.startsWith('/*', from)) {
    const end = text.indexOf('*/', from + 2);
    const comment = text.slice(from, end < 0 ? undefined : end + 2);
    const spills = lineIsOff && /[\r\n]/.test(comment);
    return [end < 0 || spills ? 'unclosedComment' : 'comment', comment];
  }
  const word = text.slice(from, matchAt(declares ? DECLARED_WORD_END : WORD_END, text, from)!.index);
  const quotedKind = text[from + word.length] === '"' && QUOTED_KINDS.get(word);
  if (!quotedKind) return [kindOfWord(word), word];
  const { end, closed } = endOfQuoted(text, from + word.length);
  return [closed ? quotedKind : 'unclosedString', text.slice(from, end)];
}

export function depthOf(blanks: string, startsLine = true): number {
  let depth = startsLine ? Math.floor(blanks.search(/[^ ]|$/) / 2) : 0;
  for (const character of blanks) if (character === '\t') depth++;
  return depth;
}

/**
 * Splits any text, broken or not, into tokens. Only blanks and line breaks lie between them.
 * It works as it is asked, so a reader that gives up early does not pay for the rest.
 */
export function* tokenise(text: string): Generator<Token, void> {
  let [offset, line, lineStart, depth] = [0, 1, 0, 0];
  let [lineIsOff, mayMark, declares] = [false, true, false];
  while (offset < text.length) {
    const from = offset;
    const lineBreak = matchAt(LINE_BREAK, text, from)?.[0];
    if (lineBreak) {
      lineStart = offset += lineBreak.length;
      line++;
      depth = 0;
      [lineIsOff, mayMark, declares] = [false, true, false];
      continue;
    }
    const blanks = matchAt(BLANKS, text, from)?.[0];
    const marks: boolean = mayMark && !!matchAt(OFF_MARK, text, from);
    const [kind, matched]: [TokenKind, string] = blanks
      ? ['strangeSpace', blanks]
      : marks
        ? ['off', OFF]
        : scan(text, from, lineIsOff, declares);
    declares ||= kind === 'word' && isDeclaringWord(matched);
    lineIsOff ||= marks;
    if (!blanks) mayMark = marks;
    offset += matched.length;
    const harmless = blanks && (!/[^ \t]/.test(blanks) || matchAt(NOTHING_MORE, text, offset));
    if (!harmless) yield { kind, text: matched, from, to: offset, line, depth };
    if (blanks) depth += depthOf(blanks, from === lineStart);
    if (kind !== 'comment' && kind !== 'unclosedComment') continue;
    const lines = matched.split(/\r\n?|\n/);
    line += lines.length - 1;
    if (lines.length > 1) depth = depthOf(/^[ \t]*/.exec(lines.at(-1)!)![0]);
  }
}
