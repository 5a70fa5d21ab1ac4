import {
  type Argument,
  type ArgumentKind,
  INT_RANGE,
  convertArgument,
  formatArgument,
  kindOf,
  valueOf,
} from '../../model/argument.ts';
import { Refusal } from '../../model/problem.ts';
import { parseNumber } from '../ui/number-text.ts';

export function argumentText(argument: Argument): string {
  return kindOf(argument) === 'float' ? formatArgument(argument) : String(valueOf(argument));
}

/** Reads what was typed as an argument of that kind, or throws a `Refusal`. */
export function parseArgument(text: string, kind: ArgumentKind): Argument {
  switch (kind) {
    case 'float':
      return { float: parseNumber(text) };
    case 'int': {
      const int = parseNumber(text);
      if (!Number.isInteger(int)) throw new Refusal('Enter a whole number, or change the type.');
      if (int < INT_RANGE.min || int > INT_RANGE.max)
        throw new Refusal('That is too large for a 32-bit whole number.');
      return { int };
    }
    case 'bool':
      return text === 'true';
    case 'string':
      return text;
    case 'enum':
      if (!/^[^.\s]+(\.[^.\s]+)+$/.test(text.trim())) throw new Refusal('Write it as Type.Member.');
      return { enum: text.trim() };
    case 'key': {
      // Nodes and scripts show a key as `$key`, so people type it that way too.
      const key = text.trim().replace(/^\$/, '');
      if (key === '') throw new Refusal('Enter the name of a key.');
      return { key };
    }
  }
}

/** The argument as another kind. Throws a `Refusal` rather than round a number. */
export function switchKind(argument: Argument, kind: ArgumentKind): Argument {
  const [converted, number] = [convertArgument(argument, kind), Number(valueOf(argument))];
  if (kind === 'int' && Number.isFinite(number) && valueOf(converted) !== number)
    throw new Refusal(`${number} cannot be kept as a whole number. Change the value first.`);
  return converted;
}

/** Splits "health = 100" at its first equals sign. Without one, there is only a key. */
export function splitAssignment(text: string): [key: string, value?: string] {
  const at = text.indexOf('=');
  return at < 0 ? [text.trim()] : [text.slice(0, at).trim(), text.slice(at + 1).trim()];
}

const LITERAL = /"[^"]*"|[^\s,"]+/g;

function parseLiteral(text: string): Argument | undefined {
  if (text.startsWith('"')) return text.slice(1, -1);
  if (/^\$./.test(text)) return { key: text.slice(1) };
  if (text === 'true' || text === 'false') return text === 'true';
  if (/^-?\d{1,9}$/.test(text)) return { int: Number(text) + 0 };
  return /^-?\d*\.\d+$/.test(text) ? { float: Number(text) + 0 } : undefined;
}

/** Reads `2.5, "left" $target`. Undefined unless all of it is numbers, booleans, keys and quoted text. */
export function parseLiterals(text: string): Argument[] | undefined {
  const found = text.match(LITERAL)?.map(parseLiteral);
  const isWhole = /^[\s,]*$/.test(text.replaceAll(LITERAL, ''));
  return isWhole && found?.every((argument) => argument !== undefined) ? found : undefined;
}
