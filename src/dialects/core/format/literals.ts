import { type Argument, INT_RANGE } from '../../../model/argument.ts';
import type { TextFile } from '../../../model/text-file.ts';
import { excerpt, syntaxError } from './mistakes.ts';
import { unquote } from './quoting.ts';
import type { Token } from './tokens.ts';

function numberOf(file: TextFile, token: Token): Argument {
  const wide = token.text.startsWith('@');
  // Adding zero turns -0, which JSON cannot hold, into 0.
  const value = Number(token.text.slice(wide ? 1 : 0)) + 0;
  if (token.kind === 'int' && value >= INT_RANGE.min && value <= INT_RANGE.max) return { int: value };
  if (token.kind === 'float' && Number.isFinite(wide ? value : Math.fround(value))) return { float: value };
  const range = token.kind === 'int' ? `${INT_RANGE.min} and ${INT_RANGE.max}` : '-3.4e38 and 3.4e38';
  throw syntaxError(file, token, `${excerpt(token.text)} does not fit in 32 bits. Keep it between ${range}.`);
}

export function textOf(file: TextFile, token: Token): string {
  const { kind, text } = token;
  if (!text.endsWith('"')) return kind === 'key' ? text.slice(1) : text;
  if (text.startsWith('"')) return text.slice(1, -1);
  const unquoted = unquote(text.slice(text.indexOf('"')));
  if (unquoted !== undefined) return unquoted;
  const message = `${excerpt(text)} has a faulty escape. Write \\\\ for a backslash, \\" for a quote, \\t for a tab and \\n for a line break.`;
  throw syntaxError(file, token, message);
}

export function argumentOf(file: TextFile, token: Token): Argument {
  const { kind, text } = token;
  if (kind === 'string') return textOf(file, token);
  if (kind === 'bool') return text === 'true';
  if (kind === 'enum') return { enum: textOf(file, token) };
  return kind === 'key' ? { key: textOf(file, token) } : numberOf(file, token);
}
