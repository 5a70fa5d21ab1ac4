import { fetchExample } from '../examples/open-example.ts';
import { notify, notifyError } from '../session/notices.ts';
import { loadTab } from '../session/saving/place.ts';
import { startAutosave, workingCopy } from '../storage/autosave.ts';
import { type ServedProject, resume, showStarter } from '../storage/resume.ts';
import { differences, takeDisk } from './disk-changes.ts';
import { loadDocument, showBlockers } from './open.ts';
import { hasServedFiles, isServed, readServedFiles } from './server.ts';
import { startMarkingUnsaved, unsavedFiles } from './unsaved.ts';
import { lookAtDisk, startWatching } from './watch.ts';

async function fetchServedProject(): Promise<ServedProject | undefined> {
  if (!hasServedFiles()) return undefined;
  const served = await readServedFiles();
  return { ...served, document: await loadDocument(served.files) };
}

/** Someone who has just run the command expects to see the files, and must hear if that is not what is shown. */
function announceEarlierEdits({ files }: ServedProject): void {
  const copy = workingCopy();
  if (!isServed(copy) || unsavedFiles().length === 0 || differences(files, copy.files).length > 0) return;
  const run = (): void => void takeDisk(workingCopy().files).catch(notifyError);
  notify('refusal', 'This has your earlier edits, which are not on disk.', {
    label: 'Open the disk’s version',
    run,
  });
}

/** Opens the project to go on with or, on a first visit, an example, and keeps it saved from then on. */
export async function openFirstProject(): Promise<void> {
  // Opening a project clears the notices, so errors wait until one is open.
  const errors: unknown[] = [];
  const keep = (error: unknown): undefined => void errors.push(error);
  const served = await fetchServedProject().catch(keep);
  const isReload = loadTab()?.served === served?.paths;
  if (!(await resume(served).catch(keep))) await fetchExample('guard').then(showStarter).catch(keep);
  startAutosave(served?.paths);
  startMarkingUnsaved();
  if (hasServedFiles()) startWatching();
  if (served) {
    if (!isReload) announceEarlierEdits(served);
    await lookAtDisk();
    showBlockers();
  }
  errors.forEach(notifyError);
}
