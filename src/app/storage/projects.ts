// Opening, leaving and deleting projects. Every change of the open project goes through here.
import { create } from 'zustand';
import type { Document } from '../../files/document.ts';
import { changedFiles } from '../../files/file-list.ts';
import { JSON_EXTENSION } from '../../model/json/header.ts';
import { writeProjectJson } from '../../model/json/write.ts';
import type { TextFile } from '../../model/text-file.ts';
import { loadEntries, loadEntry, removeIfUnchanged, removeRecord } from '../files/database.ts';
import { download } from '../files/export.ts';
import { type Handles, storeHandles } from '../files/handles.ts';
import { blankDocument } from '../session/editor.ts';
import { notify, notifyError } from '../session/notices.ts';
import { forgetPlace, loadPlace } from '../session/saving/place.ts';
import { type Entry, makeReadable, nameOf, readEntry } from '../session/saving/record.ts';
import { rememberPlace, saveNow, showCopy, useSaving, workingCopy } from './autosave.ts';
import { clearJournal } from './journal.ts';
import { documentToResume, keepWayBack, takeWayBack, wayBackTo } from './way-back.ts';
import { WorkingCopy } from './working-copy.ts';

/** Set while the user is asked whether to leave work that could not be stored. */
export const useLeaving = create<{ answer?: (leave: boolean) => void }>(() => ({}));

async function mayLeave(): Promise<boolean> {
  do await saveNow();
  while (!workingCopy().isStored && !useSaving.getState().failure);
  if (workingCopy().isStored || workingCopy().stage !== 'edited') return true;
  const leave = await new Promise<boolean>((answer) => useLeaving.setState({ answer }));
  useLeaving.setState({ answer: undefined });
  return leave;
}

/** Drops a record that holds no work. Failing to is harmless. */
function tidyAway(id: string, revisions: readonly string[]): void {
  removeIfUnchanged(id, revisions).then(
    (isGone) => isGone && forgetPlace(id),
    () => undefined,
  );
}

/** Says whether it did: the user may choose to stay with work that could not be stored. */
async function switchTo(next: WorkingCopy, place?: unknown, isDetour = false): Promise<boolean> {
  if (!(workingCopy().isStored || (await mayLeave()))) return false;
  const { id, writer, revisions, stage, isStored, document } = workingCopy();
  rememberPlace();
  clearJournal(writer);
  const isKept = isStored && (isDetour || stage !== 'starter');
  if (isKept) keepWayBack(workingCopy());
  showCopy(next, place);
  if (stage === 'starter' && !isKept) tidyAway(id, revisions);
  if (isKept && (isDetour || stage === 'edited')) {
    const back = { label: 'Go back', run: (): void => openStored(id), waits: isDetour };
    notify(
      'info',
      `“${document.project.name}” is kept${stage === 'starter' ? '' : ' in Recent projects'}.`,
      back,
    );
  }
  return true;
}

/** For a blank project or an example, which joins the list only once it is edited. After a detour, the way back stays on offer. */
export function openStarter(document: Document, isDetour = false): Promise<boolean> {
  return switchTo(new WorkingCopy(document, { stage: 'starter' }), undefined, isDetour);
}

/** For a document read from files. Opening the same files again adds nothing to the list. */
export async function openFromFiles(
  document: Document,
  files: readonly TextFile[],
  handles: Handles,
): Promise<boolean> {
  await saveNow();
  const json = writeProjectJson(document.project);
  const isTwin = ({ record }: Entry): boolean =>
    record?.stage === 'opened' &&
    record.served === undefined &&
    record.json === json &&
    record.files?.length === files.length &&
    changedFiles(files, record.files).length === 0;
  const twin = (await loadEntries().catch(() => [])).find(isTwin);
  const next = new WorkingCopy(document, { stage: 'opened', files });
  next.handles = handles;
  if (twin?.record) next.continueFrom(twin.id, [twin.record.revision]);
  const isOpen = await switchTo(next);
  if (isOpen) await storeHandles(next.id, handles);
  return isOpen;
}

/** Adds a version to the list. It is tied to no file, so that nothing on disk can replace it. Rejects if storage fails. */
export function keepApart(document: Document, files: readonly TextFile[]): Promise<void> {
  return new WorkingCopy(document, { stage: 'edited', files, conflictCopy: true }).store();
}

/** A record that cannot be read is downloaded whole, so that nothing in it is lost. */
export function downloadEntry(entry: Entry): void {
  const type = 'application/json';
  if (entry.record) download(nameOf(entry) + JSON_EXTENSION, entry.record.json, type);
  else download(`${nameOf(entry)}.record.json`, JSON.stringify(entry.raw, undefined, 2), type);
}

export function announceUnreadable(entry: Entry, { message }: Error): void {
  notify('error', message, { label: 'Download', run: () => downloadEntry(entry) });
}

export function openStored(id: string): void {
  if (id === workingCopy().id) return;
  loadEntry(id)
    .then(async (entry) => {
      if (!entry) throw new Error('That project has been deleted.');
      await makeReadable([entry]);
      const stored = readEntry(entry);
      if (stored instanceof Error) return announceUnreadable(entry, stored);
      const wayBack = wayBackTo(id);
      const next = WorkingCopy.ofStored({ ...stored, document: documentToResume(stored, wayBack) });
      if ((await switchTo(next, loadPlace(id))) && wayBack) takeWayBack(wayBack);
    })
    .catch(notifyError);
}

export async function listProjects(): Promise<Entry[]> {
  await saveNow();
  return (await loadEntries()).filter(({ record }) => record?.stage !== 'starter');
}

/** Deleting the open project leaves a blank one. */
export async function deleteProject(id: string): Promise<void> {
  if (id === workingCopy().id) {
    clearJournal(workingCopy().writer);
    showCopy(new WorkingCopy(blankDocument(), { stage: 'starter' }));
  }
  await removeRecord(id);
  await storeHandles(id, new Map());
  forgetPlace(id);
  // There may be room now.
  await saveNow();
}
