// How the open project stands to its files.
import { create } from 'zustand';
import { changedFiles } from '../../files/file-list.ts';
import { filesToSave } from '../../files/save.ts';
import type { TextFile } from '../../model/text-file.ts';
import { currentDialect, currentProject, useEditor } from '../session/editor.ts';
import { useSaving, workingCopy } from '../storage/autosave.ts';
import { companionName, isServed, useServer } from './server.ts';

/** Writing a large project takes too long to do on each frame of a drag. */
const GATHER_MS = 120;

export const useUnsaved = create(() => ({ isUnsaved: false, hasFiles: false }));

/** Every file, as saving would leave it. */
export function presentFiles(): TextFile[] {
  const copy = workingCopy();
  return filesToSave(useEditor.getState().document, currentDialect(), copy.files, companionName(copy));
}

export function unsavedFiles(present = presentFiles()): TextFile[] {
  const copy = workingCopy();
  const areLost = isServed(copy) && useServer.getState().hasLostFiles;
  return changedFiles(present, areLost ? [] : copy.files);
}

function refresh(): void {
  const { files, stage } = workingCopy();
  const hasFiles = files.length > 0;
  const isUnsaved = hasFiles ? unsavedFiles().length > 0 : stage === 'edited';
  useUnsaved.setState({ isUnsaved, hasFiles });
  document.title = `${isUnsaved ? '• ' : ''}${currentProject().name} – Tickwood`;
}

/** Keeps `useUnsaved` and the tab's title true. */
export function startMarkingUnsaved(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let seen = { document: useEditor.getState().document, files: workingCopy().files };
  const onChange = (): void => {
    const now = { document: useEditor.getState().document, files: workingCopy().files };
    if (now.document === seen.document && now.files === seen.files) return;
    clearTimeout(timer);
    // The first change is marked at once, so that the page never claims to have saved what it has not.
    const isUrgent = !useUnsaved.getState().isUnsaved || now.files !== seen.files;
    seen = now;
    timer = setTimeout(refresh, isUrgent ? 0 : GATHER_MS);
  };
  useEditor.subscribe(onChange);
  useSaving.subscribe(onChange);
  useServer.subscribe((now, before) => now.hasLostFiles !== before.hasLostFiles && refresh());
  refresh();
}
