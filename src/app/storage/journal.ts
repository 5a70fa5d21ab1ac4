// A closing page cannot wait for IndexedDB, so it leaves its last write here for the next page to finish.
import * as z from 'zod/mini';
import { type Write, storeApart, storeRecord } from '../files/database.ts';
import { keysStartingWith, readItem, removeItem, writeItem } from '../files/web-storage.ts';
import { recordSchema } from '../session/saving/record.ts';

const PREFIX = 'tickwood.journal.';
const writeSchema = z.object({ id: z.string(), replaces: z.array(z.string()), record: recordSchema });

/** Says whether there was room. */
export function writeJournal(writer: string, write: Write): boolean {
  return writeItem('localStorage', PREFIX + writer, write);
}

export function clearJournal(writer: string): void {
  removeItem('localStorage', PREFIX + writer);
}

export interface Replayed extends Write {
  readonly writer: string;
  /** Missing if it still could not be stored, in which case it stays in the journal. */
  readonly storedAs: string | undefined;
}

/** What cannot be read is moved to the list of projects, where it can be downloaded. */
export async function replayJournals(): Promise<Replayed[]> {
  const replays = keysStartingWith('localStorage', PREFIX).map(async (key): Promise<Replayed[]> => {
    const raw = readItem('localStorage', key);
    if (raw === undefined) return [];
    const { data: write } = writeSchema.safeParse(raw);
    const storedAs = await (write ? storeRecord(write) : storeApart(raw)).catch(() => undefined);
    // A tab that is only hidden may have written again meanwhile.
    const isSame = JSON.stringify(readItem('localStorage', key)) === JSON.stringify(raw);
    if (storedAs && isSame) removeItem('localStorage', key);
    return write ? [{ ...write, writer: key.slice(PREFIX.length), storedAs }] : [];
  });
  return (await Promise.all(replays)).flat();
}
