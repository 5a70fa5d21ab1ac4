import jsep from 'jsep';
import { LIMITS } from '../model/limits.ts';
import { describeError } from '../model/problem.ts';
import { BINARY_OPERATORS, ExpressionError, fieldOf, isTruthy, negate } from './operators.ts';

export interface KeyReader {
  get(key: string): unknown;
}

type Evaluate = (keys: KeyReader) => unknown;

export interface Expression {
  /** Throws an `ExpressionError` where values do not suit their operator. */
  readonly evaluate: Evaluate;
  /** The blackboard keys that it reads. */
  readonly keys: ReadonlySet<string>;
}

function compileBinary(operator: string, left: Evaluate, right: Evaluate): Evaluate {
  if (operator === '&&') return (keys) => isTruthy(left(keys)) && isTruthy(right(keys));
  if (operator === '||') return (keys) => isTruthy(left(keys)) || isTruthy(right(keys));
  const apply = BINARY_OPERATORS.get(operator);
  if (apply) return (keys) => apply(left(keys), right(keys));
  const hint = operator.endsWith('==') ? `: write ${operator.slice(0, 2)}` : '';
  throw new ExpressionError(`There is no operator ${operator}${hint}.`);
}

/** The parser takes any character outside ASCII for a letter, so `hp＜3` would quietly be one missing key. */
const LOOK_ALIKE = /^[０-９]|[\s\u200B！-／：-＠［-＾｛-～‘’“”「」≤≥≦≧≠×÷−]/;

function checkedName(name: string): string {
  const found = LOOK_ALIKE.exec(name)?.[0];
  if (found === undefined) return name;
  throw new ExpressionError(
    `"${name}" holds "${found}": type spaces, digits, quotes and operators in plain ASCII.`,
  );
}

function compileSyntax(syntax: jsep.Expression, used: Set<string>): Evaluate {
  const compile = (inner: jsep.Expression): Evaluate => compileSyntax(inner, used);
  const node = syntax as jsep.CoreExpression;
  if (node.type === 'Literal') {
    if (node.value === Infinity) throw new ExpressionError(`${node.raw} is too large a number.`);
    return () => node.value;
  }
  if (node.type === 'Identifier' || node.type === 'ThisExpression') {
    const key = node.type === 'Identifier' ? checkedName(node.name) : 'this';
    if (key.startsWith('$')) throw new ExpressionError(`In an expression, write ${key} without the $.`);
    used.add(key);
    return (keys) => keys.get(key);
  }
  if (node.type === 'MemberExpression') {
    const owner = compile(node.object);
    const name = node.computed ? undefined : checkedName((node.property as jsep.Identifier).name);
    const field: Evaluate = name === undefined ? compile(node.property) : () => name;
    return (keys) => fieldOf(owner(keys), field(keys));
  }
  if (node.type === 'UnaryExpression') {
    const operand = compile(node.argument);
    if (node.operator === '!') return (keys) => !isTruthy(operand(keys));
    if (node.operator === '-') return (keys) => negate(operand(keys));
    throw new ExpressionError(`There is no operator ${node.operator} before a value.`);
  }
  if (node.type === 'BinaryExpression')
    return compileBinary(node.operator, compile(node.left), compile(node.right));
  if (node.type === 'ConditionalExpression') {
    const [test, whenTrue, whenFalse] = [
      compile(node.test),
      compile(node.consequent),
      compile(node.alternate),
    ];
    return (keys) => (isTruthy(test(keys)) ? whenTrue(keys) : whenFalse(keys));
  }
  if (node.type === 'CallExpression') throw new ExpressionError('An expression cannot call a function.');
  if (node.type === 'ArrayExpression') throw new ExpressionError('An expression cannot make a list.');
  throw new ExpressionError('Two values stand side by side: put an operator between them.');
}

export function parseExpression(source: string): jsep.Expression {
  if (source.trim() === '') throw new ExpressionError('The expression is empty.');
  if (source.length > LIMITS.expressionLength) {
    throw new ExpressionError(
      `The expression is longer than the limit of ${LIMITS.expressionLength} characters.`,
    );
  }
  try {
    return jsep(source);
  } catch (error) {
    const cause = describeError(error);
    throw new ExpressionError(`${cause}.${cause.includes('"="') ? ' To compare, write ==.' : ''}`);
  }
}

/** A null that an operator refuses is most often a key that nothing has set. */
function namingNullKeys(error: ExpressionError, keys: Iterable<string>, reader: KeyReader): ExpressionError {
  const unset = [...keys].filter((key) => reader.get(key) === null);
  if (unset.length === 0 || !error.message.includes('null')) return error;
  return new ExpressionError(`${error.message} There is no value in "${unset.join('", "')}".`);
}

/** Throws an `ExpressionError` that says what is wrong with the text. */
export function compileExpression(source: string): Expression {
  const keys = new Set<string>();
  const compiled = compileSyntax(parseExpression(source), keys);
  const evaluate: Evaluate = (reader) => {
    try {
      return compiled(reader);
    } catch (error) {
      throw error instanceof ExpressionError ? namingNullKeys(error, keys, reader) : error;
    }
  };
  return { evaluate, keys };
}

/** Why the text is not an expression, if it is not. */
export function expressionFault(source: string): string | undefined {
  try {
    compileExpression(source);
    return undefined;
  } catch (error) {
    return describeError(error);
  }
}
