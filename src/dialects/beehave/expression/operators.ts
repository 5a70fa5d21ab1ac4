import { ExpressionError, describeType, isEqual } from '../../../engine/operators.ts';

/** Godot would fail to evaluate it too. Any other `ExpressionError` is something that only Godot can work out. */
export class Failure extends ExpressionError {}

const LONGEST_TEXT = 100_000;

function mismatch(sign: string, left: unknown, right: unknown): never {
  throw new Failure(`${sign} cannot take ${describeType(left)} and ${describeType(right)}`);
}

/** Lists, dictionaries and vectors have operators of their own in Godot. */
function requirePlain(sign: string, ...values: unknown[]): void {
  const other = values.find((value) => typeof value === 'object' && value !== null);
  if (other) throw new ExpressionError(`${sign} is not simulated for ${describeType(other)}`);
}

export function compare(sign: string, left: unknown, right: unknown): boolean {
  const isAlike = describeType(left) === describeType(right);
  if (sign === '==' || sign === '!=') {
    if (!isAlike && left !== null && right !== null) mismatch(sign, left, right);
    return isEqual(left, right) === (sign === '==');
  }
  if (!isAlike || left === null || (typeof left === 'boolean' && sign.endsWith('=')))
    mismatch(sign, left, right);
  requirePlain(sign, left);
  const [first, second] = (sign.startsWith('<') ? [left, right] : [right, left]) as [number, number];
  return sign.endsWith('=') ? first <= second : first < second;
}

export function negation(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length === 0 : !value;
}

/** Both sides are always evaluated. */
export function logic(sign: string, left: unknown, right: unknown): boolean {
  requirePlain(sign, left, right);
  if (typeof left === 'string' || typeof right === 'string') mismatch(sign, left, right);
  return sign === 'and' ? !!left && !!right : !!left || !!right;
}

export function arithmetic(sign: string, left: unknown, right: unknown, isFloat: boolean): number | string {
  requirePlain(sign, left, right);
  if (typeof left === 'string' && sign === '%') throw new ExpressionError('formatting text is not simulated');
  if (typeof left === 'string' && typeof right === 'string' && sign === '+') {
    if (left.length + right.length <= LONGEST_TEXT) return left + right;
    throw new ExpressionError(`the joined text is longer than the limit of ${LONGEST_TEXT} characters`);
  }
  if (typeof left !== 'number' || typeof right !== 'number') return mismatch(sign, left, right);
  if (sign === '%' && (isFloat || !Number.isInteger(left) || !Number.isInteger(right)))
    throw new Failure('% takes only whole numbers');
  if ((sign === '%' || sign === '/') && right === 0 && !isFloat) throw new Failure('it divides by zero');
  const quotient = isFloat ? left / right : Math.trunc(left / right);
  const result =
    { '+': left + right, '-': left - right, '*': left * right, '/': quotient }[sign] ?? left % right;
  if (!Number.isFinite(result)) throw new ExpressionError(`${left} ${sign} ${right} has no finite result`);
  return result || 0;
}
