import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { loadDialects } from '../dialects/loader.ts';
import { type FolderEntry, readFolder } from '../files/folder.ts';
import { InputError } from '../model/problem.ts';
import { readTextFile } from './files.ts';
import type { Unopened } from './named-files.ts';
import { systemCause } from './output.ts';

/** Links are not followed, so nothing outside the folder is reached. */
export async function entriesOf(folder: string): Promise<FolderEntry[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    throw new InputError('unreadable', `The folder cannot be read: ${systemCause(error)}.`, { file: folder });
  });
  return entries.flatMap((entry): FolderEntry[] => {
    const [{ name }, path] = [entry, join(folder, entry.name)];
    if (entry.isDirectory()) return [{ name, list: () => entriesOf(path) }];
    return entry.isFile()
      ? [{ name, read: async (as) => ({ ...(await readTextFile(path)), name: as }) }]
      : [];
  });
}

/** The error's message as the end of a sentence. */
export function reasonOf({ message }: InputError): string {
  return message[0]!.toLowerCase() + message.slice(1, -1);
}

export interface Expanded {
  readonly paths: readonly string[];
  readonly folders: readonly string[];
  readonly unopened: readonly Unopened[];
}

/** Puts the project files that a folder holds in its place. Throws an `InputError`. */
export async function expandFolders(given: readonly string[]): Promise<Expanded> {
  const [paths, folders, unopened] = [[] as string[], [] as string[], [] as Unopened[]];
  for (const path of given) {
    if (!(await stat(path).catch(() => undefined))?.isDirectory()) {
      paths.push(path);
      continue;
    }
    const { files, skipped } = await readFolder(path, await entriesOf(path), await loadDialects());
    folders.push(path);
    for (const { name } of files) paths.push(join(path, name));
    for (const error of skipped)
      unopened.push({ file: path, path: error.place.file!, line: 0, reason: reasonOf(error) });
  }
  return { paths, folders, unopened };
}
