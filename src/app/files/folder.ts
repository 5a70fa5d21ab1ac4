// A folder that is dropped on the page or chosen in a dialog.
import { loadDialects } from '../../dialects/loader.ts';
import { type Found, findProjects, noProjects } from '../../files/discover.ts';
import { type FolderList, FolderLister } from '../../files/folder-list.ts';
import type { FolderEntry } from '../../files/folder.ts';
import { folderName, nameInFolder, pathsInFolder } from '../../files/served.ts';
import { freshId } from '../../model/ids.ts';
import { plural } from '../../model/limits.ts';
import { describeError, onePerCause } from '../../model/problem.ts';
import { notify, notifyError, withdrawNotice } from '../session/notices.ts';
import { openDialog } from '../session/overlays.ts';
import { problemsOf } from '../session/problems.ts';
import { readDocument } from '../session/saving/read-files.ts';
import { nextTask } from '../ui/next-task.ts';
import type { FolderAccess } from './folder-access.ts';
import { type Askable, loadFolderHandles, readFile, storeFolderHandle, toHandles } from './handles.ts';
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

type List = (handles: Handles) => Promise<FolderEntry[]>;

/** The browser gives no cheap way to see what has changed, so a listed folder is searched again for this share of the time. */
const SEARCHING_SHARE = 0.1;

class ChosenFolder implements FolderAccess {
  readonly path: string;
  readonly lister: FolderLister;
  readonly #list: List;
  #handles: Handles = new Map();
  #nextSearch = 0;

  constructor(path: string, list: List) {
    this.path = path;
    this.#list = list;
    this.lister = new FolderLister(path, async ({ files }) => {
      await nextTask();
      return onePerCause(problemsOf(readDocument(files)));
    });
  }

  async search(): Promise<Found> {
    const [began, handles, dialects] = [Date.now(), new Map() as Handles, await loadDialects()];
    const found = await findProjects(folderName(this.path), await this.#list(handles), dialects);
    this.lister.update(found, dialects);
    this.#handles = handles;
    this.#nextSearch = began + (Date.now() - began) / SEARCHING_SHARE;
    return found;
  }

  async list(): Promise<FolderList> {
    if (Date.now() > this.#nextSearch) await this.search();
    return this.lister.list();
  }

  async open(paths: string): Promise<void> {
    const project = this.lister.find(nameInFolder(paths, this.path)!);
    if (!project) throw new Error('That project is no longer in the folder.');
    const named = project.files.filter(({ name }) => this.#handles.has(name));
    const handles = toHandles(new Map(named.map(({ name }) => [name, this.#handles.get(name)!])));
    // They may have been saved since the search.
    const files = (await handles?.read(project.files)) ?? project.files;
    await tab.openFound(paths, files, handles);
  }
}

const chosen = new Map<string, ChosenFolder>();

/** After a reload, the browser may ask the user for the folder again. Rejects if it cannot be reached. */
export async function chosenFolder(path: string): Promise<FolderAccess> {
  if (!chosen.has(path)) {
    const handle = (await loadFolderHandles()).get(path) as Askable<FileSystemHandle> | undefined;
    if ((await handle?.requestPermission({ mode: 'read' }).catch(() => 'denied')) !== 'granted')
      throw new Error('The browser no longer has this folder. Drop or open it again: your edits are kept.');
    chosen.set(path, new ChosenFolder(path, (handles) => listHandle(handle!, handles)));
  }
  return chosen.get(path)!;
}

/** A browser tells no path, so a folder is given one that stays the same whenever it is opened. */
async function pathOf(name: string, handle: FileSystemHandle | undefined): Promise<string> {
  if (!handle) return name;
  for (const [path, known] of await loadFolderHandles())
    if (await known.isSameEntry(handle).catch(() => false)) return path;
  const path = `${freshId()}/${name}`;
  await storeFolderHandle(path, handle);
  return path;
}

async function openFolder(name: string, list: List, handle?: FileSystemHandle): Promise<void> {
  notify('info', `Searching ${name}…`, undefined, 'folder');
  const folder = new ChosenFolder(await pathOf(name, handle), list);
  const { projects, skipped } = await folder.search().finally(() => withdrawNotice('folder'));
  if (projects.length === 0) throw noProjects(name, skipped);
  chosen.set(folder.path, folder);
  const last = (await tab.workIn(folder.path)).find(({ record }) =>
    folder.lister.find(nameInFolder(record.found, folder.path) ?? ''),
  );
  await folder.open(last?.record.found ?? pathsInFolder(folder.path, projects[0]!.name)).catch(notifyError);
  tab.folder.setState({ folder: { path: folder.path, isServed: false } });
  if (projects.length > 1) openDialog('folder');
  else if (skipped.length > 0)
    notify('refusal', `${plural(skipped.length, 'file')} could not be read. ${describeError(skipped[0])}`);
}

function openHandle(handle: FileSystemHandle): Promise<void> {
  return openFolder(handle.name, (handles) => listHandle(handle, handles), handle);
}

export function openFolderEntry(
  entry: FileSystemEntry,
  handle: FileSystemHandle | null | undefined,
): Promise<void> {
  return handle ? openHandle(handle) : openFolder(entry.name, () => listEntry(entry));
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
  if (showDirectoryPicker) return openHandle(await showDirectoryPicker.call(window));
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
