// Chooses the project that a page starts with.
import type { Document } from '../../files/document.ts';
import type { ServedFiles } from '../../files/served.ts';
import { loadEntries, loadEntry } from '../files/database.ts';
import { blankDocument } from '../session/editor.ts';
import { notify } from '../session/notices.ts';
import { latestId, loadPlace, loadTab } from '../session/saving/place.ts';
import { type Entry, makeReadable, readEntry } from '../session/saving/record.ts';
import { SHOW_PROJECTS, announceConflict, showCopy } from './autosave.ts';
import { type Replayed, clearJournal, replayJournals } from './journal.ts';
import { announceUnreadable } from './projects.ts';
import { WorkingCopy } from './working-copy.ts';

export interface ServedProject extends ServedFiles {
  readonly document: Document;
}

export function showStarter(document = blankDocument()): void {
  showCopy(new WorkingCopy(document, { stage: 'starter' }));
}

function showEntry(entry: Entry, place: unknown, unstored?: Replayed): void {
  const stored = readEntry(entry);
  if (stored instanceof Error) {
    showStarter();
    return announceUnreadable(entry, stored);
  }
  const copy = WorkingCopy.ofStored(stored);
  if (unstored) {
    copy.continueFrom(unstored.id, unstored.replaces);
    copy.markUnstored();
    // Taken over rather than shared, since its writer may be a tab that is still open.
    if (copy.journal()) clearJournal(unstored.writer);
  }
  showCopy(copy, place);
}

/** Says whether this tab had a project, with the same files being served. */
async function resumeTab(replayed: readonly Replayed[], served: string | undefined): Promise<boolean> {
  const tab = loadTab();
  if (!tab || (served !== undefined && tab.served !== served)) return false;
  const own = replayed.find(({ writer }) => writer === tab.writer);
  const unstored = own?.storedAs ? undefined : own;
  const entry = unstored ?? (await loadEntry(own?.storedAs ?? tab.id).catch(() => undefined));
  await makeReadable([entry]);
  if (entry) showEntry(entry, tab.place, unstored);
  return entry !== undefined;
}

/** A stored version is shown as it was left. The page then compares it with the disk, as it does while open. */
function resumeServed(
  { document, paths, files }: ServedProject,
  entries: readonly Entry[],
  show: (entry: Entry) => void,
): void {
  const latest = entries.find(({ record }) => record?.served === paths && !record.conflictCopy);
  if (latest && !(readEntry(latest) instanceof Error)) show(latest);
  else showCopy(new WorkingCopy(document, { stage: 'opened', files, served: paths }));
}

/** Says whether there was a project to return to. */
async function resumeRecent(
  replayed: readonly Replayed[],
  files: ServedProject | undefined,
): Promise<boolean> {
  const unstored = replayed
    .filter(({ storedAs }) => !storedAs)
    .toSorted((one, other) => other.record.savedAt - one.record.savedAt);
  const entries = [...unstored, ...(await loadEntries().catch(() => []))];
  const show = (entry: Entry): void =>
    showEntry(
      entry,
      loadPlace(entry.id),
      unstored.find((write) => write === entry),
    );
  if (files) {
    resumeServed(files, entries, show);
    return true;
  }
  const listed = entries.filter(({ record }) => record?.stage !== 'starter');
  const latest = latestId();
  const entry = listed.find(({ id }) => id === latest) ?? listed[0] ?? entries[0];
  await makeReadable([entry]);
  if (entry) show(entry);
  return entry !== undefined;
}

/** Opens this tab's project, else the served files, else the latest project. Says whether there was any. */
export async function resume(files: ServedProject | undefined): Promise<boolean> {
  const replayed = await replayJournals();
  const writer = loadTab()?.writer;
  const found = (await resumeTab(replayed, files?.paths)) || (await resumeRecent(replayed, files));
  const conflict = replayed.find(({ id, storedAs }) => storedAs && storedAs !== id);
  if (conflict && conflict.writer === writer) announceConflict();
  else if (conflict) {
    notify('error', `Two tabs changed “${conflict.record.name}”. Both versions are kept.`, SHOW_PROJECTS);
  }
  return found;
}
