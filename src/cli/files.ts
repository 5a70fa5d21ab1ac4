import { type Stats, createReadStream, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { decodeFile } from '../files/encoding.ts';
import { LIMITS } from '../model/limits.ts';
import { InputError } from '../model/problem.ts';
import type { TextFile } from '../model/text-file.ts';
import { systemCause } from './output.ts';

/** A folder's search makes thousands of small calls, and waiting for each would cost many times what it does. */
export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

async function bytesOf(path: string): Promise<Uint8Array> {
  const stats = statsOf(path);
  if (stats?.isFile() && stats.size <= LIMITS.fileBytes) return readFileSync(path);
  // One byte past the limit is enough to refuse a file, and works for pipes, which have no size.
  return buffer(createReadStream(path, { end: LIMITS.fileBytes }));
}

export async function readTextFile(path: string): Promise<TextFile> {
  const bytes = await bytesOf(path).catch((error: unknown) => {
    throw new InputError('unreadable', `The file cannot be read: ${systemCause(error)}.`, { file: path });
  });
  return decodeFile(path, bytes);
}

/** Each file is named by its path as given, and read once however often it is given. Throws an `InputError`. */
export async function readTextFiles(paths: readonly string[], read = readTextFile): Promise<TextFile[]> {
  const files = new Map<string, TextFile>();
  for (const path of paths) if (!files.has(resolve(path))) files.set(resolve(path), await read(path));
  return [...files.values()];
}
