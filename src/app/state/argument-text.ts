import {
  type Argument,
  type ArgumentKind,
  INT_RANGE,
  formatArgument,
  kindOf,
  valueOf,
} from '../../model/argument.ts';
import { Refusal } from '../../model/problem.ts';

export function argumentText(argument: Argument): string {
  return kindOf(argument) === 'float' ? formatArgument(argument) : String(valueOf(argument));
}

export function parseNumber(text: string): number {
  const plain = text.normalize('NFKC').trim();
  if (plain !== '' && Number.isFinite(Number(plain))) return Number(plain) + 0;
  throw new Refusal(plain.includes(',') ? 'Write the number with a dot and no commas.' : 'Enter a number.');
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
    case 'key':
      if (text.trim() === '') throw new Refusal('Enter the name of a key.');
      return { key: text.trim() };
  }
}
