import jsep from 'jsep';
import { RUN_LIMITS, plural } from '../model/limits.ts';
import { describeError } from '../model/problem.ts';
import { FUNCTIONS, bindFunction } from './functions.ts';
import { BINARY_OPERATORS, ExpressionError, fieldOf, isTruthy, negate } from './operators.ts';

export interface KeyReader {
  get(key: string): unknown;
}

export type Evaluate<Source> = (source: Source) => unknown;

/** Where an expression's names get their values. */
export interface Binding<Source> {
  key(name: string): Evaluate<Source>;
  /** Those of `AGENT_FUNCTIONS` that can be called here. */
  readonly calls?: Partial<Record<string, Evaluate<Source>>>;
}

/** The functions that need an agent, with where each can be called. None takes an argument. */
export const AGENT_FUNCTIONS: ReadonlyMap<string, string> = new Map([
  ['now', "a node's expression"],
  ['random', "a node's expression"],
  ['isRunning', "a Utility's score"],
]);

export interface Expression<Source = KeyReader> {
  /** Throws an `ExpressionError` where values do not suit their operator. */
  readonly evaluate: Evaluate<Source>;
  /** The blackboard keys that it reads. */
  readonly keys: ReadonlySet<string>;
}

export const BY_NAME: Binding<KeyReader> = { key: (name) => (keys) => keys.get(name) };

function compileBinary<Source>(node: jsep.BinaryExpression, binding: Binding<Source>): Evaluate<Source> {
  const { operator } = node;
  const [left, right] = [compileSyntax(node.left, binding), compileSyntax(node.right, binding)];
  if (operator === '&&') return (source) => isTruthy(left(source)) && isTruthy(right(source));
  if (operator === '||') return (source) => isTruthy(left(source)) || isTruthy(right(source));
  const apply = BINARY_OPERATORS.get(operator);
  if (!apply) {
    const hint = operator.endsWith('==') ? `: write ${operator.slice(0, 2)}` : '';
    throw new ExpressionError(`There is no operator ${operator}${hint}.`);
  }
  if (node.right.type !== 'Literal') return (source) => apply(left(source), right(source));
  const { value } = node.right;
  return (source) => apply(left(source), value);
}

function compileCall<Source>(node: jsep.CallExpression, binding: Binding<Source>): Evaluate<Source> {
  if (node.callee.type !== 'Identifier') throw new ExpressionError('An expression cannot call a method.');
  const { name } = node.callee as jsep.Identifier;
  const [pure, place] = [FUNCTIONS.get(name), AGENT_FUNCTIONS.get(name)];
  if (!pure && !place) {
    const all = [...FUNCTIONS.keys(), ...AGENT_FUNCTIONS.keys()].join(', ');
    throw new ExpressionError(`There is no function "${name}". There are: ${all}.`);
  }
  const { least = 0, most = 0 } = pure ?? {};
  const count = node.arguments.length;
  if (count < least || count > most) {
    const wanted =
      most === least
        ? plural(least, 'argument')
        : `${least} or ${most === Infinity ? 'more' : most} arguments`;
    throw new ExpressionError(`${name} takes ${wanted}, but has ${count}.`);
  }
  if (pure)
    return bindFunction(
      name,
      pure,
      node.arguments.map((operand) => compileSyntax(operand, binding)),
    );
  const bound = binding.calls?.[name];
  if (bound) return bound;
  throw new ExpressionError(`${name}() works only in ${place}.`);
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

function compileSyntax<Source>(syntax: jsep.Expression, binding: Binding<Source>): Evaluate<Source> {
  const compile = (inner: jsep.Expression): Evaluate<Source> => compileSyntax(inner, binding);
  const node = syntax as jsep.CoreExpression;
  if (node.type === 'Literal') {
    if (node.value === Infinity) throw new ExpressionError(`${node.raw} is too large a number.`);
    const { value } = node;
    return () => value;
  }
  if (node.type === 'Identifier' || node.type === 'ThisExpression') {
    const key = node.type === 'Identifier' ? checkedName(node.name) : 'this';
    if (key.startsWith('$')) throw new ExpressionError(`In an expression, write ${key} without the $.`);
    return binding.key(key);
  }
  if (node.type === 'MemberExpression') {
    const owner = compile(node.object);
    const name = node.computed ? undefined : checkedName((node.property as jsep.Identifier).name);
    const field: Evaluate<Source> = name === undefined ? compile(node.property) : () => name;
    return (source) => fieldOf(owner(source), field(source));
  }
  if (node.type === 'UnaryExpression') {
    const operand = compile(node.argument);
    if (node.operator === '!') return (source) => !isTruthy(operand(source));
    if (node.operator === '-') return (source) => negate(operand(source));
    throw new ExpressionError(`There is no operator ${node.operator} before a value.`);
  }
  if (node.type === 'BinaryExpression') return compileBinary(node, binding);
  if (node.type === 'ConditionalExpression') {
    const [test, whenTrue, whenFalse] = [
      compile(node.test),
      compile(node.consequent),
      compile(node.alternate),
    ];
    return (source) => (isTruthy(test(source)) ? whenTrue(source) : whenFalse(source));
  }
  if (node.type === 'CallExpression') return compileCall(node, binding);
  if (node.type === 'ArrayExpression') throw new ExpressionError('An expression cannot make a list.');
  throw new ExpressionError('Two values stand side by side: put an operator between them.');
}

export function parseExpression(source: string): jsep.Expression {
  if (source.trim() === '') throw new ExpressionError('The expression is empty.');
  if (source.length > RUN_LIMITS.expressionLength) {
    throw new ExpressionError(
      `The expression is longer than the limit of ${RUN_LIMITS.expressionLength} characters.`,
    );
  }
  try {
    return jsep(source);
  } catch (error) {
    const cause = describeError(error);
    throw new ExpressionError(`${cause}.${cause.includes('"="') ? ' To compare, write ==.' : ''}`);
  }
}

/** Throws an `ExpressionError` that says what is wrong with the text. Errors of its own should go through `explained`. */
export function bindExpression<Source>(text: string, binding: Binding<Source>): Expression<Source> {
  const keys = new Set<string>();
  const evaluate = compileSyntax(parseExpression(text), {
    calls: binding.calls,
    key: (name) => (keys.add(name), binding.key(name)),
  });
  return { evaluate, keys };
}

/** Names the keys without a value, since a null that an operator refuses is most often one of them. */
export function explained(error: unknown, keys: Iterable<string>, read: (key: string) => unknown): unknown {
  if (!(error instanceof ExpressionError) || !error.message.includes('null')) return error;
  const unset = [...keys].filter((key) => read(key) === null);
  return unset.length > 0
    ? new ExpressionError(`${error.message} There is no value in "${unset.join('", "')}".`)
    : error;
}

/** For an expression that is not a node's. */
export function compileExpression(text: string): Expression {
  const { evaluate, keys } = bindExpression(text, BY_NAME);
  return {
    keys,
    evaluate(reader) {
      try {
        return evaluate(reader);
      } catch (error) {
        throw explained(error, keys, (key) => reader.get(key));
      }
    },
  };
}

/** Why the text is not an expression, if it is not. */
export function expressionFault(text: string, binding = BY_NAME): string | undefined {
  try {
    bindExpression(text, binding);
    return undefined;
  } catch (error) {
    return describeError(error);
  }
}
