import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { access, constants, copyFile, link, mkdir, open, readlink, realpath, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import stubborn from 'stubborn-fs';
import whenExit from 'when-exit';
import { encodeFile } from '../files/encoding.ts';
import { InputError } from '../model/problem.ts';
import type { TextFile } from '../model/text-file.ts';
import { hasCode, systemCause } from './output.ts';

/** On Windows, a virus scanner or an editor may hold a file for a moment. */
const rename = stubborn.retry.renameSync({ timeout: 500 });

interface Prepared {
  readonly name: string;
  /** The file that the name leads to. */
  readonly target: string;
  /** A temporary file with the new content. */
  readonly next: string;
  /** A temporary file with the old content, if there is any and a later file could still fail. */
  readonly backup: string | undefined;
}

function unwritable(file: string, error: unknown, notes: readonly string[] = []): InputError {
  const message = [`The file cannot be written: ${systemCause(error)}.`, ...notes].join(' ');
  return new InputError('unwritable', message, { file });
}

/** Follows symbolic links, also one to a file that does not exist yet. */
async function targetOf(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if (!hasCode(error, 'ENOENT')) throw error;
    const linked = await readlink(path).catch(() => undefined);
    return linked === undefined ? path : targetOf(resolve(await realpath(dirname(path)), linked));
  }
}

/** Adds each file that it makes to `temporary`, before making it. */
async function prepare(file: TextFile, isLast: boolean, temporary: Set<string>): Promise<Prepared> {
  const target = await targetOf(file.name);
  const old = await stat(target).catch(() => undefined);
  // Replacing a file would get round its being read-only, which is how some version control marks a lock.
  if (old) await access(target, constants.W_OK);
  else await mkdir(dirname(target), { recursive: true });
  const stem = join(dirname(target), `.tickwood-${randomUUID()}`);
  const [next, backup] = [`${stem}.new`, old && !isLast ? `${stem}.old` : undefined];
  temporary.add(next);
  const handle = await open(next, 'wx', old?.mode);
  try {
    await handle.writeFile(await encodeFile(file));
    // Not every user and file system can set these.
    if (old) await handle.chown(old.uid, old.gid).catch(() => {});
    if (old) await handle.chmod(old.mode).catch(() => {});
    await handle.sync();
  } finally {
    await handle.close();
  }
  if (backup) {
    temporary.add(backup);
    await link(target, backup).catch(() => copyFile(target, backup));
  }
  return { name: file.name, target, next, backup };
}

/** Restores the file from its backup. On failure it keeps the backup and returns a message for the user. */
function putBack({ name, target, backup }: Prepared, temporary: Set<string>): string[] {
  try {
    if (backup) rename(backup, target);
    else rmSync(target);
    return [];
  } catch {
    if (backup) temporary.delete(backup);
    return [`${name} was written all the same${backup ? `, and its old content is in ${backup}` : ''}.`];
  }
}

/** Synchronous, so that Ctrl+C takes effect before the first file or after the last. */
function replaceAll(files: readonly Prepared[], temporary: Set<string>): void {
  files.forEach(({ name, next, target }, position) => {
    try {
      rename(next, target);
    } catch (error) {
      const notes = files.slice(0, position).flatMap((replaced) => putBack(replaced, temporary));
      throw unwritable(name, error, notes);
    }
  });
}

/** Writes all of the files or none, keeping their modes and symbolic links. Their names are their paths. Throws an `InputError`. */
export async function writeTextFiles(files: readonly TextFile[]): Promise<void> {
  const temporary = new Set<string>();
  const cleanUp = (): void => temporary.forEach((path) => stubborn.attempt.unlinkSync(path));
  const stopWaitingForExit = whenExit(cleanUp);
  try {
    const prepared: Prepared[] = [];
    for (const file of files) {
      const ready = await prepare(file, file === files.at(-1), temporary).catch((error: unknown) => {
        throw error instanceof InputError ? error : unwritable(file.name, error);
      });
      prepared.push(ready);
    }
    replaceAll(prepared, temporary);
  } finally {
    stopWaitingForExit();
    cleanUp();
  }
}
