import { encodeFile } from '../../files/encoding.ts';
import { changedFiles, fileNamed } from '../../files/file-list.ts';
import { isSupportFile } from '../../files/open.ts';
import { savingFaults } from '../../files/save.ts';
import { draftError } from '../../files/scripts.ts';
import { plural } from '../../model/limits.ts';
import { describeError } from '../../model/problem.ts';
import type { TextFile } from '../../model/text-file.ts';
import { currentDialect, useEditor } from '../session/editor.ts';
import { notify } from '../session/notices.ts';
import { showScript } from '../session/preferences.ts';
import { rememberFiles, workingCopy } from '../storage/autosave.ts';
import type { WorkingCopy } from '../storage/working-copy.ts';
import { useExportReport } from './convert.ts';
import { differences, listNames, loadFiles, meetDisk } from './disk-changes.ts';
import { downloadFiles, exportJson } from './export.ts';
import { type Handles, loadHandles } from './handles.ts';
import { readDocument, readFile } from './open.ts';
import { isServed, readServedFiles, writeServedFiles } from './server.ts';
import { presentFiles, unsavedFiles } from './unsaved.ts';
import { inDiskTurn } from './watch.ts';

type Askable = FileSystemFileHandle &
  Record<'queryPermission' | 'requestPermission', (options: { mode: string }) => Promise<PermissionState>>;

const WRITING = { mode: 'readwrite' };
const DOWNLOAD = { label: 'Download', run: (): void => downloadFiles(unsavedFiles()) };

/** Waits for the user's answer, so it must not hold up other tabs by running in a disk turn. */
async function askToWrite(copy: WorkingCopy): Promise<void> {
  const files = unsavedFiles();
  copy.handles ??= await loadHandles(copy.id);
  for (const { name } of files) {
    const handle = copy.handles.get(name) as Askable | undefined;
    if ((await handle?.queryPermission(WRITING)) !== 'prompt') continue;
    notify('info', `Your browser is asking whether ${name} may be changed.`, DOWNLOAD);
    await handle?.requestPermission(WRITING).catch(() => 'denied');
  }
}

/** The handles that the user lets the page write through. */
async function permitted(copy: WorkingCopy, files: readonly TextFile[]): Promise<Handles> {
  const handles = new Map<string, FileSystemFileHandle>();
  for (const { name } of files) {
    const handle = copy.handles?.get(name) as Askable | undefined;
    if (handle && (await handle.queryPermission(WRITING)) === 'granted') handles.set(name, handle);
  }
  return handles;
}

/** Each of these says what it did, or nothing if it found a change on disk and left the files alone. */
async function saveToServer(copy: WorkingCopy, changed: readonly TextFile[]): Promise<string | undefined> {
  const writes = changed.map((file) => ({ file, was: fileNamed(copy.files, file.name) }));
  if (await writeServedFiles(writes)) return `Saved ${listNames(changed)}.`;
  await meetDisk((await readServedFiles()).files);
  return undefined;
}

async function saveInBrowser(copy: WorkingCopy, changed: readonly TextFile[]): Promise<string | undefined> {
  const handles = await permitted(copy, changed);
  const reads = copy.files.map(async (file) => {
    const handle = handles.get(file.name);
    return handle ? readFile(await handle.getFile(), file.name) : file;
  });
  const disk = await Promise.all(reads);
  if (differences(disk, copy.files).length > 0) {
    await meetDisk(disk);
    return undefined;
  }
  const written = changed.filter(({ name }) => handles.has(name));
  const downloaded = changed.filter(({ name }) => !handles.has(name));
  const { fileSave } = await import('browser-fs-access');
  for (const file of written) await fileSave(new Blob([encodeFile(file)]), {}, handles.get(file.name), true);
  downloadFiles(downloaded);
  return [
    written.length > 0 && `Saved ${listNames(written)}.`,
    downloaded.length > 0 && `Downloaded ${listNames(downloaded)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Saving never fails for what the text says, but the user must hear that a game could not read it. */
function announce(done: string): void {
  const { document } = useEditor.getState();
  const dialect = currentDialect();
  const broken = document.sources.find(({ draft }) => draft !== undefined);
  if (broken) {
    const fate = broken.scratch
      ? 'The script has an error, so the last good trees were saved.'
      : 'The script still has an error.';
    const cause = describeError(draftError(broken, dialect));
    return notify('refusal', `${done} ${fate} ${cause}`, { label: 'Show', run: showScript });
  }
  const problems = savingFaults(document, dialect);
  if (problems.length === 0) return notify('info', done);
  const title = `${plural(problems.length, 'thing')} that the game cannot read`;
  const run = (): void => useExportReport.setState({ report: { title, problems } });
  notify('refusal', `${done} The game cannot read it as it is. ${problems[0]!.message}`, {
    label: 'Show all',
    run,
  });
}

/** What a companion holds for a script that could not be read joins the project once the script is mended. */
function placeWaitingExtras(before: readonly TextFile[], files: readonly TextFile[]): void {
  const hasDraft = (all: readonly TextFile[]): boolean =>
    readDocument(all).sources.some(({ draft }) => draft !== undefined);
  const { sources } = useEditor.getState().document;
  const hasCompanion =
    sources.some(({ scratch }) => !scratch) && before.some(({ name }) => !fileNamed(sources, name));
  const isStill = differences(presentFiles(), files).length === 0;
  if (!hasCompanion || !isStill || sources.some(({ draft }) => draft !== undefined)) return;
  try {
    if (hasDraft(before)) loadFiles(files, { skipHistory: true });
  } catch {
    // The files that were replaced could not be read at all, so nothing in them is waiting.
  }
}

async function saveFiles(copy: WorkingCopy): Promise<void> {
  if (copy !== workingCopy()) return;
  const [before, files] = [copy.files, presentFiles()];
  let changed = unsavedFiles(files);
  if (changed.length === 0) {
    if (isServed(copy) || copy.handles?.size) return notify('info', 'There are no changes to save.');
    // Whoever saves where the page can only download wants a copy.
    changed = files.filter(
      ({ name }) => !currentDialect().formats.some((format) => isSupportFile(name, format)),
    );
  }
  const done = await (isServed(copy) ? saveToServer : saveInBrowser)(copy, changed);
  if (done === undefined) return;
  if (copy === workingCopy()) {
    placeWaitingExtras(before, files);
    announce(done);
  }
  await rememberFiles(copy, files);
}

/** Writes the files that have changed back where they came from or, where that cannot be done, downloads them. */
export function save(): void {
  const copy = workingCopy();
  askToWrite(copy)
    .then(() => inDiskTurn(() => saveFiles(copy)))
    .catch((error: unknown) => notify('error', `Not saved. ${describeError(error)}`, DOWNLOAD));
}

/** Downloads the project as one JSON file. If saving would have downloaded just that, it counts as saving. */
export async function exportProject(): Promise<void> {
  const [file, copy, files] = [exportJson(), workingCopy(), presentFiles()];
  notify('info', `Downloaded ${file.name}.`);
  copy.handles ??= await loadHandles(copy.id);
  if (copy.served === undefined && copy.handles.size === 0 && changedFiles(files, [file]).length === 0)
    await rememberFiles(copy, files);
}
