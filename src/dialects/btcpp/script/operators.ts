import { parseNumber } from '../literals.ts';
import { ScriptError, type Value } from './parse.ts';

/** A C float's epsilon, which the library compares doubles by. */
const EPSILON = 2 ** -23;

export function real(number: number): Value {
  return { number, isReal: true };
}

export function integer(number: number | boolean): Value {
  return { number: Number(number), isReal: false };
}

/** As the library turns a value into text. */
export function textOf(value: Value): string {
  if (typeof value === 'string') return value;
  return value.isReal ? value.number.toFixed(6) : String(value.number);
}

/** As a message shows a value. */
export function show(value: Value): string {
  return typeof value === 'string' ? `'${value}'` : String(value.number);
}

export function isNear(first: number, second: number): boolean {
  return first === second || Math.abs(first - second) <= EPSILON;
}

/** The number that a text spells, if any. */
export function numberIn(text: string): number | undefined {
  return text === 'true' || text === 'false' ? Number(text === 'true') : parseNumber(text);
}

export function isTrue(value: Value): boolean {
  if (typeof value !== 'string' && value.number >= 0) return value.number > 0;
  throw new ScriptError(`A condition must be zero or a positive number, but this one is ${show(value)}.`);
}

/** Unlike other conditions, that of `?:` may be negative, or a text that spells a number. */
export function choosesFirst(value: Value): boolean {
  const number = typeof value === 'string' ? parseNumber(value) : value.number;
  if (number === undefined) throw new ScriptError(`"?" needs a number, but got the text ${show(value)}.`);
  return number !== 0;
}

function numberFor(operator: string, value: Value): number {
  if (typeof value !== 'string') return value.number;
  throw new ScriptError(`"${operator}" needs a number, but got the text ${show(value)}.`);
}

function bitsFor(operator: string, value: Value): bigint {
  const number = numberFor(operator, value);
  if (Number.isInteger(number)) return BigInt(number);
  throw new ScriptError(`"${operator}" needs a whole number, but got ${number}.`);
}

export function applyUnary(operator: string, value: Value): Value {
  if (operator === '!') return real(Number(numberFor(operator, value) === 0));
  return real(operator === '~' ? Number(~bitsFor(operator, value)) : 0 - numberFor(operator, value));
}

const ARITHMETIC: Readonly<Record<string, (left: number, right: number) => Value>> = {
  '+': (left, right) => real(left + right),
  '-': (left, right) => real(left - right),
  '*': (left, right) => real(left * right),
  '/': (left, right) => real(left / right),
  '&&': (left, right) => real(Number(isTrue(real(left)) && isTrue(real(right)))),
  '||': (left, right) => real(Number(isTrue(real(left)) || isTrue(real(right)))),
};

const BITWISE: Readonly<Record<string, (left: bigint, right: bigint) => bigint>> = {
  '&': (left, right) => left & right,
  '|': (left, right) => left | right,
  '^': (left, right) => left ^ right,
};

/** Stops a script that doubles a text from using up the page's memory. */
const LONGEST_TEXT = 100_000;

function join(left: Value, right: Value): string {
  if (typeof left !== 'string' && typeof right !== 'string')
    throw new ScriptError(`".." needs a text on one side, but got ${show(left)} and ${show(right)}.`);
  const text = textOf(left) + textOf(right);
  if (text.length > LONGEST_TEXT) throw new ScriptError('The joined text is too long to simulate.');
  return text;
}

export function applyBinary(operator: string, left: Value, right: Value): Value {
  if (operator === '..' || (operator === '+' && typeof left === 'string' && typeof right === 'string'))
    return join(left, right);
  const bitwise = BITWISE[operator];
  return bitwise
    ? real(Number(bitwise(bitsFor(operator, left), bitsFor(operator, right))))
    : ARITHMETIC[operator]!(numberFor(operator, left), numberFor(operator, right));
}

function comparable(value: Value): number {
  const number = typeof value === 'string' ? numberIn(value) : value.number;
  if (number === undefined)
    throw new ScriptError(`The text ${show(value)} cannot be compared with a number.`);
  return number;
}

export function compare(operator: string, left: Value, right: Value): boolean {
  const [first, second] =
    typeof left === 'string' && typeof right === 'string'
      ? [left, right]
      : [comparable(left), comparable(right)];
  const isEqual = typeof first === 'string' ? first === second : isNear(first, second as number);
  if (operator === '==' || operator === '!=') return isEqual === (operator === '==');
  if (operator.length === 2 && first === second) return true;
  return operator.startsWith('<') ? first < second : first > second;
}
