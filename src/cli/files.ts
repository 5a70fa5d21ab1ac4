import { createReadStream } from 'node:fs';
import { access, constants } from 'node:fs/promises';
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { writeFile } from 'atomically';
import { decodeFile, encodeFile } from '../files/encoding.ts';
import { LIMITS } from '../model/limits.ts';
import { InputError } from '../model/problem.ts';
import type { TextFile } from '../model/text-file.ts';
import { hasCode, systemCause } from './output.ts';

export async function readTextFile(path: string): Promise<TextFile> {
  // One byte past the limit is enough to refuse a file, and works for pipes, which have no size.
  const bytes = await buffer(createReadStream(path, { end: LIMITS.fileBytes })).catch((error: unknown) => {
    throw new InputError('unreadable', `The file cannot be read: ${systemCause(error)}.`, { file: path });
  });
  return decodeFile(path, bytes);
}

/** Each file is named by its path as given, and read once however often it is given. Throws an `InputError`. */
export async function readTextFiles(paths: readonly string[]): Promise<TextFile[]> {
  const files = new Map<string, TextFile>();
  for (const path of paths) if (!files.has(resolve(path))) files.set(resolve(path), await readTextFile(path));
  return [...files.values()];
}

function refuseWriting(path: string, error: unknown): never {
  throw new InputError('unwritable', `The file cannot be written: ${systemCause(error)}.`, { file: path });
}

/** Replacing a file would get round its being read-only, which is how some version control marks a lock. */
export async function checkWritable(path: string): Promise<void> {
  await access(path, constants.W_OK).catch(
    (error: unknown) => hasCode(error, 'ENOENT') || refuseWriting(path, error),
  );
}

/** Replaces the file in one step, keeping its mode and any link to it. Its name is its path. */
export async function writeTextFile(file: TextFile): Promise<void> {
  await checkWritable(file.name);
  await writeFile(file.name, encodeFile(file), { timeout: 500 }).catch((error: unknown) =>
    refuseWriting(file.name, error),
  );
}
