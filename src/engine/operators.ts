export class ExpressionError extends Error {}

export function isTruthy(value: unknown): boolean {
  return value !== false && value !== null && value !== 0 && value !== '';
}

export function describeType(value: unknown): string {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'string') return 'text';
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}

export function isData(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  return Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
}

const DEEPEST_COMPARISON = 64;

/** Lists and plain objects compare by value; a game's own objects are equal only to themselves. */
export function isEqual(left: unknown, right: unknown, depth = 0): boolean {
  if (left === right) return true;
  if (!isData(left) || !isData(right) || Array.isArray(left) !== Array.isArray(right)) return false;
  if (depth > DEEPEST_COMPARISON) throw new ExpressionError('These values are nested too deeply to compare.');
  const fields = Object.keys(left);
  return (
    fields.length === Object.keys(right).length &&
    fields.every((field) => Object.hasOwn(right, field) && isEqual(left[field], right[field], depth + 1))
  );
}

/** A missing field reads as null, like a missing key. Methods and JavaScript's own members are never reached. */
export function fieldOf(owner: unknown, field: unknown): unknown {
  if (typeof field !== 'string' && typeof field !== 'number') {
    throw new ExpressionError(`An index must be a number or text, not ${describeType(field)}.`);
  }
  if (owner === null || (field in Object.prototype && !Object.hasOwn(owner as object, field))) return null;
  const value = (owner as Record<string, unknown>)[field];
  return value === undefined || typeof value === 'function' ? null : value;
}

export function negate(value: unknown): number {
  if (typeof value === 'number') return 0 - value;
  throw new ExpressionError(`Cannot negate ${describeType(value)}.`);
}

type Operator = (left: unknown, right: unknown) => unknown;

function mismatch(symbol: string, left: unknown, right: unknown): never {
  throw new ExpressionError(`Cannot apply ${symbol} to ${describeType(left)} and ${describeType(right)}.`);
}

function arithmetic(symbol: string, apply: (left: number, right: number) => number): Operator {
  return (left, right) => {
    if (typeof left !== 'number' || typeof right !== 'number') return mismatch(symbol, left, right);
    const result = apply(left, right);
    if (!Number.isFinite(result))
      throw new ExpressionError(`${left} ${symbol} ${right} has no finite result.`);
    return result;
  };
}

function ordering(
  symbol: string,
  apply: (left: number | string, right: number | string) => boolean,
): Operator {
  return (left, right) =>
    (typeof left === 'number' || typeof left === 'string') && typeof left === typeof right
      ? apply(left, right as typeof left)
      : mismatch(symbol, left, right);
}

const LONGEST_TEXT = 100_000;
const add = arithmetic('+', (left, right) => left + right);

function addOrJoin(left: unknown, right: unknown): unknown {
  if (typeof left !== 'string' || typeof right !== 'string') return add(left, right);
  if (left.length + right.length <= LONGEST_TEXT) return left + right;
  throw new ExpressionError(`The joined text is longer than the limit of ${LONGEST_TEXT} characters.`);
}

export const BINARY_OPERATORS: ReadonlyMap<string, Operator> = new Map<string, Operator>([
  ['+', addOrJoin],
  ['-', arithmetic('-', (left, right) => left - right)],
  ['*', arithmetic('*', (left, right) => left * right)],
  ['/', arithmetic('/', (left, right) => left / right)],
  ['%', arithmetic('%', (left, right) => left % right)],
  ['<', ordering('<', (left, right) => left < right)],
  ['<=', ordering('<=', (left, right) => left <= right)],
  ['>', ordering('>', (left, right) => left > right)],
  ['>=', ordering('>=', (left, right) => left >= right)],
  ['==', (left, right) => isEqual(left, right)],
  ['!=', (left, right) => !isEqual(left, right)],
]);
