import type { KeyReader } from '../../../engine/expression.ts';
import { type Formula, kindOfOperator, negated, valueFormula } from '../../../engine/node-facts.ts';
import { ExpressionError } from '../../../engine/operators.ts';
import { LIMITS } from '../../../model/limits.ts';
import type { Json } from '../../../model/project.ts';
import { unquote } from '../../shared/godot-values.ts';
import { Failure, arithmetic, compare, logic, negation } from './operators.ts';

/** An expression, or a part of one. */
export interface Term {
  /** Throws a `Failure` where Godot would fail, and any other `ExpressionError` where it cannot be told. */
  readonly evaluate: (board: KeyReader) => unknown;
  /** The keys that it reads by name. */
  readonly keys: readonly string[];
  readonly formula: Formula;
  /** Where the text tells. The simulated blackboard does not keep 5 apart from 5.0. */
  readonly kind?: 'int' | 'float';
  /** If it is a string literal. */
  readonly text?: string;
  /** If it is nothing but `get_value` of this key, with no default. */
  readonly lookup?: string;
  /** If it is only words without quotes, or nothing at all, which always fails. */
  readonly bare?: string;
}

export const TOKEN =
  /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|[\p{L}_][\p{L}\p{N}_]*|[<>=!]=|&&|\|\||\S/gsu;
const BARE_WORDS = /^([\p{L}_][\p{L}\p{N}_ ]*)?$/u;
const SPELLINGS = new Map([
  ['&&', 'and'],
  ['||', 'or'],
  ['!', 'not'],
]);
const CONSTANTS = new Map<string, unknown>([
  ['true', true],
  ['false', false],
  ['null', null],
  ['PI', Math.PI],
  ['TAU', 2 * Math.PI],
]);
/** Words that mean something without quotes: operators, constants, and members of the Blackboard node. */
const MEANINGFUL = new Set([
  ...SPELLINGS.values(),
  ...CONSTANTS.keys(),
  'in',
  'self',
  'INF',
  'NAN',
  'name',
  'owner',
  'blackboard',
]);

/** The loosest first. `not` stands between `and` and the comparisons. */
const LEVELS = [['or'], ['and'], ['==', '!=', '<', '<=', '>', '>='], ['+', '-'], ['*', '/', '%']];
const COMPARING = 2;

