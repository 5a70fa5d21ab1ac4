import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { decodeFile } from '../files/encoding.ts';
import { LIMITS } from '../model/limits.ts';
import { InputError } from '../model/problem.ts';
import type { TextFile } from '../model/text-file.ts';
import { systemCause } from './output.ts';

export async function readTextFile(path: string): Promise<TextFile> {
  // One byte past the limit is enough to refuse a file, and works for pipes, which have no size.
  const bytes = await buffer(createReadStream(path, { end: LIMITS.fileBytes })).catch((error: unknown) => {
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
