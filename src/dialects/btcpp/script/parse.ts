import { LIMITS, formatCount } from '../../../model/limits.ts';

/** A script that cannot be read or run, or a port that holds no usable value. It ends the whole tick. */
export class ScriptError extends Error {}

export type Value = string | { readonly number: number; readonly isReal: boolean };

export type Term =
  | { readonly kind: 'value'; readonly value: Value }
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'unary'; readonly operator: string; readonly operand: Term }
  /** Operators of one strength, applied from the left or, for comparisons, to each pair of neighbours. */
  | {
      readonly kind: 'chain' | 'comparison';
      readonly operators: readonly string[];
      readonly operands: readonly Term[];
    }
  | { readonly kind: 'choice'; readonly condition: Term; readonly whenTrue: Term; readonly whenFalse: Term }
  | { readonly kind: 'assignment'; readonly operator: string; readonly name: string; readonly value: Term };

/** Its statements: at least one. */
export type Statements = readonly Term[];

const ASSIGNMENTS = [':=', '=', '+=', '-=', '*=', '/='];
const COMPARISONS = ['==', '!=', '<', '>', '<=', '>='];
/** Loosest first. */
const STRENGTHS = [['||'], ['&&'], COMPARISONS, ['|', '^'], ['&'], ['+', '-', '..'], ['*', '/']];
const UNARY = ['-', '!', '~'];

const NUMBER = /0[xX][\da-fA-F]+|\d+(?:\.(?!\.)\d*)?(?:[eE][-+]?\d+)?/;
const NAME = /@?[\p{L}_][\p{L}\p{N}_]*/u;
export const TOKEN = new RegExp(
  `${NUMBER.source}|${NAME.source}|'[^']*'|"[^"]*"|[-+*/:=!<>]=|&&|\\|\\||\\.\\.|\\S`,
  'gu',
);
const STARTS_NAME = new RegExp(`^${NAME.source}`, 'u');
const DEEPEST = 64;

class Parser {
  readonly #tokens: RegExpExecArray[];
  #next = 0;
  #depth = 0;

  constructor(source: string) {
    this.#tokens = [...source.matchAll(TOKEN)];
  }

  script(): Statements {
    if (this.#tokens.length === 0) throw new ScriptError('The script is empty.');
    const statements: Term[] = [];
    while (this.#peek() !== undefined) {
      statements.push(this.#statement());
      if (this.#peek() !== undefined) this.#expect(';', 'an operator or ";"');
      while (this.#take([';']));
    }
    return statements;
  }

  #peek(): string | undefined {
    return this.#tokens[this.#next]?.[0];
  }

  #take(wanted: readonly string[]): string | undefined {
    const token = this.#peek();
    if (token === undefined || !wanted.includes(token)) return undefined;
    this.#next++;
    return token;
  }

  #expect(token: string, wanted = `"${token}"`): void {
    if (!this.#take([token])) throw this.#unexpected(wanted);
  }

  #unexpected(wanted: string): ScriptError {
    const token = this.#tokens[this.#next];
    if (!token) return new ScriptError(`The script ends where it needs ${wanted}.`);
    const place = `at character ${token.index + 1}`;
    if (token[0] === "'" || token[0] === '"')
      return new ScriptError(`The text that opens ${place} is never closed.`);
    return new ScriptError(`The script needs ${wanted} ${place}, but has "${token[0]}".`);
  }

  #nested(parse: () => Term): Term {
    if (++this.#depth > DEEPEST)
      throw new ScriptError(`The script is nested more than ${DEEPEST} levels deep.`);
    const term = parse();
    this.#depth--;
    return term;
  }

  #statement(): Term {
    return this.#nested(() => {
      const target = this.#choice();
      const operator = this.#take(ASSIGNMENTS);
      if (!operator) return target;
      if (target.kind !== 'name') throw new ScriptError(`Only a name can stand before "${operator}".`);
      return { kind: 'assignment', operator, name: target.name, value: this.#statement() };
    });
  }

  #choice(): Term {
    const condition = this.#chain(0);
    if (!this.#take(['?'])) return condition;
    const whenTrue = this.#statement();
    this.#expect(':');
    return { kind: 'choice', condition, whenTrue, whenFalse: this.#nested(() => this.#choice()) };
  }

  #chain(strength: number): Term {
    const wanted = STRENGTHS[strength];
    if (!wanted) return this.#operand();
    const operands = [this.#chain(strength + 1)];
    const operators: string[] = [];
    for (let operator = this.#take(wanted); operator; operator = this.#take(wanted)) {
      operators.push(operator);
      operands.push(this.#chain(strength + 1));
    }
    if (operators.length === 0) return operands[0]!;
    return { kind: wanted === COMPARISONS ? 'comparison' : 'chain', operators, operands };
  }

  #operand(): Term {
    const operator = this.#take(UNARY);
    if (operator) return { kind: 'unary', operator, operand: this.#nested(() => this.#operand()) };
    if (this.#take(['('])) {
      const inner = this.#statement();
      this.#expect(')');
      return inner;
    }
    const token = this.#peek() ?? '';
    const value = valueOf(token);
    if (value === undefined && !STARTS_NAME.test(token)) throw this.#unexpected('a value');
    this.#next++;
    return value === undefined ? { kind: 'name', name: token } : { kind: 'value', value };
  }
}

function valueOf(token: string): Value | undefined {
  if (token === 'true' || token === 'false') return { number: Number(token === 'true'), isReal: true };
  if (/^\d/.test(token)) return { number: Number(token), isReal: !/^(\d+$|0x)/i.test(token) };
  return /^['"]./s.test(token) ? token.slice(1, -1) : undefined;
}

/** The script, or what is wrong with it. */
export function parseScript(source: string): Statements | ScriptError {
  if (source.length > LIMITS.codeLength)
    return new ScriptError(`The script is longer than ${formatCount(LIMITS.codeLength)} characters.`);
  try {
    return new Parser(source).script();
  } catch (error) {
    if (error instanceof ScriptError) return error;
    throw error;
  }
}

export type Access = readonly [key: string, access: 'read' | 'write'];

/** The names that a term reads and writes, in order and with repeats. */
export function accessesIn(term: Term): Access[] {
  switch (term.kind) {
    case 'value':
      return [];
    case 'name':
      return [[term.name, 'read']];
    case 'unary':
      return accessesIn(term.operand);
    case 'chain':
    case 'comparison':
      return term.operands.flatMap(accessesIn);
    case 'choice':
      return [term.condition, term.whenTrue, term.whenFalse].flatMap(accessesIn);
    case 'assignment': {
      const reads: Access[] = term.operator === ':=' || term.operator === '=' ? [] : [[term.name, 'read']];
      return [...accessesIn(term.value), ...reads, [term.name, 'write']];
    }
  }
}
