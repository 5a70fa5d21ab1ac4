// Handles cannot go in a project's record, which must also fit in the journal as JSON.
import { createStore, del, get, set } from 'idb-keyval';
import { checkFileSize, decodeFile, encodeFile } from '../../files/encoding.ts';
import type { TextFile } from '../../model/text-file.ts';
import type { Handles } from '../session/saving/ports.ts';
import { STORAGE_PREFIX } from './sent-page.ts';

export type Askable<Handle = FileSystemFileHandle> = Handle &
  Record<'queryPermission' | 'requestPermission', (options: { mode: string }) => Promise<PermissionState>>;

const store = createStore(`${STORAGE_PREFIX}tickwood-handles`, 'handles');
/** No project's id has a space. */
const FOLDERS_KEY = 'all folders';
const WRITING = { mode: 'readwrite' };

export async function readFile(file: File, name: string): Promise<TextFile> {
  checkFileSize(name, file.size);
  return decodeFile(name, new Uint8Array(await file.arrayBuffer()));
}

class BrowserHandles implements Handles {
  readonly #byName: ReadonlyMap<string, Askable>;
  /** The files are looked at every second, so each is read again only once it has changed. */
  readonly #lastRead = new Map<string, { stamp: string; file: TextFile }>();

  constructor(byName: ReadonlyMap<string, FileSystemFileHandle>) {
    this.#byName = byName as ReadonlyMap<string, Askable>;
  }

  read(files: readonly TextFile[]): Promise<TextFile[]> {
    const reads = files.map(async (known) => {
      const { name } = known;
      const handle = this.#byName.get(name);
      if (!handle || (await handle.queryPermission({ mode: 'read' })) !== 'granted') return known;
      const file = await handle.getFile().catch((cause: unknown) => {
        throw new Error(`${name} cannot be read. It may have been moved or deleted.`, { cause });
      });
      const stamp = `${file.lastModified} ${file.size}`;
      if (this.#lastRead.get(name)?.stamp !== stamp)
        this.#lastRead.set(name, { stamp, file: await readFile(file, name) });
      return this.#lastRead.get(name)!.file;
    });
    return Promise.all(reads);
  }

  async permit(files: readonly TextFile[], onAsking: (name: string) => void): Promise<TextFile[]> {
    // A save must see the files as they are, whatever their times say.
    this.#lastRead.clear();
    const permitted: TextFile[] = [];
    for (const file of files) {
      const handle = this.#byName.get(file.name);
      let answer = await handle?.queryPermission(WRITING);
      if (answer === 'prompt') {
        onAsking(file.name);
        answer = await handle!.requestPermission(WRITING).catch(() => 'denied' as const);
      }
      if (answer === 'granted') permitted.push(file);
    }
    return permitted;
  }

  async write(files: readonly TextFile[]): Promise<void> {
    // The browser writes to a temporary file, which replaces the real one when its stream is closed.
    const streams: FileSystemWritableFileStream[] = [];
    try {
      for (const file of files) {
        streams.push(await this.#byName.get(file.name)!.createWritable());
        await streams.at(-1)!.write(await encodeFile(file));
      }
    } catch (error) {
      await Promise.allSettled(streams.map((stream) => stream.abort()));
      throw error;
    }
    await Promise.all(streams.map((stream) => stream.close())).finally(() => this.#lastRead.clear());
  }

  async isSameAs(other: Handles): Promise<boolean> {
    const theirs = (other as BrowserHandles).#byName;
    const answers = [...this.#byName].map(async ([name, handle]) => theirs.get(name)?.isSameEntry(handle));
    return theirs.size === this.#byName.size && (await Promise.all(answers)).every(Boolean);
  }

  storeFor(id: string): Promise<void> {
    return unlessBlocked(() => set(id, this.#byName, store));
  }
}

/** Storage that is full or blocked is reported by the project's own write. */
async function unlessBlocked<Value>(access: () => Promise<Value>): Promise<Value | undefined> {
  try {
    return await access();
  } catch {
    return undefined;
  }
}

/** Undefined if there are none. */
export function toHandles(
  byName: ReadonlyMap<string, FileSystemFileHandle> | undefined,
): Handles | undefined {
  return byName?.size ? new BrowserHandles(byName) : undefined;
}

export async function loadHandles(id: string): Promise<Handles | undefined> {
  return toHandles(await unlessBlocked(() => get<Map<string, FileSystemFileHandle>>(id, store)));
}

/** The folders that were opened, by the path that their projects know them by. */
export type FolderHandles = ReadonlyMap<string, FileSystemHandle>;

export async function loadFolderHandles(): Promise<FolderHandles> {
  return (await unlessBlocked(() => get<FolderHandles>(FOLDERS_KEY, store))) ?? new Map();
}

export async function storeFolderHandle(path: string, handle: FileSystemHandle): Promise<void> {
  const folders = new Map(await loadFolderHandles()).set(path, handle);
  await unlessBlocked(() => set(FOLDERS_KEY, folders, store));
}

export function removeHandles(id: string): Promise<void> {
  return unlessBlocked(() => del(id, store));
}
