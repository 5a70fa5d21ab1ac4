import { realpathSync } from 'node:fs';
import type { FolderEntry } from '../files/folder.ts';
import type { TextFile } from '../model/text-file.ts';
import { readTextFile, statsOf } from './files.ts';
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
  isFile: async (path) => !!statsOf(path)?.isFile(),
  isFolder,
  async realPath(path) {
    try {
      return realpathSync.native(path);
    } catch {
      return path;
    }
  },
  read: readTextFile,
  entries: entriesOf,
};
