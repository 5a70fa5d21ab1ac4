import {
  applyBinary,
  applyUnary,
  choosesFirst,
  compare,
  integer,
  numberIn,
  real,
  show,
} from './operators.ts';
import { type Statements, ScriptError, type Term, type Value } from './parse.ts';

/** The blackboard, as a script sees it. */
export interface Environment {
  /** Undefined if there is no such entry. */
  read(name: string): Value | undefined;
  /** Undefined if there is no such entry, or it can take any value. */
  typeOf(name: string): 'text' | 'integer' | 'real' | undefined;
  /** For an entry that a port created as the tree was loaded: that port's type, or `any`. */
  portTypeOf(name: string): 'integer' | 'real' | 'any' | undefined;
  write(name: string, value: Value): void;
}

/** The value as the entry would hold it: an entry keeps its first type, and an empty one reads a text as its port would. */
function fitted(name: string, value: Value, environment: Environment): Value {
  const type =
    environment.typeOf(name) ?? (typeof value === 'string' ? environment.portTypeOf(name) : undefined);
  if (!type || type === 'any' || (type === 'text' && typeof value === 'string')) return value;
  const number = typeof value === 'string' ? numberIn(value) : value.number;
  if (number !== undefined && type === 'real') return real(number);
  if (number !== undefined && type === 'integer' && Number.isInteger(number)) return integer(number);
  const holds = { text: 'text', integer: 'whole numbers', real: 'numbers' }[type];
  throw new ScriptError(`${name} holds ${holds}, so it cannot take ${show(value)}.`);
}

export function store(name: string, value: Value, environment: Environment): Value {
  const stored = fitted(name, value, environment);
  environment.write(name, stored);
  return stored;
}

function read(name: string, environment: Environment): Value {
  const value = environment.read(name);
  if (value === undefined)
    throw new ScriptError(
      `${name} is not on the blackboard. Give it a starting value, or create it with ":=".`,
    );
  return value;
}

function evaluate(term: Term, environment: Environment): Value {
  const valueOf = (operand: Term): Value => evaluate(operand, environment);
  switch (term.kind) {
    case 'value':
      return term.value;
    case 'name':
      return read(term.name, environment);
    case 'unary':
      return applyUnary(term.operator, valueOf(term.operand));
    case 'chain':
      return term.operands
        .map(valueOf)
        .reduce((left, right, at) => applyBinary(term.operators[at - 1]!, left, right));
    case 'comparison': {
      let left = valueOf(term.operands[0]!);
      return real(
        Number(
          term.operators.every((operator, at) =>
            compare(operator, left, (left = valueOf(term.operands[at + 1]!))),
          ),
        ),
      );
    }
    case 'choice':
      return valueOf(choosesFirst(valueOf(term.condition)) ? term.whenTrue : term.whenFalse);
    case 'assignment': {
      const { name, operator } = term;
      const value = valueOf(term.value);
      if (operator === ':=' || (operator === '=' && environment.portTypeOf(name)))
        return store(name, value, environment);
      const old = read(name, environment);
      return store(name, operator === '=' ? value : applyBinary(operator[0]!, old, value), environment);
    }
  }
}

/** Gives the last statement's value, or throws a `ScriptError`. */
export function runScript(script: Statements, environment: Environment): Value {
  return script.map((statement) => evaluate(statement, environment)).at(-1)!;
}
