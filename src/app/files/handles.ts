// Handles cannot go in a project's record, which must also fit in the journal as JSON.
import { createStore, del, get, set } from 'idb-keyval';

/** The browser's leave to write to files, by their names. */
export type Handles = ReadonlyMap<string, FileSystemFileHandle>;

const store = createStore('tickwood-handles', 'handles');

/** Never rejects: without its handles, a project is saved by download. */
export async function storeHandles(id: string, handles: Handles): Promise<void> {
  try {
    await (handles.size > 0 ? set(id, handles, store) : del(id, store));
  } catch {
    // Storage is full or blocked, which the project's own write reports.
  }
}

export async function loadHandles(id: string): Promise<Handles> {
  try {
    return (await get<Handles>(id, store)) ?? new Map();
  } catch {
    return new Map();
  }
}
