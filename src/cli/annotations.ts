// GitHub Actions shows these lines of a log beside the files that they name.
import { isAbsolute, relative, sep } from 'node:path';
import { IS_IN_GITHUB_ACTIONS, print, tell } from './output.ts';
import type { Finding } from './report.ts';

const escaped = (text: string, special: RegExp): string => text.replaceAll(special, encodeURIComponent);
const asProperty = (text: string): string => escaped(text, /[%\r\n:,]/g);

/** GitHub wants a path from the top of the checkout, whatever folder the step runs in. */
function pathInCheckout(file: string): string {
  const way = relative(process.env.GITHUB_WORKSPACE ?? '.', file);
  return (isAbsolute(way) || way.split(sep)[0] === '..' ? file : way || '.').replaceAll(sep, '/');
}

function annotationOf({ severity, code, message, file, line }: Finding): string {
  const place = `file=${asProperty(pathInCheckout(file))}${line ? `,line=${line}` : ''}`;
  return `::${severity} ${place},title=${asProperty(code)}::${escaped(message, /[%\r\n]/g)}`;
}

/** The runner reads both streams, so with `json` they go to standard error. */
export async function annotate(findings: readonly Finding[], json?: boolean): Promise<void> {
  if (!IS_IN_GITHUB_ACTIONS) return;
  const lines = [...new Set(findings.map(annotationOf))];
  if (json) lines.forEach(tell);
  else await print(lines);
}
