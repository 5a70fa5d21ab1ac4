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

export interface Vector {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
}

/** A game's own vector class counts, as does anything else with those numbers. */
export function isVector(value: unknown): value is Vector {
  if (typeof value !== 'object' || value === null) return false;
  const { x, y, z = 0 } = value as Partial<Vector>;
  return typeof x === 'number' && typeof y === 'number' && typeof z === 'number';
}

export type Operator = (left: unknown, right: unknown) => unknown;

function mismatch(symbol: string, left: unknown, right: unknown): never {
  const isMixed = isVector(left) && isVector(right) && (left.z === undefined) !== (right.z === undefined);
  const what = isMixed
    ? 'vectors of two and of three numbers'
    : `${describeType(left)} and ${describeType(right)}`;
  throw new ExpressionError(`Cannot apply ${symbol} to ${what}.`);
}

/** Refuses anything but two vectors of one size. */
export function insistVectors(symbol: string, left: unknown, right: unknown): asserts left is Vector {
  if (!isVector(left) || !isVector(right) || (left.z === undefined) !== (right.z === undefined))
    mismatch(symbol, left, right);
}

function finite(result: number, left: number, symbol: string, right: number): number {
  if (Number.isFinite(result)) return result;
  throw new ExpressionError(`${left} ${symbol} ${right} has no finite result.`);
}

function byPart(symbol: string, apply: Operator, left: unknown, right: unknown): unknown {
  insistVectors(symbol, left, right);
  const other = right as Vector;
  const [x, y] = [apply(left.x, other.x), apply(left.y, other.y)];
  return left.z === undefined ? { x, y } : { x, y, z: apply(left.z, other.z) };
}

function scaled(vector: Vector, apply: Operator, by: number): unknown {
  const [x, y] = [apply(vector.x, by), apply(vector.y, by)];
  return vector.z === undefined ? { x, y } : { x, y, z: apply(vector.z, by) };
}

const LONGEST_TEXT = 100_000;

function add(left: unknown, right: unknown): unknown {
  if (typeof left === 'number' && typeof right === 'number') return finite(left + right, left, '+', right);
  if (typeof left !== 'string' || typeof right !== 'string') return byPart('+', add, left, right);
  if (left.length + right.length <= LONGEST_TEXT) return left + right;
  throw new ExpressionError(`The joined text is longer than the limit of ${LONGEST_TEXT} characters.`);
}

function subtract(left: unknown, right: unknown): unknown {
  if (typeof left === 'number' && typeof right === 'number') return finite(left - right, left, '-', right);
  return byPart('-', subtract, left, right);
}

function multiply(left: unknown, right: unknown): unknown {
  if (typeof left === 'number' && typeof right === 'number') return finite(left * right, left, '*', right);
  if (typeof left === 'number' && isVector(right)) return scaled(right, multiply, left);
  return typeof right === 'number' && isVector(left)
    ? scaled(left, multiply, right)
    : mismatch('*', left, right);
}

function divide(left: unknown, right: unknown): unknown {
  if (typeof left === 'number' && typeof right === 'number') return finite(left / right, left, '/', right);
  return typeof right === 'number' && isVector(left)
    ? scaled(left, divide, right)
    : mismatch('/', left, right);
}

function remainder(left: unknown, right: unknown): unknown {
  if (typeof left === 'number' && typeof right === 'number') return finite(left % right, left, '%', right);
  return mismatch('%', left, right);
}

/** Gives `left`, once it is sure that both are numbers or both are text, which JavaScript orders alike. */
function ordered(symbol: string, left: unknown, right: unknown): number {
  if (
    typeof left === 'number'
      ? typeof right === 'number'
      : typeof left === 'string' && typeof right === 'string'
  )
    return left as number;
  return mismatch(symbol, left, right);
}

export const BINARY_OPERATORS: ReadonlyMap<string, Operator> = new Map<string, Operator>([
  ['+', add],
  ['-', subtract],
  ['*', multiply],
  ['/', divide],
  ['%', remainder],
  ['<', (left, right) => ordered('<', left, right) < (right as number)],
  ['<=', (left, right) => ordered('<=', left, right) <= (right as number)],
  ['>', (left, right) => ordered('>', left, right) > (right as number)],
  ['>=', (left, right) => ordered('>=', left, right) >= (right as number)],
  ['==', (left, right) => isEqual(left, right)],
  ['!=', (left, right) => !isEqual(left, right)],
]);
