// Unsaved edits to served files, kept for the page in the user's data folder, so that any port can offer them again.
import { mkdir, readFile, readdir, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Backup, backupSchema, sharesPath, sortedPaths } from '../files/served.ts';
import { dataFolder, hashOf } from './data-folder.ts';

/** The backups that include any of these paths. A damaged one is skipped, and left on disk. */
export async function readBackups(paths: string): Promise<Backup[]> {
  const folder = dataFolder('backups');
  const reads = (await readdir(folder, { recursive: true }).catch(() => []))
    .filter((name) => name.endsWith('.json'))
    .map(async (name) => backupSchema.parse(JSON.parse(await readFile(join(folder, name), 'utf8'))));
  return (await Promise.allSettled(reads)).flatMap((read) =>
    read.status === 'fulfilled' && sharesPath(read.value.paths, paths) ? [read.value] : [],
  );
}

let queue: Promise<unknown> = Promise.resolve();

/** Writes take turns, since a closing page sends its backup without waiting for an earlier one. */
export function writeBackup(backup: Backup): Promise<void> {
  const written = queue.then(() => write(backup));
  queue = written.catch(() => undefined);
  return written;
}

async function write(backup: Backup): Promise<void> {
  const folder = join(dataFolder('backups'), hashOf(sortedPaths(backup.paths)));
  const path = join(folder, `${backup.id}.json`);
  if (backup.record === undefined && backup.movedAt === undefined) {
    await rm(path, { force: true });
    // This fails, as it should, while the folder has other backups.
    return rmdir(folder).catch(() => undefined);
  }
  await mkdir(folder, { recursive: true, mode: 0o700 });
  // A backup holds its files more than once, so it may pass the size that `writeTextFiles` allows.
  await writeFile(`${path}.new`, JSON.stringify(backup), { mode: 0o600 });
  await rename(`${path}.new`, path);
}
