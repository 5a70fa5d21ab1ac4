import { type Argument, INT_RANGE } from '../../../model/argument.ts';
import type { NodeType } from '../../../model/node-type.ts';
import { InputError } from '../../../model/problem.ts';
import type { TextFile } from '../../../model/text-file.ts';
import {
  describeChildInParentheses,
  describeNonLiteral,
  describeStrangeSpace,
  describeUnknownAddition,
  excerpt,
  misspelling,
} from './mistakes.ts';
import { unquote } from './quoting.ts';
import { type Token, tokenise } from './tokens.ts';
import { KEYWORDS, nodeTypeOf } from './words.ts';

/** A node's word and the arguments that follow it. */
export interface Phrase {
  readonly word: Token;
  readonly type: NodeType;
  /** Without those that Panda ignores. */
  readonly args: Argument[];
  /** The tokens of all its arguments, ignored or not. */
  readonly literals: Token[];
  /** How many `//@off` marks begin its line. */
  readonly marks: number;
  /** On a line's first phrase: the weight that follows the marks. */
  readonly weight?: Argument;
  /** On a line's first phrase: the `//` comment that ends the line. */
  remark?: Token;
  /** The end of its last argument or closing parenthesis. */
  to: number;
  /** The first word in its parentheses that Panda ignores, and that may have been meant as a child. */
  ignoredWord?: Token;
}

export function syntaxError(file: TextFile, { line }: Token, message: string): InputError {
  return new InputError('syntax', message, { file: file.name, line });
}

function ignoresMoreArguments({ type, args }: Phrase): boolean {
  const takesChildren = type.children.max > 0;
  return KEYWORDS.has(type.type) && takesChildren && !type.rest && args.length >= type.parameters.length;
}

function numberOf(file: TextFile, token: Token): Argument {
  const wide = token.text.startsWith('@');
  // Adding zero turns -0, which JSON cannot hold, into 0.
  const value = Number(token.text.slice(wide ? 1 : 0)) + 0;
  if (token.kind === 'int' && value >= INT_RANGE.min && value <= INT_RANGE.max) return { int: value };
  if (token.kind === 'float' && Number.isFinite(wide ? value : Math.fround(value))) return { float: value };
  const range = token.kind === 'int' ? `${INT_RANGE.min} and ${INT_RANGE.max}` : '-3.4e38 and 3.4e38';
  throw syntaxError(file, token, `${excerpt(token.text)} does not fit in 32 bits. Keep it between ${range}.`);
}

function textOf(file: TextFile, token: Token): string {
  const { kind, text } = token;
  if (!text.endsWith('"')) return kind === 'key' ? text.slice(1) : text;
  if (text.startsWith('"')) return text.slice(1, -1);
  const unquoted = unquote(text.slice(text.indexOf('"')));
  if (unquoted !== undefined) return unquoted;
  const message = `${excerpt(text)} has a faulty escape. Write \\\\ for a backslash, \\" for a quote, \\t for a tab and \\n for a line break.`;
  throw syntaxError(file, token, message);
}

function argumentOf(file: TextFile, token: Token): Argument {
  const { kind, text } = token;
  if (kind === 'string') return textOf(file, token);
  if (kind === 'bool') return text === 'true';
  if (kind === 'enum') return { enum: textOf(file, token) };
  return kind === 'key' ? { key: textOf(file, token) } : numberOf(file, token);
}

/** What has been read of one line. */
interface LineState {
  readonly line: number;
  marks: number;
  weight?: Argument;
  first?: Phrase;
}

function beginPhrase(file: TextFile, word: Token, { marks, weight, first }: LineState): Phrase {
  const mistake = misspelling(word.text);
  if (mistake) throw syntaxError(file, word, mistake);
  const type = nodeTypeOf(word.text);
  if (!type) throw syntaxError(file, word, describeUnknownAddition(word.text));
  return { word, type, args: [], literals: [], marks, weight: first ? undefined : weight, to: word.to };
}

/** Takes a word that stands in the phrase's parentheses. */
function addWord(file: TextFile, phrase: Phrase, word: Token): void {
  if (ignoresMoreArguments(phrase)) {
    phrase.ignoredWord ??= word;
    return;
  }
  const { children, parameters, rest } = phrase.type;
  const meantAsChild = children.max > 0 && parameters.length === 0 && !rest;
  const message = meantAsChild
    ? describeChildInParentheses(phrase.word.text, word.text)
    : describeNonLiteral(word.text);
  throw syntaxError(file, word, message);
}

function describeInnerParenthesis({ word, ignoredWord }: Phrase): string {
  return ignoredWord
    ? describeChildInParentheses(word.text, `${ignoredWord.text}(…)`)
    : 'Parentheses cannot hold more parentheses. Remove the inner pair, or close the first "(" before it.';
}

function lexicalMistake({ kind, text }: Token): string | undefined {
  if (kind === 'strangeSpace') return describeStrangeSpace(text);
  if (kind === 'unclosedComment') return 'This /* comment is never closed. End it with */.';
  if (kind !== 'unclosedString') return undefined;
  return 'A string is still open at the end of the line. Close it with a plain double quote (").';
}

/** Groups a script's tokens into phrases, in reading order. Throws an `InputError` at the first mistake. */
export function* readPhrases(file: TextFile): Generator<Phrase, void> {
  let phrase: Phrase | undefined;
  let open: Token | undefined;
  const finish = (finished: Phrase): Phrase => {
    if (!open) return finished;
    throw syntaxError(file, open, 'This "(" is never closed. Add ")" on the same line.');
  };
  let state: LineState = { line: 0, marks: 0 };
  for (const token of tokenise(file.text)) {
    if (token.line !== state.line) state = { line: token.line, marks: 0 };
    if (token.kind === 'comment' && state.first && token.text.startsWith('//')) state.first.remark = token;
    if (token.kind === 'comment' || token.kind === 'comma') continue;
    if (phrase && (token.line !== phrase.word.line || (token.kind === 'word' && !open))) {
      yield finish(phrase);
      phrase = undefined;
    }
    const mistake = lexicalMistake(token);
    if (mistake) throw syntaxError(file, token, mistake);
    if (!phrase && token.kind !== 'word' && (token.kind === 'off' || state.marks > 0)) {
      if (token.kind === 'off') state.marks++;
      else if (token.kind !== 'open' && token.kind !== 'close') state.weight = argumentOf(file, token);
      continue;
    }
    if (token.kind === 'close' && !open) {
      throw syntaxError(file, token, 'This ")" has no "(" before it on its line. Remove it, or add the "(".');
    }
    if (!phrase && token.kind !== 'word') {
      const message = `${excerpt(token.text)} has no node before it. Arguments go after their node, on the same line.`;
      throw syntaxError(file, token, message);
    }
    if (!phrase) {
      phrase = beginPhrase(file, token, state);
      state.first ??= phrase;
      continue;
    }
    phrase.to = token.to;
    if (token.kind === 'open' && open) throw syntaxError(file, token, describeInnerParenthesis(phrase));
    if (token.kind === 'open') open = token;
    else if (token.kind === 'close') open = undefined;
    else if (token.kind === 'word') addWord(file, phrase, token);
    else {
      phrase.literals.push(token);
      if (!ignoresMoreArguments(phrase)) phrase.args.push(argumentOf(file, token));
    }
  }
  if (phrase) yield finish(phrase);
}
