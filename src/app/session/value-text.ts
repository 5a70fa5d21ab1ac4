import { expressionFault } from '../../engine/expression.ts';
import { LIMITS } from '../../model/limits.ts';
import { Refusal } from '../../model/problem.ts';
import type { Json } from '../../model/project.ts';

export function formatValue(value: unknown): string {
  return JSON.stringify(value ?? null);
}

function isStorable(value: unknown, depth = 0): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  if (typeof value !== 'object' || value === null) return true;
  return depth < LIMITS.valueNesting && Object.values(value).every((inner) => isStorable(inner, depth + 1));
}

/** Reads a value as a person types it: JSON, or plain words for text. */
export function parseValue(typed: string): Json {
  const text = typed.trim();
  if (text === '') return null;
  // Full-width digits and "True" are numbers and booleans as people type them, not text.
  const plain = text.normalize('NFKC').toLowerCase();
  if (/^(true|false|null)$/.test(plain)) return JSON.parse(plain) as Json;
  if (/^'[^']*'$/.test(text)) return text.slice(1, -1);
  const isNumber = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/.test(plain);
  if (!isNumber && !/^([[{"]|[+-]?\d\S*$)/.test(plain)) return text;
  let value: unknown;
  try {
    value = isNumber ? Number(plain) : JSON.parse(text);
  } catch {
    throw new Refusal('Write it as JSON, such as 1.5, "text", [1, 2] or {"x": 1, "y": 2}.');
  }
  if (isStorable(value)) return value as Json;
  throw new Refusal(`Numbers must be finite, and values at most ${LIMITS.valueNesting} levels deep.`);
}

/** The text, if it is an expression. Otherwise throws a `Refusal` with the reason. */
export function checkedExpression(text: string): string {
  const fault = expressionFault(text);
  if (fault) throw new Refusal(fault);
  return text;
}
