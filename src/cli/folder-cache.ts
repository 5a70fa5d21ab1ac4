import { join } from 'node:path';
import type { FolderEntry } from '../files/folder.ts';
import { entriesOf } from './folders.ts';
import { Stamp } from './stamps.ts';

interface Kept {
  readonly stamp: Stamp;
  /** A folder's entries, or a file's text. */
  value?: Promise<unknown>;
}

/** A longer text is read again by each search, since a repository may have any amount of data that holds no tree. */
const MOST_KEPT = 64 * 1024;

/** A folder's entries, which go to the disk only for what has changed since the search before. */
export class FolderCache {
  readonly #folder: string;
  #kept = new Map<string, Kept>();
  /** What is left to look at in this round. */
  #round: Iterator<Kept, undefined> = this.#kept.values();

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Whatever the search does not ask for is forgotten. */
  async search<Result>(find: (entries: readonly FolderEntry[]) => Promise<Result>): Promise<Result> {
    const [before, kept] = [this.#kept, new Map<string, Kept>()];
    const keep = <Value>(key: string, path: string, read: () => Promise<Value>): Promise<Value> => {
      const known = kept.get(key) ?? before.get(key);
      const entry =
        known?.value && !known.stamp.isStale() ? known : { stamp: new Stamp(path), value: read() };
      kept.set(key, entry);
      return entry.value as Promise<Value>;
    };
    const listing = async (folder: string): Promise<FolderEntry[]> =>
      (await keep(`${folder}/`, folder, () => entriesOf(folder))).map((entry) =>
        'list' in entry
          ? { ...entry, list: () => listing(join(folder, entry.name)) }
          : {
              ...entry,
              async read(name: string) {
                const file = await keep(name, join(folder, entry.name), () => entry.read(name));
                if (file.text.length > MOST_KEPT) kept.get(name)!.value = undefined;
                return file;
              },
            },
      );
    try {
      return await find(await listing(this.#folder));
    } finally {
      this.#kept = kept;
      this.#round = kept.values();
    }
  }

  /** Looks at up to that many of the files and folders that the last search read. The next call goes on from there. */
  hasChanged(most: number): boolean {
    for (let left = Math.min(most, this.#kept.size); left > 0; left--) {
      const next = this.#round.next().value ?? (this.#round = this.#kept.values()).next().value;
      if (next!.stamp.isStale()) return true;
    }
    return false;
  }
}
