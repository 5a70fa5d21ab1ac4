import type { Argument } from '../../../model/argument.ts';
import type { NodeType } from '../../../model/node-type.ts';
import type { TextFile } from '../../../model/text-file.ts';
import { type Clause, type Declarations, onlyArgument, readClause, withClause } from './clauses.ts';
import { argumentOf } from './literals.ts';
import {
  describeChildInParentheses,
  describeMisplacedDeclaration,
  describeNonLiteral,
  describeUnknownAddition,
  excerpt,
  lexicalMistake,
  misspelling,
  syntaxError,
} from './mistakes.ts';
import { type Token, tokenise } from './tokens.ts';
import { KEYWORDS, isDeclaringWord, nodeTypeOf, parentTypeOf } from './words.ts';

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
  /** On a line's first phrase: the weight, case or score that follows the marks. */
  readonly weight?: Argument;
  /** The `@case` or `@score` that gives that. */
  readonly childWord?: Token;
  /** What the clauses after its arguments declare. `from` is where those arguments end. */
  declared?: { readonly word: Token; readonly from: number; readonly declarations: Declarations };
  /** On a line's first phrase: the `//` comment that ends the line. */
  remark?: Token;
  /** The end of its last argument or closing parenthesis. */
  to: number;
  /** The first word in its parentheses that Panda ignores, and that may have been meant as a child. */
  ignoredWord?: Token;
}

function ignoresMoreArguments({ type, args }: Phrase): boolean {
  const takesChildren = type.children.max > 0;
  return KEYWORDS.has(type.type) && takesChildren && !type.rest && args.length >= type.parameters.length;
}

/** What has been read of one line. */
interface LineState {
  readonly line: number;
  marks: number;
  weight?: Argument;
  childWord?: Token;
  first?: Phrase;
}

function beginPhrase(file: TextFile, word: Token, { marks, weight, childWord, first }: LineState): Phrase {
  const mistake = misspelling(word.text);
  if (mistake) throw syntaxError(file, word, mistake);
  const type = nodeTypeOf(word.text);
  if (!type) throw syntaxError(file, word, describeUnknownAddition(word.text));
  const phrase = { word, type, args: [], literals: [], marks, to: word.to };
  if (first) return phrase;
  // Tabs that line up the nodes after their cases do not nest them.
  return { ...phrase, word: childWord ? { ...word, depth: childWord.depth } : word, weight, childWord };
}

function declare(file: TextFile, phrase: Phrase, clause: Clause): void {
  const { word = clause.word, from = phrase.to, declarations = {} } = phrase.declared ?? {};
  phrase.declared = { word, from, declarations: withClause(file, declarations, clause) };
  phrase.to = clause.to;
}

function finishLine(file: TextFile, { childWord, first }: LineState): void {
  if (childWord && !first)
    throw syntaxError(file, childWord, `${childWord.text}(…) needs its node after it, on the same line.`);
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

/** Groups a script's tokens into phrases, in reading order. Throws an `InputError` at the first mistake. */
export function* readPhrases(file: TextFile): Generator<Phrase, void> {
  let phrase: Phrase | undefined;
  let open: Token | undefined;
  const finish = (finished: Phrase): Phrase => {
    if (!open) return finished;
    throw syntaxError(file, open, 'This "(" is never closed. Add ")" on the same line.');
  };
  let state: LineState = { line: 0, marks: 0 };
  const tokens = tokenise(file.text);
  for (const token of tokens) {
    if (token.line !== state.line) {
      finishLine(file, state);
      state = { line: token.line, marks: 0 };
    }
    if (token.kind === 'comment' && state.first && token.text.startsWith('//')) state.first.remark = token;
    if (token.kind === 'comment' || token.kind === 'comma') continue;
    if (token.kind === 'word' && isDeclaringWord(token.text)) {
      if (open || phrase?.word.line !== token.line)
        throw syntaxError(file, token, describeMisplacedDeclaration(token.text));
      declare(file, phrase, readClause(file, token, tokens));
      continue;
    }
    if (phrase?.declared && token.line === phrase.word.line && token.kind !== 'word')
      throw syntaxError(file, token, `${excerpt(token.text)} stands after the closing ")". Remove it.`);
    if (phrase && (token.line !== phrase.word.line || (token.kind === 'word' && !open))) {
      yield finish(phrase);
      phrase = undefined;
    }
    const mistake = lexicalMistake(token);
    if (mistake) throw syntaxError(file, token, mistake);
    if (!phrase && token.kind === 'word' && parentTypeOf(token.text)) {
      if (state.first || state.childWord)
        throw syntaxError(file, token, `${token.text} begins a child's line. Move it to a new one.`);
      state.childWord = token;
      state.weight = onlyArgument(file, readClause(file, token, tokens));
      continue;
    }
    if (!phrase && !state.childWord && token.kind !== 'word' && (token.kind === 'off' || state.marks > 0)) {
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
  finishLine(file, state);
  if (phrase) yield finish(phrase);
}
