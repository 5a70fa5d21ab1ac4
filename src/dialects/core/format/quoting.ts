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

/** Any text as a harmless JSON string. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(FRAGILE, escaped).replace(OPENER_BEFORE_QUOTE, escaped);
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
