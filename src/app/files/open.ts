import { type FileWithHandle, fileOpen } from 'browser-fs-access';
import { isRecordingFile, isLogName } from '../../debugger/file/recognise.ts';
import { Playhead } from '../../debugger/playhead.ts';
import { dialectOf } from '../../dialects/loader.ts';
import { remarksOf } from '../../files/remarks.ts';
import { packedContentOf } from '../../files/web-page-parts.ts';
import { JSON_EXTENSION } from '../../model/json/header.ts';
import { writeProjectJson } from '../../model/json/write.ts';
import { InputError } from '../../model/problem.ts';
import { notifyError } from '../session/notices.ts';
import { problemsOf } from '../session/problems.ts';
import { publishRun } from '../session/run/run-store.ts';
import { loadDocument, readDocument } from '../session/saving/read-files.ts';
import { nextTask } from '../ui/next-task.ts';
import { readFile, toHandles } from './handles.ts';
import { tab } from './page-tab.ts';
import { readWithProgress } from './recording.ts';

/** Files from different folders may share a name, and saving must tell them apart. */
function distinctNames(files: readonly File[]): string[] {
  return files.map(({ name }, position) => {
    const earlier = files.slice(0, position).filter((other) => other.name === name).length;
    return earlier > 0 ? `${earlier + 1}/${name}` : name;
  });
}

/** Opens the project as it was when the recording ended, with the cursor at that end. */
async function openRecording(file: File): Promise<void> {
  const recording = await readWithProgress(file);
  const { project } = recording.lastChunk.opening.setup;
  const files = [{ name: project.name + JSON_EXTENSION, text: writeProjectJson(project) }];
  // No file holds the project by itself, so it is tied to none.
  if (!(await tab.openFiles(readDocument(files), []))) return;
  const playhead = new Playhead(recording);
  playhead.seek(recording.endOf(recording.lastTick));
  publishRun({ source: { kind: 'recording', playhead }, playing: false, stop: undefined, stride: 'tick' });
}

async function openWithHandles(chosen: readonly FileWithHandle[]): Promise<void> {
  if (chosen.length === 0) return;
  const [log, second] = chosen.filter(({ name }) => isLogName(name));
  if (second)
    throw new InputError('unknown-format', 'Only one log can be opened at a time.', { file: second.name });
  if (log) {
    await openWithHandles(chosen.filter((file) => file !== log));
    return (await import('./open-log.ts')).openLogFile(log);
  }
  const recording = chosen[(await Promise.all(chosen.map(isRecordingFile))).indexOf(true)];
  if (recording && chosen.length > 1)
    throw new InputError(
      'unknown-format',
      'A recording or other gzip file cannot be opened with other files.',
      { file: recording.name },
    );
  if (recording) return openRecording(recording);
  const names = distinctNames(chosen);
  const files = await Promise.all(chosen.map((file, position) => readFile(file, names[position]!)));
  const page = files.find(({ text }) => packedContentOf(text) !== undefined);
  if (page && files.length > 1)
    throw new InputError('unknown-format', 'A web page cannot be opened with other files.', {
      file: page.name,
    });
  if (page) return (await import('./open-page.ts')).openPage({ ...page, text: packedContentOf(page.text)! });
  const handles = new Map(
    chosen.flatMap(({ handle }, position) => (handle ? [[names[position]!, handle]] : [])),
  );
  const document = await loadDocument(files);
  // These are slow for a large project, so each is computed in a task of its own, and cached.
  for (const prepare of [problemsOf, () => remarksOf(document, dialectOf(document.project))]) {
    await nextTask();
    prepare(document);
  }
  await tab.openFiles(document, files, toHandles(handles));
}

/** Leaves the open project as it is if any file cannot be read. */
export function openBrowserFiles(files: readonly FileWithHandle[]): void {
  openWithHandles(files).catch(notifyError);
}

type DroppedItem = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle | null> };

/** Call it during the drop: its items are gone afterwards. */
export function openDropped({ items }: DataTransfer): void {
  const files = [...items].flatMap((item: DroppedItem) => {
    const file = item.getAsFile();
    if (!file) return [];
    const asked = item.getAsFileSystemHandle?.().catch(() => null);
    return [
      Promise.resolve(asked).then((handle) => Object.assign(file, handle?.kind === 'file' && { handle })),
    ];
  });
  void Promise.all(files).then((all) => openBrowserFiles(all as FileWithHandle[]));
}

export const FILE_INPUT_ID = 'file-input';

/** Prefers the dialog that lets the page write back to the files. */
export function chooseFiles(): void {
  const chooseToRead = (): void => document.getElementById(FILE_INPUT_ID)?.click();
  if (!('showOpenFilePicker' in window)) return chooseToRead();
  fileOpen({ multiple: true }).then(openBrowserFiles, (error: unknown) => {
    const isCancelled = error instanceof DOMException && error.name === 'AbortError';
    if (!isCancelled) chooseToRead();
  });
}
