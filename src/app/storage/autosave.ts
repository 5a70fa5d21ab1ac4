import { create } from 'zustand';
import type { Document } from '../../files/document.ts';
import { writeProjectJson } from '../../model/json/write.ts';
import type { TextFile } from '../../model/text-file.ts';
import { loadEntry, onChangeElsewhere } from '../files/database.ts';
import { downloadWork } from '../files/export.ts';
import { editDocument, openDocument, useEditor } from '../session/editor.ts';
import { dismissNotice, notify, notifyError, useNotices } from '../session/notices.ts';
import { openDialog } from '../session/overlays.ts';
import { onPlaceChange, restorePlace, savePlace } from '../session/saving/place.ts';
import { readEntry } from '../session/saving/record.ts';
import { WorkingCopy } from './working-copy.ts';

/** Changes are gathered for this long, so that a drag or a burst of typing is not a write a frame. */
const GATHER_MS = 400;

/** `failure` says why the last write failed, until one succeeds. */
export const useSaving = create<{ stored: boolean; failure: string | undefined }>(() => ({
  stored: false,
  failure: undefined,
}));

export const SHOW_PROJECTS = { label: 'Recent projects', run: (): void => openDialog('projects') };

let copy = new WorkingCopy(useEditor.getState().document, { stage: 'starter' });
let servedPaths: string | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
let editedSinceTry = false;
let queue = Promise.resolve();

export const workingCopy = (): WorkingCopy => copy;

/** Writes, and reads of other tabs' writes, take turns. */
function inTurn(task: () => Promise<void>): Promise<void> {
  queue = queue.then(task).catch(notifyError);
  return queue;
}

export function rememberPlace(): void {
  savePlace({ id: copy.id, writer: copy.writer, served: servedPaths });
}

export function describeStorageError(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
  return `This browser’s storage is ${isFull ? 'full' : 'blocked'}`;
}

const failureText = (failure: string): string =>
  `${failure}, so your work is not being saved. Download it to keep it.`;

export function announceFailure(): void {
  const { failure } = useSaving.getState();
  if (failure) notify('error', failureText(failure), { label: 'Download', run: downloadWork });
}

export function announceConflict(): void {
  const text = 'Another tab changed this project too. Both versions are kept: this tab’s is now a copy.';
  notify('error', text, SHOW_PROJECTS);
}

function setFailure(failure: string | undefined): void {
  const before = useSaving.getState().failure;
  useSaving.setState({ stored: copy.isStored, failure });
  if (failure === before) return;
  const outdated = before && useNotices.getState().notices.find(({ text }) => text === failureText(before));
  if (outdated) dismissNotice(outdated.id);
  announceFailure();
}

/** Resolves when the open document is stored, or has failed to be. */
export function saveNow(): Promise<void> {
  return inTurn(async () => {
    const saving = copy;
    const { id } = saving;
    if (saving.isStored) return;
    const failure = await saving.store().then(() => undefined, describeStorageError);
    if (saving !== copy) return;
    setFailure(failure);
    if (copy.id === id) return;
    rememberPlace();
    announceConflict();
  });
}

function saveSoon(): void {
  timer ??= setTimeout(() => {
    timer = undefined;
    rememberPlace();
    // After a failure, only an edit is worth another try: panning is not.
    if (!useSaving.getState().failure || editedSinceTry) void saveNow();
    editedSinceTry = false;
  }, GATHER_MS);
}

function isSameWork(one: Document, other: Document): boolean {
  const textOf = ({ project, sources }: Document): string =>
    JSON.stringify([writeProjectJson(project), sources.map(({ text, draft }) => [text, draft])]);
  return textOf(one) === textOf(other);
}

/** Takes on another tab's version, as a step that can be undone, unless this tab has changes of its own. */
async function follow(): Promise<void> {
  const following = copy;
  const entry = await loadEntry(copy.id).catch(() => null);
  if (entry === null || following !== copy || !copy.isStored) return;
  if (entry?.record && copy.revisions.includes(entry.record.revision)) return;
  const theirs = entry && readEntry(entry);
  if (!theirs || theirs instanceof Error) {
    // It was deleted, or cannot be read here. What is open must be stored all the same.
    copy.markUnstored();
    return void saveNow();
  }
  const before = copy.document;
  copy.adopt(theirs);
  if (isSameWork(before, theirs.document)) {
    // The other tab only saved the files.
    return editDocument(() => copy.document, { skipHistory: true });
  }
  editDocument(() => copy.document, { gesture: 'another tab' });
  notify('info', 'Updated with changes from another tab.');
}

export function catchUp(): Promise<void> {
  return inTurn(follow);
}

/** Records what a project's files now hold. It may no longer be the open one. */
export function rememberFiles(owner: WorkingCopy, files: readonly TextFile[]): Promise<void> {
  owner.files = files;
  if (owner !== copy) return inTurn(() => owner.store());
  useSaving.setState({ stored: false });
  return saveNow();
}

/** Replaces what is open without asking. `switchTo` is the safe way. */
export function showCopy(next: WorkingCopy, place?: unknown): void {
  copy = next;
  openDocument(next.document);
  restorePlace(place);
  rememberPlace();
  useSaving.setState({ stored: next.isStored, failure: undefined });
  void saveNow();
}

/** Says whether the work will outlive the page. */
function prepareToClose(): boolean {
  rememberPlace();
  void saveNow();
  return copy.journal();
}

export function startAutosave(served: string | undefined): void {
  servedPaths = served;
  rememberPlace();
  useEditor.subscribe(({ document }) => {
    if (document === copy.document) return;
    copy.document = document;
    editedSinceTry = true;
    useSaving.setState({ stored: copy.isStored });
  });
  onPlaceChange(saveSoon);
  onChangeElsewhere((id) => id === copy.id && void catchUp());
  addEventListener('pagehide', prepareToClose);
  addEventListener('beforeunload', (event) => {
    const isSafe = prepareToClose() && !useSaving.getState().failure;
    if (!isSafe && copy.stage === 'edited') event.preventDefault();
  });
  // A hidden tab may be discarded with no further event, or frozen so that it misses other tabs' news.
  document.addEventListener('visibilitychange', () => {
    if (document.hidden) prepareToClose();
    else void catchUp();
  });
}
