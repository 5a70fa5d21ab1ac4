import { getSystemErrorMap } from 'node:util';
import { describeError } from '../model/problem.ts';

export const Exit = { Fine: 0, Problem: 1, Usage: 2 } as const;
export type Exit = (typeof Exit)[keyof typeof Exit];

/** An option that does not fit the project, which shows only once the files are read. */
export class UsageError extends Error {}

export function hasCode(error: unknown, code: string): boolean {
  return (error as NodeJS.ErrnoException | undefined)?.code === code;
}

/** The system's own words for a failed call, such as "no such file or directory". */
export function systemCause(error: unknown): string {
  const { errno = 0 } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? describeError(error);
}

export const IS_IN_GITHUB_ACTIONS = !!process.env.GITHUB_ACTIONS && process.env.GITHUB_ACTIONS !== 'false';

/** GitHub's runner obeys `##[` anywhere in a line, and `::` at its start. Only annotations may pass. */
const SPECIAL = IS_IN_GITHUB_ACTIONS
  ? /\p{Cc}|#(?=#\[)|:(?=:(?!(error|warning) file=))(?<=^\s*:)/gu
  : /\p{Cc}/gu;

/** Control characters become JSON escapes, so that users' text cannot steer the terminal or a workflow. */
function asLine(text: string): string {
  const escape = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${text.replaceAll(SPECIAL, escape)}\n`;
}

const BATCH = { length: 16_384, ms: 20 } as const;

/** Lines that come quickly are written together, since a write costs more than a short tick. */
function* asLines(texts: Iterable<string>): Generator<string> {
  let [batch, due] = ['', 0];
  for (const text of texts) {
    batch += asLine(text);
    if (batch.length < BATCH.length && performance.now() < due) continue;
    yield batch;
    [batch, due] = ['', performance.now() + BATCH.ms];
  }
  yield batch;
}

// A failed write is reported to its own callback too.
process.stdout.on('error', () => {});

/** Writes to standard output no faster than it is read, and stops quietly when the reader leaves. */
export async function print(lines: Iterable<string>): Promise<void> {
  for (const batch of asLines(lines)) {
    const error = await new Promise<Error | null | undefined>((done) => process.stdout.write(batch, done));
    if (hasCode(error, 'EPIPE') || hasCode(error, 'ERR_STREAM_DESTROYED')) return;
    if (error) throw error;
  }
}

/** Writes a message to standard error. */
export function tell(message: string): void {
  process.stderr.write(asLine(message));
}
