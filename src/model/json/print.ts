import { isRecord } from './header.ts';

/** A list that is printed one item a line. */
export class Rows {
  readonly items: readonly unknown[];

  constructor(items: readonly unknown[]) {
    this.items = items;
  }
}

/** Past this, indentation would tell a reader nothing, and could push a file over the size limit. */
const DEEPEST_INDENT = 32;

function indent(depth: number): string {
  return '  '.repeat(Math.min(depth, DEEPEST_INDENT));
}

function printScalar(value: unknown): string {
  // A raw U+FFFD is what damaged text decodes to, so readers refuse it.
  return Object.is(value, -0) ? '-0' : JSON.stringify(value).replaceAll('\uFFFD', '\\ufffd');
}

function printFields(object: object, depth: number): string[] {
  return Object.entries(object)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${printScalar(key)}: ${printValue(value, depth)}`);
}

function printLines(brackets: string, lines: readonly string[], depth: number): string {
  if (lines.length === 0) return brackets;
  const inner = indent(depth + 1);
  return `${brackets[0]}\n${inner}${lines.join(`,\n${inner}`)}\n${indent(depth)}${brackets[1]}`;
}

function printValue(value: unknown, depth: number): string {
  if (value instanceof Rows) {
    const lines = value.items.map((item) => printValue(item, depth + 1));
    return printLines('[]', lines, depth);
  }
  if (Array.isArray(value)) return `[${value.map((item) => printValue(item, depth)).join(', ')}]`;
  return isRecord(value) ? `{${printFields(value, depth).join(', ')}}` : printScalar(value);
}

/** JSON with one top-level key a line. Below that, only `Rows` break lines. Undefined fields are left out. */
export function printJson(object: object): string {
  return `${printLines('{}', printFields(object, 1), 0)}\n`;
}