/** The blackboard's keys may be of any type. */
export function keyNamed(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function constant(value: unknown, more?: Partial<Term>): Term {
  return { evaluate: () => value, keys: [], formula: valueFormula(value as Json), ...more };
}

function binary(level: number, sign: string, left: Term, right: Term): Term {
  const keys = [...left.keys, ...right.keys];
  const formula: Formula = { kind: kindOfOperator(sign), parts: [left.formula, right.formula] };
  if (level <= COMPARING) {
    const apply = level === COMPARING ? compare : logic;
    return { keys, formula, evaluate: (board) => apply(sign, left.evaluate(board), right.evaluate(board)) };
  }
  const isFloat = left.kind === 'float' || right.kind === 'float';
  const kind = isFloat ? 'float' : left.kind && right.kind;
  if (sign === '/' && !kind)
    throw new ExpressionError('whether its / rounds down depends on types that only the game knows');
  return {
    keys,
    formula,
    kind,
    evaluate: (board) => arithmetic(sign, left.evaluate(board), right.evaluate(board), isFloat),
  };
}

function call(name: string, args: readonly Term[]): Term {
  const [key, fallback] = args;
  const most = { get_value: 2, has_value: 1 }[name];
  if (typeof most !== 'number') throw new ExpressionError(`it calls ${name}()`);
  if (!key || args.length > most)
    throw new ExpressionError(`it gives ${name}() ${key ? 'a section' : 'no key'}`);
  const keys = [...(key.text === undefined ? [] : [key.text]), ...args.flatMap((term) => term.keys)];
  const stored = (board: KeyReader): unknown => board.get(keyNamed(key.evaluate(board)));
  const read: Formula =
    key.text === undefined ? { kind: 'other', parts: [key.formula] } : { kind: 'key', key: key.text };
  if (name === 'has_value')
    return {
      keys,
      formula: { kind: 'equal', parts: [read, valueFormula(null)] },
      evaluate: (board) => stored(board) !== null,
    };
  const evaluate = (board: KeyReader): unknown => {
    const otherwise = fallback?.evaluate(board) ?? null;
    return stored(board) ?? otherwise;
  };
  const isPlain = !fallback || fallback.formula.kind === 'value';
  const formula: Formula = isPlain ? read : { kind: 'other', parts: [read, fallback.formula] };
  return { keys, evaluate, formula, lookup: fallback ? undefined : key.text };
}

class Parser {
  /** Last first. */
  readonly #tokens: string[];

  constructor(source: string) {
    this.#tokens = (source.match(TOKEN) ?? []).map((token) => SPELLINGS.get(token) ?? token).toReversed();
  }

  whole(): Term {
    const term = this.#level(0);
    if (this.#tokens.length > 0) throw this.#stuck();
    return term;
  }

  #stuck(): ExpressionError {
    const token = this.#tokens.at(-1);
    return new ExpressionError(token === undefined ? 'it ends too early' : `it uses ${token}`);
  }

  #take(...wanted: string[]): string | undefined {
    return wanted.includes(this.#tokens.at(-1) ?? '') ? this.#tokens.pop() : undefined;
  }

  #close(): void {
    if (!this.#take(')')) throw this.#stuck();
  }

  #level(level: number): Term {
    if (level === LEVELS.length) return this.#operand();
    if (level === COMPARING && this.#take('not')) {
      const { keys, evaluate, formula } = this.#level(level);
      return {
        keys,
        formula: { kind: 'truth', parts: [formula] },
        evaluate: (board) => negation(evaluate(board)),
      };
    }
    let term = this.#level(level + 1);
    for (let sign; (sign = this.#take(...LEVELS[level]!));)
      term = binary(level, sign, term, this.#level(level + 1));
    return term;
  }

  #operand(): Term {
    if (this.#take('-')) {
      const operand = this.#operand();
      return {
        ...binary(LEVELS.length, '-', constant(0, { kind: 'int' }), operand),
        formula: negated(operand.formula),
      };
    }
    if (this.#take('(')) {
      const inner = this.#level(0);
      this.#close();
      return inner;
    }
    const token = this.#tokens.at(-1) ?? '';
    const literal = literalOf(token);
    if (!literal && !(/^[\p{L}_]/u.test(token) && this.#tokens.at(-2) === '(')) throw this.#stuck();
    this.#tokens.pop();
    if (literal) return literal;
    this.#take('(');
    const args = this.#tokens.at(-1) === ')' ? [] : [this.#level(0)];
    while (this.#take(',')) args.push(this.#level(0));
    this.#close();
    return call(token, args);
  }
}

function literalOf(token: string): Term | undefined {
  if (/^["']./s.test(token)) {
    const text = unquote(
      `"${token.slice(1, -1).replaceAll(/\\.|"/gs, (part) => (part === '"' ? '\\"' : part))}"`,
    );
    return constant(text, { text });
  }
  if (/^\.?\d/.test(token) && Number.isFinite(Number(token)))
    return constant(Number(token), { kind: /^\d+$/.test(token) ? 'int' : 'float' });
  const value = CONSTANTS.get(token);
  return value === undefined
    ? undefined
    : constant(value, { kind: typeof value === 'number' ? 'float' : undefined });
}

/** Reads the part of Godot's expression language that needs no game. An `ExpressionError` says what is beyond it. */
export function compileExpression(source: string): Term {
  if (source.length > LIMITS.expressionLength)
    throw new ExpressionError(`it is longer than the limit of ${LIMITS.expressionLength} characters`);
  const bare = source.trim();
  if (!BARE_WORDS.test(bare) || bare.split(' ').some((word) => MEANINGFUL.has(word)))
    return new Parser(source).whole();
  const evaluate = (): never => {
    throw new Failure(bare ? `${bare} has no quotes` : 'it is empty');
  };
  return { bare, keys: [], formula: valueFormula(null), evaluate };
}
