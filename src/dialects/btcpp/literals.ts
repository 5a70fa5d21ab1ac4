import { type Result, SKIPPED, Status } from '../../engine/status.ts';
import type { Version } from './version.ts';

const BOOLEANS = new Map([
  ...['true', 'True', 'TRUE', '1'].map((text) => [text, true] as const),
  ...['false', 'False', 'FALSE', '0'].map((text) => [text, false] as const),
]);

const RESULTS = new Map<string, Result>([
  ['SUCCESS', Status.Succeeded],
  ['FAILURE', Status.Failed],
  ['RUNNING', Status.Running],
  ['SKIPPED', SKIPPED],
]);

/** The key that a port's text names as `{key}`, `{@key}` or `{=}`, or in version 3 as `${key}` or `=`; undefined for a literal. */
export function keyIn(port: string, text: string, version: Version = 4): string | undefined {
  if (version === 3) return text === '=' ? port : /^\$?\{(.+)\}$/s.exec(text)?.[1];
  const key = /^ *\{(.+)\} *$/s.exec(text)?.[1];
  return key === '=' ? port : key;
}

export function parseBoolean(text: string | undefined): boolean | undefined {
  return BOOLEANS.get(text ?? '');
}

export function parseNumber(text: string): number | undefined {
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(text.trim()) ? Number(text) : undefined;
}

export function parseInteger(text: string): number | undefined {
  return /^[-+]?\d+$/.test(text.trim()) ? Number(text) : undefined;
}

/** Version 3 reads the number that a text begins with, and ignores the rest. */
export function partRead(type: string | undefined, text: string, version: Version): string {
  if (version === 4 || !['int', 'unsigned', 'double'].includes(type ?? '')) return text;
  const number = type === 'double' ? parseFloat(text) : parseInt(text, 10);
  return Number.isFinite(number) ? String(number) : text;
}

interface PortType {
  readonly wanted: string;
  readonly parse: (text: string) => unknown;
}

const PORT_TYPES = new Map<string, PortType>([
  ['int', { wanted: 'a whole number', parse: parseInteger }],
  [
    'unsigned',
    {
      wanted: 'a whole number, 0 or more',
      parse: (text) => (text.includes('-') ? undefined : parseInteger(text)),
    },
  ],
  ['double', { wanted: 'a number', parse: parseNumber }],
  ['bool', { wanted: 'true or false', parse: parseBoolean }],
  ['NodeStatus', { wanted: 'SUCCESS, FAILURE, RUNNING or SKIPPED', parse: (text) => RESULTS.get(text) }],
]);

/** What a text means in a port of that type; undefined if it does not fit. Other types take any text. */
export function parseAs(type: string | undefined, text: string): unknown {
  const known = PORT_TYPES.get(type ?? '');
  return known ? known.parse(text) : text;
}

export function describeMisfit(port: string, type: string | undefined, text: string): string {
  return `${port} takes ${PORT_TYPES.get(type ?? '')?.wanted}, but is "${text}".`;
}

/** The type of a list's items, if the type is a list. */
export function itemTypeOf(type: string | undefined): string | undefined {
  return type?.endsWith(' list') ? type.slice(0, -' list'.length) : undefined;
}

export function splitList(text: string): string[] {
  const items = text.split(';');
  return items.at(-1) === '' ? items.slice(0, -1) : items;
}
