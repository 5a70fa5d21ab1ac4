// Reads files as they were at a revision in git.
import { execFile } from 'node:child_process';
import { realpath } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { promisify } from 'node:util';
import { checkFileSize, decodeFile } from '../files/encoding.ts';
import type { FolderEntry } from '../files/folder.ts';
import { LIMITS } from '../model/limits.ts';
import { groupBy } from '../model/lists.ts';
import { InputError } from '../model/problem.ts';
import type { TextFile } from '../model/text-file.ts';
import type { FileStore } from './file-store.ts';
import { isFolder } from './folders.ts';
import { hasCode } from './output.ts';

export interface Revision extends FileStore {
  /** The top folder of the repository. */
  readonly top: string;
}

const LINK_MODE = '120000';
const SUBMODULE_MODE = '160000';
/** A longer chain of links is taken for a loop. */
const MOST_LINKS = 40;

/** `refusal` stands in for git's own words, where it has none. */
async function git(folder: string, args: string[], file: string, refusal = ''): Promise<Buffer> {
  try {
    const options = { cwd: folder, encoding: 'buffer', maxBuffer: LIMITS.folderBytes } as const;
    return (await promisify(execFile)('git', args, options)).stdout;
  } catch (error) {
    if (hasCode(error, 'ENOENT'))
      throw new InputError('unreadable', 'Revisions are read with git, which is not installed.', { file });
    if (hasCode(error, 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')) checkFileSize(file, Infinity);
    const [said] = String((error as { stderr?: Buffer }).stderr ?? '').split('\n');
    const cause = said!.replace(/^(?:fatal|error): /, '').replace(/\.$/, '');
    throw new InputError('unreadable', refusal || `Git cannot read it: ${cause}.`, { file });
  }
}

/** The folder, or the nearest above it that is still on disk. */
async function existingFolder(folder: string): Promise<string> {
  return (await isFolder(folder)) || dirname(folder) === folder ? folder : existingFolder(dirname(folder));
}

/** The mode and the object of each file, by its path from the top. `:1` to `:3` are the stages of a merge. */
async function listFiles(top: string, revision: string, file: string): Promise<[string, string, string][]> {
  const stage = /^(?::([0-3]))?$/.exec(revision);
  const unknown = `Git knows no revision "${revision}" in ${top}.`;
  const verify = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{tree}`];
  const args = stage
    ? ['ls-files', '--stage', '-z']
    : ['ls-tree', '-r', '-z', String(await git(top, verify, file, unknown)).trim()];
  return String(await git(top, args, file))
    .split('\0')
    .flatMap((line): [string, string, string][] => {
      const [, mode, second, third, path] = /^(\d+) (\w+) (\w+)\t(.*)$/s.exec(line) ?? [];
      if (!path || mode === SUBMODULE_MODE || (stage && third !== '0' && third !== stage[1])) return [];
      return [[path, mode!, stage ? second! : third!]];
    });
}

/**
 * The files of the repository that `folder` lies in, at a revision or, for '', as they are staged.
 * Throws an `InputError` that names `file`.
 */
export async function openRevision(revision: string, folder: string, file: string): Promise<Revision> {
  const here = await existingFolder(resolve(folder));
  const top = resolve(String(await git(here, ['rev-parse', '--show-toplevel'], file)).replace(/\r?\n$/, ''));
  const listed = await listFiles(top, revision, file);
  const blobs = new Map(listed.map(([path, mode, object]) => [join(top, path), { mode, object }]));
  const paths = new Set(blobs.keys());
  for (const path of paths) if (path !== top) paths.add(dirname(path));
  const folders = groupBy(
    [...paths].filter((path) => path !== top),
    dirname,
  );
  const bytesOf = (object: string, name: string): Promise<Buffer> =>
    git(top, ['cat-file', 'blob', object], name);

  /** Links inside the repository are followed as the revision has them, and those above it as the disk has. */
  async function realPath(given: string, links = 0): Promise<string> {
    const path = resolve(given);
    if (path === top || dirname(path) === path) return path;
    const real = join(await realPath(dirname(path), links), basename(path));
    if (relative(top, real).split(sep)[0] === '..' || real === top) return realpath(real).catch(() => real);
    const blob = blobs.get(real);
    if (blob?.mode !== LINK_MODE || links > MOST_LINKS) return real;
    return realPath(resolve(dirname(real), String(await bytesOf(blob.object, given))), links + 1);
  }

  async function objectAt(path: string): Promise<string | undefined> {
    const blob = blobs.get(await realPath(path));
    return blob?.mode === LINK_MODE ? undefined : blob?.object;
  }

  async function read(path: string, name = path): Promise<TextFile> {
    const object = await objectAt(path);
    if (object) return decodeFile(name, await bytesOf(object, name));
    throw new InputError('unreadable', `There is no such file in ${revision || 'the index'}.`, {
      file: path,
    });
  }

  async function entries(path: string): Promise<FolderEntry[]> {
    return (folders.get(await realPath(path)) ?? []).flatMap((inner): FolderEntry[] => {
      const name = basename(inner);
      if (folders.has(inner)) return [{ name, list: () => entries(inner) }];
      return blobs.get(inner)!.mode === LINK_MODE ? [] : [{ name, read: (as) => read(inner, as) }];
    });
  }

  return {
    top,
    realPath: (path) => realPath(path),
    read: (path) => read(path),
    entries,
    isFile: async (path) => !!(await objectAt(path)),
    isFolder: async (path) => folders.has(await realPath(path)),
  };
}

/** The file at a path on disk as it was at the revision, or undefined if it was not there. Throws an `InputError`. */
export async function readAtRevision(revision: string, path: string): Promise<TextFile | undefined> {
  const files = await openRevision(revision, dirname(path), path);
  return (await files.isFile(path)) ? files.read(path) : undefined;
}
