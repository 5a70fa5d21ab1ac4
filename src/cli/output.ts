import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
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

/** Control characters become JSON escapes, so that users' text cannot steer the terminal. */
function asLine(text: string): string {
  const escape = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${text.replaceAll(/\p{Cc}/gu, escape)}\n`;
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

/** Writes to standard output no faster than it is read, and stops quietly when the reader leaves. */
export async function print(lines: Iterable<string>): Promise<void> {
  try {
    await pipeline(Readable.from(asLines(lines)), process.stdout, { end: false });
  } catch (error) {
    if (!hasCode(error, 'EPIPE')) throw error;
  }
}

/** Writes a message to standard error. */
export function tell(message: string): void {
  process.stderr.write(asLine(message));
}
