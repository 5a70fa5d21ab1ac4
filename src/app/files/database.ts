import { createStore, del, entries, get, promisifyRequest, set } from 'idb-keyval';
import { freshId } from '../../model/ids.ts';
import { type Entry, type ProjectRecord, toEntry } from '../session/saving/record.ts';

const projects = createStore('tickwood', 'projects');
const channel = new BroadcastChannel('tickwood.projects');

/** Calls back when another tab has written or removed a project. Returns the way to stop. */
export function onChangeElsewhere(listener: (id: unknown) => void): () => void {
  const onMessage = ({ data }: MessageEvent): void => listener(data);
  channel.addEventListener('message', onMessage);
  return () => channel.removeEventListener('message', onMessage);
}

function announce(id: string): void {
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel has no target origin
  channel.postMessage(id);
}

export async function loadEntry(id: string): Promise<Entry | undefined> {
  const raw = await get<unknown>(id, projects);
  return raw === undefined ? undefined : toEntry(id, raw);
}

/** The latest first. */
export async function loadEntries(): Promise<Entry[]> {
  return (await entries<string, unknown>(projects))
    .map(([id, raw]) => toEntry(id, raw))
    .toSorted((one, other) => (other.record?.savedAt ?? 0) - (one.record?.savedAt ?? 0));
}

/** Runs `act` in the transaction that checks the stored revision, so that no tab can come between. */
async function ifAtRevision(
  id: string,
  revisions: readonly string[],
  act: (store: IDBObjectStore) => void,
): Promise<boolean> {
  const matched = await projects('readwrite', async (store) => {
    const raw: unknown = await promisifyRequest(store.get(id));
    const { record } = toEntry(id, raw);
    if (raw !== undefined && !(record && revisions.includes(record.revision))) return false;
    act(store);
    await promisifyRequest(store.transaction);
    return true;
  });
  if (matched) announce(id);
  return matched;
}

export interface Write {
  readonly id: string;
  /** The revisions that the writer has seen or made. */
  readonly replaces: readonly string[];
  readonly record: ProjectRecord;
}

/** Returns the id that it was stored under: a new one if `id` holds something that the writer has not seen. */
export async function storeRecord({ id, replaces, record }: Write): Promise<string> {
  if (await ifAtRevision(id, [...replaces, record.revision], (store) => store.put(record, id))) return id;
  return storeApart({ ...record, conflictCopy: true });
}

export async function storeApart(value: unknown): Promise<string> {
  const id = freshId();
  await set(id, value, projects);
  announce(id);
  return id;
}

/** Says whether the project is gone. */
export function removeIfUnchanged(id: string, revisions: readonly string[]): Promise<boolean> {
  return ifAtRevision(id, revisions, (store) => store.delete(id));
}

export async function removeRecord(id: string): Promise<void> {
  await del(id, projects);
  announce(id);
}
