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

/** The key that a port's text names as `{key}`, `{@key}`, `{=}` or `=`, or in version 3 as `${key}`; undefined for a literal. */
export function keyIn(port: string, text: string, version: Version = 4): string | undefined {
  if (text === '=') return port;
  if (version === 3) return /^\$?\{(.+)\}$/s.exec(text)?.[1];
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

const WHOLE = /^-?\d+/;
const REAL = /^-?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf(inity)?|nan)/i;

interface PortType {
  readonly wanted: string;
  /** For a number: the start of a text that is read. The rest is ignored. */
  readonly prefix?: RegExp;
  readonly parse: (text: string) => unknown;
}

function within(least: number, most: number): PortType['parse'] {
  return (text) => (Number(text) >= least && Number(text) <= most ? Number(text) : undefined);
}

const PORT_TYPES = new Map<string, PortType>([
  ['int', { wanted: 'a whole number', prefix: WHOLE, parse: within(-(2 ** 31), 2 ** 31 - 1) }],
  ['unsigned', { wanted: 'a whole number, 0 or more', prefix: WHOLE, parse: within(0, 2 ** 32 - 1) }],
  [
    'double',
    { wanted: 'a number', prefix: REAL, parse: (text) => Number(text.replace(/inf.*/i, 'Infinity')) },
  ],
  ['bool', { wanted: 'true or false', parse: parseBoolean }],
  ['NodeStatus', { wanted: 'SUCCESS, FAILURE, RUNNING or SKIPPED', parse: (text) => RESULTS.get(text) }],
]);
PORT_TYPES.set('float', PORT_TYPES.get('double')!);

/** A model's name for a C++ type as the built-in ports spell it; undefined unless it is text or has a known syntax. */
export function knownType(declared = ''): string | undefined {
  const type = declared.replace(/^(std|BT)::/, '').replace(/^unsigned int$/, 'unsigned');
  return type === 'string' || PORT_TYPES.has(type) ? type : undefined;
}

/** The part of a text that a port of that type reads, if any. Only version 3 allows spaces or a plus before a number. */
export function partRead(type: string | undefined, text: string, version: Version): string | undefined {
  const prefix = PORT_TYPES.get(type ?? '')?.prefix;
  return prefix ? prefix.exec(version === 3 ? text.replace(/^\s*(\+(?!-))?/, '') : text)?.[0] : text;
}

/** What a text means in a port of that type; undefined if it does not fit. Other types take any text. */
export function parseAs(type: string | undefined, text: string, version: Version): unknown {
  const [known, part] = [PORT_TYPES.get(type ?? ''), partRead(type, text, version)];
  // Version 3 wraps a negative number round.
  if (version === 3 && type === 'unsigned' && part !== undefined) return Number(part) >>> 0;
  return known && part !== undefined ? known.parse(part) : part;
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

/** The type of the entry that a call's literal creates. Version 3 stores a text, in an entry of no type. */
export function literalType(text: string, version: Version): string | undefined {
  if (version === 3) return undefined;
  return ['int', 'double'].find((type) => partRead(type, text, version) === text) ?? 'string';
}
