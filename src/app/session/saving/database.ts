// Projects in the browser's database, and the journal: a closing page cannot wait for the database,
// so it leaves its last write in the journal for the next page to finish.
import * as z from 'zod/mini';
import { freshId } from '../../../model/ids.ts';
import type { Items, Ports, Records } from './ports.ts';
import { type Entry, type ProjectRecord, latestFirst, recordSchema, toEntry } from './record.ts';

const JOURNAL_PREFIX = 'tickwood.journal.';
const writeSchema = z.object({ id: z.string(), replaces: z.array(z.string()), record: recordSchema });

export interface Write {
  readonly id: string;
  /** The revisions that the writer has seen or made. */
  readonly replaces: readonly string[];
  readonly record: ProjectRecord;
}

export interface Replayed extends Write {
  readonly writer: string;
  /** Missing if it still could not be stored, in which case it stays in the journal. */
  readonly storedAs: string | undefined;
}

export class Database {
  readonly #records: Records;
  readonly #items: Items;

  constructor({ records, localItems }: Ports) {
    this.#records = records;
    this.#items = localItems;
  }

  async entry(id: string): Promise<Entry | undefined> {
    const raw = await this.#records.get(id);
    return raw === undefined ? undefined : toEntry(id, raw);
  }

  async entries(): Promise<Entry[]> {
    return (await this.#records.all()).map(([id, raw]) => toEntry(id, raw)).toSorted(latestFirst);
  }

  /** Returns the id that it was stored under: a new one if `id` holds something that the writer has not seen. */
  async store({ id, replaces, record }: Write): Promise<string> {
    if (await this.#replaceAt(id, [...replaces, record.revision], record)) return id;
    return this.#storeApart({ ...record, conflictCopy: true });
  }

  /** Removes the project if it is at one of those revisions or, without any, whatever it holds. Says whether it is gone. */
  remove(id: string, revisions?: readonly string[]): Promise<boolean> {
    return revisions
      ? this.#replaceAt(id, revisions, undefined)
      : this.#records.replace(id, undefined, () => true);
  }

  /** Returns false if the storage is full. */
  writeJournal(writer: string, write: Write): boolean {
    return this.#items.set(JOURNAL_PREFIX + writer, write);
  }

  clearJournal(writer: string): void {
    this.#items.remove(JOURNAL_PREFIX + writer);
  }

  /** What cannot be read is moved to the list of projects, where it can be downloaded. */
  async replayJournals(): Promise<Replayed[]> {
    const replayed: Replayed[] = [];
    for (const key of this.#items.keys().filter((name) => name.startsWith(JOURNAL_PREFIX))) {
      const raw = this.#items.get(key);
      if (raw === undefined) continue;
      const { data: write } = writeSchema.safeParse(raw);
      const storedAs = await (write ? this.store(write) : this.#storeApart(raw)).catch(() => undefined);
      // A tab that is only hidden may have written again meanwhile.
      if (storedAs && JSON.stringify(this.#items.get(key)) === JSON.stringify(raw)) this.#items.remove(key);
      if (write) replayed.push({ ...write, writer: key.slice(JOURNAL_PREFIX.length), storedAs });
    }
    return replayed;
  }

  #replaceAt(id: string, revisions: readonly string[], record: ProjectRecord | undefined): Promise<boolean> {
    return this.#records.replace(id, record, (raw) => {
      const revision = toEntry(id, raw).record?.revision;
      return raw === undefined || (revision !== undefined && revisions.includes(revision));
    });
  }

  async #storeApart(value: unknown): Promise<string> {
    const id = freshId();
    await this.#records.replace(id, value, () => true);
    return id;
  }
}
