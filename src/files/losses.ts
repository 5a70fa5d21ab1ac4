import type { FileFormat } from '../model/dialect.ts';
import { isPositional } from '../model/ids.ts';

/** The line as it is compared: without positional ids, which change whenever a node is added above. */
function comparable(line: string): string {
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
  const [comparedLines, nextComparedLines] = [lines.map(comparable), nextLines.map(comparable)];
  const unused = new Map<string, number>();
  for (const compared of nextComparedLines) unused.set(compared, (unused.get(compared) ?? 0) + 1);
  const lost = comparedLines.flatMap((compared, at) => {
    const count = unused.get(compared) ?? 0;
    unused.set(compared, count - 1);
    return compared === '' || count > 0 ? [] : describeLine(lines[at]!, at);
  });
  if (lost.length > 0)
    return [...new Set([...lost.filter((loss) => format?.mainLines?.test(loss)), ...lost])];
  let from = 0;
  const moved = comparedLines.findIndex(
    (compared) => compared !== '' && (from = nextComparedLines.indexOf(compared, from) + 1) === 0,
  );
  return moved < 0 ? [] : [`the place of ${describeLine(lines[moved]!, moved)}`];
}
