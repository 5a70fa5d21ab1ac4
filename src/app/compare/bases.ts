// Finds the versions that the commands compare with.
import { loadDialectsFor, loadedDialects } from '../../dialects/loader.ts';
import { listNames, withFiles } from '../../files/file-list.ts';
import { openFiles } from '../../files/open.ts';
import { Refusal, describeError } from '../../model/problem.ts';
import type { TextFile } from '../../model/text-file.ts';
import { readFile } from '../files/handles.ts';
import { tab } from '../files/page-tab.ts';
import { readCommitted } from '../files/server.ts';
import { notify } from '../session/notices.ts';
import { presentFiles, savedFiles } from '../session/saving/save-status.ts';
import { nextTask } from '../ui/next-task.ts';
import type { Version } from './comparison.ts';
import { startComparing } from './start.ts';

/** It does nothing if the user has opened another project meanwhile. */
export async function compareWith(
  title: string,
  read: () => readonly TextFile[] | Promise<readonly TextFile[]>,
  run?: Version,
): Promise<void> {
  const { project } = tab;
  try {
    const files = await read();
    await loadDialectsFor(files);
    const { document } = openFiles(files, loadedDialects());
    await nextTask();
    if (project === tab.project) startComparing({ title, document, run });
  } catch (error) {
    notify('refusal', `Cannot compare with ${title}. ${describeError(error)}`);
  }
}

export function compareWithSaved(): Promise<void> {
  return compareWith('the saved file', () => {
    const { disk } = tab.project.saving.getState();
    if (disk.kind === 'unreadable' && !disk.files) throw new Refusal(disk.reason);
    const files = ('files' in disk && disk.files) || savedFiles(tab.project);
    if (files.length === 0) throw new Refusal('This project has not been saved to a file yet.');
    return files;
  });
}

export function compareWithCommit(): Promise<void> {
  return compareWith('the last commit', () => {
    const { served } = tab.project.saving.getState().origin;
    if (served === undefined)
      throw new Refusal('Only the tickwood command can read git. Open the project with “tickwood FOLDER”.');
    return readCommitted(served);
  });
}

/** Files that are named as some of the project's own stand in for those, so that its other files are no change. */
function amongOwnFiles(chosen: readonly TextFile[]): readonly TextFile[] {
  const own = presentFiles(tab.project);
  const renamed = chosen.flatMap((file) => {
    const [match, ...others] = own.filter(({ name }) => name.split('/').at(-1) === file.name);
    return match && others.length === 0 ? { ...file, name: match.name } : [];
  });
  return renamed.length === chosen.length ? withFiles(own, renamed) : chosen;
}

/** The files are only read, so the plain dialog does, which every browser and every frame has. */
function pickFiles(): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  return new Promise((resolve) => {
    input.addEventListener('change', () => resolve([...input.files!]));
    input.addEventListener('cancel', () => resolve([]));
    input.click();
  });
}

export async function compareWithFile(): Promise<void> {
  const picked = await pickFiles();
  if (picked.length === 0) return;
  const title = picked.length > 3 ? `${picked.length} other files` : listNames(picked);
  await compareWith(title, async () =>
    amongOwnFiles(await Promise.all(picked.map((file) => readFile(file, file.name)))),
  );
}
