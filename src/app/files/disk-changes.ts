// What happens when the files change under the open project.
import { create } from 'zustand';
import { loadedDialects } from '../../dialects/loader.ts';
import type { Document } from '../../files/document.ts';
import { changedFiles, fileNamed } from '../../files/file-list.ts';
import { reloadFiles } from '../../files/reload.ts';
import { describeError } from '../../model/problem.ts';
import type { TextFile } from '../../model/text-file.ts';
import { type EditOptions, editDocument, useEditor } from '../session/editor.ts';
import { notify } from '../session/notices.ts';
import { SHOW_PROJECTS, rememberFiles, workingCopy } from '../storage/autosave.ts';
import { keepApart } from '../storage/projects.ts';
import { downloadFile } from './export.ts';
import { readDocument, showBlockers } from './open.ts';
import { presentFiles, unsavedFiles } from './unsaved.ts';

export interface Conflict {
  /** All the files, as they are on disk. */
  readonly disk: readonly TextFile[];
  /** Of those that changed there. */
  readonly names: string;
}

/** Set while the user is asked which version to go on with. */
export const useConflict = create<{ conflict?: Conflict }>(() => ({}));

export function listNames(files: readonly Pick<TextFile, 'name'>[]): string {
  return new Intl.ListFormat('en-GB').format(files.map(({ name }) => name));
}

/** The files that were added, changed or removed. */
export function differences(one: readonly TextFile[], other: readonly TextFile[]): TextFile[] {
  return [...changedFiles(one, other), ...other.filter(({ name }) => !fileNamed(one, name))];
}

/** Puts what the files hold in place of the open document. */
export function loadFiles(files: readonly TextFile[], options?: EditOptions): void {
  const before = presentFiles();
  editDocument((document) => reloadFiles(document, before, files, loadedDialects()), options);
}

/** The disk's files, but for those that the page has changed. */
function overlaid(disk: readonly TextFile[], mine: readonly TextFile[]): TextFile[] {
  const added = mine.filter(({ name }) => !fileNamed(disk, name));
  return [...disk.map((file) => fileNamed(mine, file.name) ?? file), ...added];
}

/**
 * Takes on the disk's version if the page has no change of its own, and otherwise asks. Rejects if it would
 * take on files that cannot be read.
 */
export async function meetDisk(disk: readonly TextFile[]): Promise<void> {
  const copy = workingCopy();
  const changed = differences(disk, copy.files);
  if (changed.length === 0) return useConflict.setState({ conflict: undefined });
  const isAgreed = differences(disk, presentFiles()).length === 0;
  const mine = unsavedFiles();
  const isScript = ({ name }: TextFile): boolean => !!fileNamed(useEditor.getState().document.sources, name);
  // Positions and stubs in the companion are no rival to a script that was edited elsewhere.
  const isApart = changed.every(isScript) && !mine.some(isScript);
  if (!isAgreed && mine.length > 0 && !isApart) {
    return useConflict.setState({ conflict: { disk, names: listNames(changed) } });
  }
  useConflict.setState({ conflict: undefined });
  if (!isAgreed) {
    loadFiles(overlaid(disk, mine));
    showBlockers();
    notify('info', `Reloaded ${listNames(changed)}, which changed on disk.`);
  }
  await rememberFiles(copy, disk);
}

/** Keeps a version in Recent projects or, failing that, as a download. Tells the user where. */
async function setAside(
  whose: string,
  read: () => Document,
  saved: readonly TextFile[],
  changed: readonly TextFile[],
): Promise<void> {
  try {
    await keepApart(read(), saved);
    notify('info', `${whose} version is kept in Recent projects.`, SHOW_PROJECTS);
  } catch {
    changed.forEach(downloadFile);
    notify('info', `${whose} version has been downloaded.`);
  }
}

/** Goes on with the disk's version, as a step that can be undone. Rejects if that cannot be read. */
export async function takeDisk(disk: readonly TextFile[]): Promise<void> {
  const copy = workingCopy();
  const [mine, saved, unsaved] = [useEditor.getState().document, copy.files, unsavedFiles()];
  loadFiles(disk);
  useConflict.setState({ conflict: undefined });
  await Promise.all([rememberFiles(copy, disk), setAside('Your', () => mine, saved, unsaved)]);
  showBlockers();
}

/** Goes on with the page's version of the files that it changed, and the disk's of the others. */
export async function keepMine(disk: readonly TextFile[]): Promise<void> {
  const copy = workingCopy();
  const [mine, theirs] = [unsavedFiles(), changedFiles(disk, copy.files)];
  useConflict.setState({ conflict: undefined });
  if (theirs.some(({ name }) => !fileNamed(mine, name))) {
    try {
      loadFiles(overlaid(disk, mine));
    } catch (error) {
      notify('error', `${describeError(error)} The page keeps its own version of every file.`);
    }
  }
  await Promise.all([
    rememberFiles(copy, disk),
    setAside('The disk’s', () => readDocument(disk), disk, theirs),
  ]);
}
