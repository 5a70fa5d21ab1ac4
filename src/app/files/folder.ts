// A folder that is dropped on the page or chosen in a dialog.
import { loadDialects } from '../../dialects/loader.ts';
import type { FolderEntry } from '../../files/folder.ts';
import { plural } from '../../model/limits.ts';
import { describeError } from '../../model/problem.ts';
import { notify, notifyError } from '../session/notices.ts';
import { readDocument } from '../session/saving/read-files.ts';
import { readFile, toHandles } from './handles.ts';
import { tab } from './page-tab.ts';

type Handles = Map<string, FileSystemFileHandle>;
type Listable = FileSystemDirectoryHandle & { values(): AsyncIterable<FileSystemHandle> };

async function listHandle(folder: FileSystemHandle, handles: Handles): Promise<FolderEntry[]> {
  const entries: FolderEntry[] = [];
  for await (const inner of (folder as Listable).values()) {
    const [{ name, kind }, handle] = [inner, inner as FileSystemFileHandle];
    if (kind === 'directory') entries.push({ name, list: () => listHandle(inner, handles) });
    else
      entries.push({
        name,
        read: async (path) => readFile(await handles.set(path, handle).get(path)!.getFile(), path),
      });
  }
  return entries;
}

/** For browsers that give no handles. A reader hands out its entries in batches. */
async function listEntry(folder: FileSystemEntry): Promise<FolderEntry[]> {
  const reader = (folder as FileSystemDirectoryEntry).createReader();
  const nextBatch = (): Promise<FileSystemEntry[]> =>
    new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const entries: FileSystemEntry[] = [];
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) entries.push(...batch);
  return entries.map((entry): FolderEntry => {
    const file = (): Promise<File> =>
      new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    const { name } = entry;
    return entry.isDirectory
      ? { name, list: () => listEntry(entry) }
      : { name, read: async (path) => readFile(await file(), path) };
  });
}

async function openFolder(name: string, list: (handles: Handles) => Promise<FolderEntry[]>): Promise<void> {
  const found: Handles = new Map();
  const { findProjects, noProjects } = await import('../../files/discover.ts');
  const { projects, skipped } = await findProjects(name, await list(found), await loadDialects());
  if (!projects[0]) throw noProjects(name, skipped);
  const { files } = projects[0];
  const handles = new Map([...found].filter(([path]) => files.some((file) => file.name === path)));
  if (!(await tab.openFiles(readDocument(files), files, toHandles(handles)))) return;
  if (skipped.length > 0)
    notify('refusal', `${plural(skipped.length, 'file')} could not be read. ${describeError(skipped[0])}`);
}

export function openFolderEntry(
  entry: FileSystemEntry,
  handle: FileSystemHandle | null | undefined,
): Promise<void> {
  return openFolder(entry.name, (handles) => (handle ? listHandle(handle, handles) : listEntry(entry)));
}

/** Every file in and below a folder, for browsers that cannot write back to them. */
function chooseToRead(): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', webkitdirectory: true });
  return new Promise((resolve) => {
    for (const type of ['change', 'cancel'])
      input.addEventListener(type, () => resolve([...(input.files ?? [])]));
    input.click();
  });
}

async function pickFolder(): Promise<void> {
  const { showDirectoryPicker } = window as { showDirectoryPicker?: () => Promise<FileSystemHandle> };
  if (showDirectoryPicker) {
    const handle = await showDirectoryPicker.call(window);
    return openFolder(handle.name, (handles) => listHandle(handle, handles));
  }
  const files = await chooseToRead();
  if (files.length === 0) return;
  const entries = files.map((file): FolderEntry => ({
    name: file.webkitRelativePath.replace(/^[^/]*\//, ''),
    read: (path) => readFile(file, path),
  }));
  return openFolder(files[0]!.webkitRelativePath.split('/')[0]!, () => Promise.resolve(entries));
}

export function chooseFolder(): void {
  pickFolder().catch((error: unknown) => {
    if (!(error instanceof DOMException && error.name === 'AbortError')) notifyError(error);
  });
}
