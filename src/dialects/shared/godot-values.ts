// Values as a scene writes them.
import { LIMITS } from '../../model/limits.ts';
import type { Json } from '../../model/project.ts';

/** The source of a regular expression that matches a quoted string. */
export const STRING = String.raw`"[^"\\]*(?:\\[^][^"\\]*)*"`;

const WHOLE_STRING = new RegExp(`^[&^]?${STRING}$`);
const ESCAPES = new Map(Object.entries({ b: '\b', t: '\t', n: '\n', f: '\f', r: '\r' }));

/** The text of a string, or nothing for any other value. */
export function unquote(value: string | undefined): string | undefined {
  if (value === undefined || !WHOLE_STRING.test(value)) return undefined;
  return value
    .slice(value.indexOf('"') + 1, -1)
    .replaceAll(/\\(u[\da-fA-F]{4}|U(?:0[\da-fA-F]|10)[\da-fA-F]{4}|[^])/g, (_, escape: string) =>
      escape.length > 1
        ? String.fromCodePoint(parseInt(escape.slice(1), 16))
        : (ESCAPES.get(escape) ?? escape),
    );
}

export function quote(text: string): string {
  return `"${text.replaceAll(/["\\]/g, '\\$&')}"`;
}

export function keyText(key: string): string {
  return /[^!-~]|[="';[\]]/.test(key) ? quote(key) : key;
}

const CALLS = new RegExp(
  String.raw`\b(NodePath|ExtResource|SubResource)\(\s*(${STRING}|\d+)\s*\)|${STRING}`,
  'g',
);

export type Callee = 'NodePath' | 'ExtResource' | 'SubResource';

/** Changes the argument of each such call in a value. Text inside strings is passed over. */
export function mapCalls(value: string, callee: Callee, change: (argument: string) => string): string {
  if (!value.includes(callee)) return value;
  return value.replaceAll(CALLS, (whole, name: string | undefined, written: string) => {
    if (name !== callee) return whole;
    const argument = unquote(written) ?? written;
    const changed = change(argument);
    return changed === argument ? whole : `${name}(${quote(changed)})`;
  });
}

export function callsIn(value: string | undefined, callee: Callee): string[] {
  const found: string[] = [];
  mapCalls(value ?? '', callee, (argument) => found[found.push(argument) - 1]!);
  return found;
}

const NUMBER_COUNTS = new Map(
  Object.entries({
    2: 'Vector2 Vector2i',
    3: 'Vector3 Vector3i',
    4: 'Vector4 Vector4i Rect2 Rect2i Plane Quaternion Color',
    6: 'Transform2D AABB',
    9: 'Basis',
    12: 'Transform3D',
    16: 'Projection',
  }).flatMap(([count, names]) => names.split(' ').map((name) => [name, Number(count)])),
);

const WORDS = new Map<string, Json>([
  ...Object.entries({ true: true, false: false, null: null, nil: null }),
  ...['inf', '-inf', 'inf_neg', 'nan'].map((word) => [word, word] as const),
]);

const TOKENS = new RegExp(String.raw`&?${STRING}|;.*|-?\d+(?:\.\d*)?(?:e[+-]?\d+)?|-?\w+|\S`, 'g');
const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;

function tokensOf(text: string): RegExpExecArray[] {
  return [...text.matchAll(TOKENS)].filter(([token]) => !token.startsWith(';'));
}

/** `items` are the arguments as written, each one token. */
function suitsConstructor(name: string, items: readonly string[]): boolean {
  const areStrings = items.every((item) => item.startsWith('"'));
  const areNumbers = items.every((item) => /^(-?\d|(-?inf|inf_neg|nan)$)/.test(item));
  if (['NodePath', 'ExtResource', 'SubResource'].includes(name)) return items.length === 1 && areStrings;
  if (name === 'Resource') return [1, 2].includes(items.length) && areStrings;
  if (name === 'Callable' || name === 'Signal') return items.length === 0;
  if (name === 'RID') return items.length <= 1 && items.every((item) => /^\d+$/.test(item));
  if (name === 'PackedStringArray') return areStrings;
  if (name === 'PackedByteArray' && items.length === 1 && areStrings)
    return items[0]!.length % 4 === 2 && BASE64.test(items[0]!.slice(1, -1));
  if (/^Packed(Byte|Int32|Int64|Float32|Float64|Vector[234]|Color)Array$/.test(name)) return areNumbers;
  return items.length === NUMBER_COUNTS.get(name) && areNumbers;
}

const LITERAL_TYPES: readonly (readonly [RegExp, string])[] = [
  [/^(true|false)$/, 'bool'],
  [/^-?\d+$/, 'int'],
  [/^(-?\d|-?inf|nan)/, 'float'],
  [/^"/, 'String'],
  [/^&/, 'StringName'],
  [/^\[/, 'Array'],
  [/^\{/, 'Dictionary'],
  [/^(null|ExtResource|SubResource)/, 'Resource'],
];

/** The name of the value's type in GDScript. */
export function typeOfValue(value: string): string | undefined {
  return LITERAL_TYPES.find(([pattern]) => pattern.test(value))?.[1] ?? /^\w+/.exec(value)?.[0];
}

class Unreadable extends Error {}

/** The value as data, or nothing if Godot might not read it. What JSON has no form for, such as a vector, stays text. */
export function parseValue(text: string): Json | undefined {
  const tokens = tokensOf(text);
  let at = 0;
  const consume = (token: string): boolean => tokens[at]?.[0] === token && ++at > 0;
  const need = (holds: boolean): void => {
    if (!holds) throw new Unreadable();
  };
  const list = <Item>(closer: string, item: () => Item): Item[] => {
    const items: Item[] = [];
    while (!consume(closer)) {
      need(items.length === 0 || consume(','));
      if (closer !== ')' && items.length > 0 && consume(closer)) break;
      items.push(item());
    }
    return items;
  };
  const value = (depth: number): Json => {
    need(at < tokens.length && depth < LIMITS.valueNesting);
    const { 0: token, index } = tokens[at++]!;
    const inner = (): Json => value(depth + 1);
    const pair = (): [string, Json] => {
      const key = inner();
      need(consume(':'));
      return [typeof key === 'string' ? key : JSON.stringify(key), inner()];
    };
    if (token === '[') return list(']', inner);
    if (token === '{') return Object.fromEntries(list('}', pair));
    if (WORDS.has(token)) return WORDS.get(token)!;
    if (/^-?\d/.test(token)) return Number.isFinite(Number(token)) ? Number(token) : token;
    const string = unquote(token);
    if (string !== undefined) return string;
    if ((token === 'Array' || token === 'Dictionary') && consume('[')) {
      list(']', () => (tokens[at + 1]?.[0] === '(' ? inner() : need(/^\w+$/.test(tokens[at++]?.[0] ?? ''))));
      need(consume('(') && tokens[at]?.[0] === (token === 'Array' ? '[' : '{'));
      const content = inner();
      need(consume(')'));
      return content;
    }
    need(consume('('));
    if (token === 'Object') {
      need(/^[A-Z]\w*$/.test(tokens[at++]?.[0] ?? '') && consume(','));
      list(')', pair);
      return text.slice(index, tokens[at - 1]!.index + 1);
    }
    const written: string[] = [];
    const items = list(')', () => (written.push(tokens[at]?.[0] ?? ''), inner()));
    need(suitsConstructor(token, written));
    if (token === 'PackedByteArray' && written[0]?.startsWith('"'))
      return Array.from(atob(items[0] as string), (byte) => byte.charCodeAt(0));
    return token.startsWith('Packed') ? items : text.slice(index, tokens[at - 1]!.index + 1);
  };
  try {
    const parsed = value(0);
    return at === tokens.length ? parsed : undefined;
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

/** A dictionary's keys and values as written, so that each can be read without the others. None for any other value. */
export function dictionaryEntries(text: string): [key: string, value: string][] {
  const tokens = tokensOf(text);
  if (!['{', 'Dictionary'].includes(tokens[0]?.[0] ?? '')) return [];
  const entries: [string, string][] = [];
  let [depth, parts] = [0, [[]] as RegExpExecArray[][]];
  const textOf = (part: RegExpExecArray[]): string =>
    text.slice(part[0]!.index, part.at(-1)!.index + part.at(-1)![0].length);
  for (const match of tokens.slice(tokens.findIndex(([token]) => token === '{') + 1)) {
    const [token] = match;
    if (depth === 0 && token === ':') parts.push([]);
    else if (depth === 0 && (token === ',' || token === '}')) {
      if (parts[0]!.length > 0 && parts[1]?.length) entries.push([textOf(parts[0]!), textOf(parts[1])]);
      parts = [[]];
    } else {
      depth += Number('([{'.includes(token)) - Number(')]}'.includes(token));
      parts.at(-1)!.push(match);
    }
  }
  return entries;
}
