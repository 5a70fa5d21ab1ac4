import { DIALECTS } from '../../dialects/registry.ts';
import type { Document } from '../../model/document.ts';
import { openFiles } from '../../model/open.ts';
import { type TextFile, checkFileSize, decodeFile } from '../../model/text-file.ts';
import { currentProject } from '../state/editor.ts';
import { notifyError } from '../state/notices.ts';
import { showBottomTab } from '../state/preferences.ts';
import { blockersOf } from '../state/problems.ts';
import { openFromFiles } from '../storage/projects.ts';

export function readDocument(files: readonly TextFile[]): Document {
  return openFiles(files, DIALECTS).document;
}

export function showBlockers(): void {
  if (blockersOf(currentProject()).length > 0) showBottomTab('problems');
}

/** Rejects, leaving the open project as it is, if any file cannot be read. */
export async function openTextFiles(files: readonly TextFile[]): Promise<void> {
  if (await openFromFiles(readDocument(files))) showBlockers();
}

async function readFile(file: File): Promise<TextFile> {
  checkFileSize(file.name, file.size);
  return decodeFile(file.name, new Uint8Array(await file.arrayBuffer()));
}

export function openBrowserFiles(files: readonly File[]): void {
  if (files.length > 0) Promise.all(files.map(readFile)).then(openTextFiles).catch(notifyError);
}

export const FILE_INPUT_ID = 'file-input';

export function chooseFiles(): void {
  document.getElementById(FILE_INPUT_ID)?.click();
}
