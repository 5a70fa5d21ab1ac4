// Unsaved edits to served files, kept for the page in the user's data folder, so that any port can offer them again.
import { createHash } from 'node:crypto';
import { mkdir, readFile, readdir, rename, rm, rmdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { type Backup, backupSchema, sortedPaths } from '../files/served.ts';

function folderFor(paths: string): string {
  const data = process.env.TICKWOOD_DATA || envPaths('tickwood', { suffix: '' }).data;
  const key = createHash('sha256').update(sortedPaths(paths)).digest('hex').slice(0, 32);
  return join(data, 'backups', key);
}

/** One that is damaged is passed over, and left as it is. */
export async function readBackups(paths: string): Promise<Backup[]> {
  const folder = folderFor(paths);
  const reads = (await readdir(folder).catch(() => []))
    .filter((name) => name.endsWith('.json'))
    .map(async (name) => backupSchema.parse(JSON.parse(await readFile(join(folder, name), 'utf8'))));
  return (await Promise.allSettled(reads)).flatMap((read) =>
    read.status === 'fulfilled' ? [read.value] : [],
  );
}

export async function writeBackup(backup: Backup): Promise<void> {
  const folder = folderFor(backup.paths);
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
