// The `@` words that are not nodes: a tree's `@params(…)` and `@locals(…)`, and a child's `@case(…)` or `@score(…)`.
import { ARGUMENT_KINDS, type Argument } from '../../../model/argument.ts';
import { LIMITS } from '../../../model/limits.ts';
import type { Json, KeyValue, TaskParameter, Tree } from '../../../model/project.ts';
import type { TextFile } from '../../../model/text-file.ts';
import { argumentOf, textOf } from './literals.ts';
import { describeNonLiteral, excerpt, lexicalMistake, misspelling, syntaxError } from './mistakes.ts';
import { extentOfJson } from './quoting.ts';
import type { Token } from './tokens.ts';
import { DECLARING_WORDS } from './words.ts';

export type Declarations = Pick<Tree, 'parameters' | 'locals'>;

/** A word with what stands in its parentheses, less commas and comments. */
export interface Clause {
  readonly word: Token;
  readonly tokens: readonly Token[];
  /** The end of the closing parenthesis. */
  readonly to: number;
}

/** Takes the tokens that follow the word, through its closing parenthesis. */
export function readClause(file: TextFile, word: Token, following: Iterator<Token, void>): Clause {
  const tokens: Token[] = [];
  for (let next = following.next(); !next.done && next.value.line === word.line; next = following.next()) {
    const token = next.value;
    const mistake = lexicalMistake(token);
    if (mistake) throw syntaxError(file, token, mistake);
    if (token.kind === 'comment' || token.kind === 'comma') continue;
    if ((token.kind === 'open') !== (tokens.length === 0)) break;
    if (token.kind === 'close') return { word, tokens: tokens.slice(1), to: token.to };
    tokens.push(token);
  }
  throw syntaxError(file, word, `${word.text} needs one pair of parentheses after it, on the same line.`);
}

function literalOf(file: TextFile, token: Token): Argument {
  if (!ARGUMENT_KINDS.some((kind) => kind === token.kind))
    throw syntaxError(file, token, describeNonLiteral(token.text));
  return argumentOf(file, token);
}

export function onlyArgument(file: TextFile, { word, tokens }: Clause): Argument {
  const [first] = tokens.map((token) => literalOf(file, token));
  if (first !== undefined && tokens.length === 1) return first;
  throw syntaxError(file, word, `${word.text} takes exactly one value, but has ${tokens.length}.`);
}

function nameOf(file: TextFile, token: Token | undefined): string | undefined {
  if (token?.kind === 'string') return textOf(file, token);
  const mistake = token?.kind === 'word' && misspelling(token.text);
  if (mistake) throw syntaxError(file, token, mistake);
  return token?.kind === 'word' ? token.text : undefined;
}

function parametersOf(file: TextFile, { tokens }: Clause): TaskParameter[] {
  const parameters: TaskParameter[] = [];
  for (let at = 0; at < tokens.length;) {
    const first = tokens[at]!;
    const kind = ARGUMENT_KINDS.find((known) => known === first.text);
    const name = kind && nameOf(file, tokens[at + 1]);
    const hasDefault = tokens[at + 2]?.kind === 'equals';
    const usual = hasDefault ? tokens[at + 3] : undefined;
    if (!kind || name === undefined || (hasDefault && !usual)) {
      const message = `The parameter at ${excerpt(first.text)} needs a kind, a name and perhaps a default, as in float speed = 2.0. The kinds are ${ARGUMENT_KINDS.join(', ')}.`;
      throw syntaxError(file, first, message);
    }
    parameters.push({ name, kind, ...(usual && { default: literalOf(file, usual) }) });
    at += hasDefault ? 4 : 2;
  }
  return parameters;
}

function jsonOf(file: TextFile, token: Token): Json {
  const { kind, text } = token;
  if (kind === 'string') return textOf(file, token);
  if (kind === 'json' && extentOfJson(text, 0).depth > LIMITS.valueNesting)
    throw syntaxError(file, token, `A value can nest at most ${LIMITS.valueNesting} levels deep.`);
  const finite = (_: string, value: unknown): unknown => {
    if (value === Infinity || value === -Infinity) throw new RangeError();
    return value === 0 ? 0 : value;
  };
  try {
    return JSON.parse(kind === 'int' || kind === 'float' ? String(Number(text)) : text, finite) as Json;
  } catch {
    const message = `${excerpt(text)} is not a starting value. Write JSON, such as null, 2, "text", [1, 2] or {"x": 0, "y": 0}.`;
    throw syntaxError(file, token, message);
  }
}

function localsOf(file: TextFile, { tokens }: Clause): KeyValue[] {
  const locals: KeyValue[] = [];
  for (let at = 0; at < tokens.length; at += 3) {
    const [first, value] = [tokens[at]!, tokens[at + 2]];
    const key = nameOf(file, first);
    if (key === undefined || tokens[at + 1]?.kind !== 'equals' || !value) {
      const message = `The local at ${excerpt(first.text)} needs a name and a starting value, as in seen = false.`;
      throw syntaxError(file, first, message);
    }
    locals.push({ key, value: jsonOf(file, value) });
  }
  return locals;
}

/** The declarations with those of one more clause. */
export function withClause(file: TextFile, earlier: Declarations, clause: Clause): Declarations {
  if (clause.tokens.length === 0) return earlier;
  const { parameters = [], locals = [] } = earlier;
  return clause.word.text.toLowerCase() === DECLARING_WORDS.parameters
    ? { ...earlier, parameters: [...parameters, ...parametersOf(file, clause)] }
    : { ...earlier, locals: [...locals, ...localsOf(file, clause)] };
}
