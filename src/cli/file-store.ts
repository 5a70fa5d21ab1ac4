import { realpath, stat } from 'node:fs/promises';
import type { FolderEntry } from '../files/folder.ts';
import type { TextFile } from '../model/text-file.ts';
import { readTextFile } from './files.ts';
import { entriesOf, isFolder } from './folders.ts';

/** Where a project's files are read from: the disk, or a revision in git. Paths are those of the disk in both. */
export interface FileStore {
  readonly isFile: (path: string) => Promise<boolean>;
  readonly isFolder: (path: string) => Promise<boolean>;
  /** With links resolved, or as given if there is no such file. */
  readonly realPath: (path: string) => Promise<string>;
  /** These two throw an `InputError`. */
  readonly read: (path: string) => Promise<TextFile>;
  readonly entries: (folder: string) => Promise<FolderEntry[]>;
}

export const DISK: FileStore = {
  isFile: async (path) => !!(await stat(path).catch(() => undefined))?.isFile(),
  isFolder,
  realPath: (path) => realpath(path).catch(() => path),
  read: readTextFile,
  entries: entriesOf,
};
