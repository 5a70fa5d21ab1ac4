// What `convert` last wrote to each path, which tells an untouched output from one that holds the user's work.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { TextFile } from '../model/text-file.ts';
import { dataFolder, hashOf } from './data-folder.ts';

function notePath({ name }: TextFile): string {
  return join(dataFolder('outputs'), hashOf(resolve(name)));
}

/**
 * One hash for each input, since an output made from other inputs may be their last copy. Line ends are ignored,
 * as Git may change them.
 */
function hashesOf({ text }: TextFile, inputs: readonly string[]): string[] {
  return inputs.map((input) => hashOf(`${resolve(input)}\n${text.replaceAll('\r\n', '\n')}`));
}

/** Whether the file is just as `convert` wrote it from any of those inputs. */
export async function isUntouchedOutput(file: TextFile, inputs: readonly string[]): Promise<boolean> {
  const note = await readFile(notePath(file), 'utf8').catch(() => '');
  return hashesOf(file, inputs).some((hash) => note.includes(hash));
}

/** Never rejects: without the note, the next conversion is only more careful. */
export async function rememberOutput(file: TextFile, inputs: readonly string[]): Promise<void> {
  await mkdir(dataFolder('outputs'), { recursive: true, mode: 0o700 })
    .then(() => writeFile(notePath(file), hashesOf(file, inputs).join('\n')))
    .catch(() => undefined);
}
