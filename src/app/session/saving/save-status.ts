// What of an open project is stored in the browser, and what is saved in its files.
import { dialectOf } from '../../../dialects/loader.ts';
import { toJson } from '../../../files/convert.ts';
import type { Document, Source } from '../../../files/document.ts';
import { changedFiles } from '../../../files/file-list.ts';
import { filesToSave } from '../../../files/save.ts';
import { JSON_EXTENSION } from '../../../model/json/header.ts';
import type { TextFile } from '../../../model/text-file.ts';
import { OpenProject } from '../open-project.ts';
import type { ProjectRecord } from './record.ts';
import type { Version } from './save-state.ts';

const NO_FILES: readonly TextFile[] = [];

export function isCurrent(project: OpenProject, version: Version | undefined): boolean {
  return version?.document === project.ownDocument && version.origin === project.saving.getState().origin;
}

export function isStored(project: OpenProject): boolean {
  return isCurrent(project, project.saving.getState().stored);
}

export function stageOf(project: OpenProject): ProjectRecord['stage'] {
  const { opened, origin } = project.saving.getState();
  return project.ownDocument === opened ? origin.stage : 'edited';
}

/** Whether the page can write to its files, as opposed to downloading them. */
export function canWriteFiles(project: OpenProject): boolean {
  const { origin, handles } = project.saving.getState();
  return origin.served !== undefined || handles !== undefined;
}

/** What its files held when they were last read, written or downloaded. */
export function savedFiles(project: OpenProject): readonly TextFile[] {
  return project.saving.getState().origin.files ?? NO_FILES;
}

/** What its files themselves held when they were last read or written. */
export function filesOnDisk(project: OpenProject): readonly TextFile[] {
  return project.saving.getState().origin.onDisk ?? savedFiles(project);
}

const latestFiles = new WeakMap<OpenProject, Version & { companion?: string; files: TextFile[] }>();

/** Every file, as saving would leave it. */
export function presentFiles(project: OpenProject): readonly TextFile[] {
  const [{ ownDocument: document }, { origin, companion }] = [project, project.saving.getState()];
  const latest = latestFiles.get(project);
  if (isCurrent(project, latest) && latest!.companion === companion) return latest!.files;
  const files = filesToSave(document, dialectOf(document.project), savedFiles(project), companion);
  latestFiles.set(project, { document, origin, companion, files });
  return files;
}

/** Text with an error that was typed for a JSON project. No file can hold it. */
export function scratchDraftOf({ sources }: Document): Source | undefined {
  return sources.find(({ scratch, draft }) => scratch && draft !== undefined);
}

/** Whether the project has anything that those files lack. */
export function hasChangesSince(project: OpenProject, files: readonly TextFile[]): boolean {
  return !!scratchDraftOf(project.document) || changedFiles(presentFiles(project), files).length > 0;
}

/** Where all of the project is safe: in its files, in its last download, or only in the browser, with or without changes. */
export type SaveStatus = 'file' | 'download' | 'browser' | 'unsaved';

export function saveStatusOf(project: OpenProject): SaveStatus {
  const { origin, disk } = project.saving.getState();
  const saved = savedFiles(project);
  if (saved.length === 0) return stageOf(project) === 'edited' ? 'unsaved' : 'browser';
  if (disk.kind === 'conflict' || disk.kind === 'unreadable' || hasChangesSince(project, saved))
    return 'unsaved';
  if (origin.onDisk) return 'download';
  return disk.kind === 'unknown' || (origin.conflictCopy && !canWriteFiles(project)) ? 'browser' : 'file';
}

/** The project as one JSON file, and any text that is not in it because it cannot be read. */
export function workAsFiles(document: Document): TextFile[] {
  const { project, sources } = document;
  const drafts = sources.flatMap(({ name, bom, draft, scratch }) =>
    draft === undefined ? [] : [{ name: scratch ? `${project.name}.draft.txt` : name, bom, text: draft }],
  );
  return [{ name: project.name + JSON_EXTENSION, text: toJson(document, dialectOf(project)) }, ...drafts];
}
