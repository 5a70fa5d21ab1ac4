import type { Json } from '../../../model/project.ts';

/** Characters that would end a line, or that do not survive being saved and opened. */
const FRAGILE = /(?!\t)[\p{Cc}\p{Cs}\u2028\u2029\uFFFD]/gu;

/** Panda misreads a quote that directly follows a comment opener. */
const OPENER_BEFORE_QUOTE = /\/(?=[/*]")/g;

/** Whether the text can stand in a script as it is. */
export function isHarmless(text: string): boolean {
  return text.search(FRAGILE) < 0 && text.search(OPENER_BEFORE_QUOTE) < 0;
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Any text or other value as harmless JSON. */
export function quote(value: Json): string {
  return JSON.stringify(value).replace(FRAGILE, escaped).replace(OPENER_BEFORE_QUOTE, escaped);
}

/** The text of a JSON string, or undefined if it is faulty. */
export function unquote(quoted: string): string | undefined {
  try {
    return JSON.parse(quoted) as string;
  } catch {
    return undefined;
  }
}

/** Where the JSON string that opens at `from` ends. If it is not closed, that is the end of its line. */
export function endOfQuoted(text: string, from: number): { end: number; closed: boolean } {
  const stops = /\\[^\r\n]|["\r\n]|$/g;
  stops.lastIndex = from + 1;
  let stop = stops.exec(text)!;
  while (stop[0].startsWith('\\')) stop = stops.exec(text)!;
  const closed = stop[0] === '"';
  return { end: stop.index + Number(closed), closed };
}

/** Where the JSON list or object that opens at `from` ends, and how deep it nests. At the latest, it ends with its line. */
export function extentOfJson(text: string, from: number): { end: number; depth: number } {
  const stops = /["[\]{}\r\n]|$/g;
  let [end, level, depth] = [from, 0, 0];
  do {
    stops.lastIndex = end;
    const { 0: stop, index } = stops.exec(text)!;
    if (stop.trim() === '') return { end: index, depth };
    end = stop === '"' ? endOfQuoted(text, index).end : index + 1;
    if (stop !== '"') level += '[{'.includes(stop) ? 1 : -1;
    depth = Math.max(depth, level);
  } while (level > 0);
  return { end, depth };
}
