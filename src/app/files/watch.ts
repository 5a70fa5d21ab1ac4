import { describeError } from '../../model/problem.ts';
import type { TextFile } from '../../model/text-file.ts';
import { dismissNotice, notify, useNotices } from '../session/notices.ts';
import { catchUp, workingCopy } from '../storage/autosave.ts';
import type { WorkingCopy } from '../storage/working-copy.ts';
import { differences, meetDisk } from './disk-changes.ts';
import { isServed, readServedFiles } from './server.ts';
import { useUnsaved } from './unsaved.ts';

const POLL_MS = 1000;

/** Looks at the disk and saves take turns, across tabs, so that one tab's save is no news to another. */
export async function inDiskTurn(task: () => Promise<void>): Promise<void> {
  let turn: Promise<void> | undefined;
  try {
    await navigator.locks.request('tickwood.disk', () => (turn = task()));
  } catch {
    // There are no locks where storage is blocked or the page is not secure.
    await (turn ?? task());
  }
}

/** The disk as it was last dealt with, so that a question which was put off is not asked every second. */
let met: { copy: WorkingCopy; saved: readonly TextFile[]; disk: readonly TextFile[] } | undefined;
let complaint: string | undefined;

/** Says a thing once, and takes it back when it no longer holds. */
function complain(text: string | undefined): void {
  if (text === complaint) return;
  const outdated = useNotices.getState().notices.find((notice) => notice.text === complaint);
  if (outdated) dismissNotice(outdated.id);
  complaint = text;
  if (text) notify('error', text);
}

async function look(): Promise<void> {
  const copy = workingCopy();
  if (!isServed(copy)) return;
  const { files: disk } = await readServedFiles();
  const isMet = met?.copy === copy && met.saved === copy.files && met.disk === disk;
  if (isMet && (useUnsaved.getState().isUnsaved || differences(disk, copy.files).length === 0))
    return complain(undefined);
  await catchUp();
  if (copy !== workingCopy() || !isServed(copy)) return;
  await meetDisk(disk);
  met = { copy, saved: copy.files, disk };
  complain(undefined);
}

export function lookAtDisk(): Promise<void> {
  return inDiskTurn(look).catch((error: unknown) => complain(describeError(error)));
}

/** Asks rather than listens: a watcher misses network drives, and an open stream uses up a browser's connections. */
export function startWatching(): void {
  const poll = async (): Promise<void> => {
    if (!document.hidden) await lookAtDisk();
    setTimeout(() => void poll(), POLL_MS);
  };
  setTimeout(() => void poll(), POLL_MS);
}
