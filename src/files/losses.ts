import type { FileFormat } from '../model/dialect.ts';
import { isPositional } from '../model/ids.ts';

/** The line as it is compared: without positional ids, which change whenever a node is added above. */
function gistOf(line: string): string {
  return line
    .replace(/"id": "([^"]*)", /, (field, id: string) => (isPositional(id) ? '' : field))
    .trimEnd()
    .replace(/,$/, '');
}

function describeLine(text: string, at: number): string {
  const line = text.trim();
  return `line ${at + 1}: ${line.length > 90 ? `${line.slice(0, 90)}…` : line}`;
}

/** What would be lost if `next` replaced `old`, as phrases for the user. Nothing if `next` only adds lines. */
export function lostLines(old: string, next: string, format?: FileFormat): string[] {
  const [lines, nextLines] = [old, next].map((text) => text.split(/\r\n?|\n/)) as [string[], string[]];
  const [gists, nextGists] = [lines.map(gistOf), nextLines.map(gistOf)];
  const unused = new Map<string, number>();
  for (const gist of nextGists) unused.set(gist, (unused.get(gist) ?? 0) + 1);
  const lost = gists.flatMap((gist, at) => {
    const count = unused.get(gist) ?? 0;
    unused.set(gist, count - 1);
    return gist === '' || count > 0 ? [] : describeLine(lines[at]!, at);
  });
  if (lost.length > 0)
    return [...new Set([...lost.filter((loss) => format?.mainLines?.test(loss)), ...lost])];
  let from = 0;
  const moved = gists.findIndex((gist) => gist !== '' && (from = nextGists.indexOf(gist, from) + 1) === 0);
  return moved < 0 ? [] : [`the place of ${describeLine(lines[moved]!, moved)}`];
}
