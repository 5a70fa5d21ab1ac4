// Opens a version of a project that is named as a path, or as REV:PATH in git.
import { lstat } from 'node:fs/promises';
import { devNull } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { loadDialects, loadDialectsFor } from '../dialects/loader.ts';
import { isCompanion, scriptsNamedBy } from '../files/companion.ts';
import { findProjects, noProjects } from '../files/discover.ts';
import { type OpenedFiles, openFiles } from '../files/open.ts';
import { InputError } from '../model/problem.ts';
import { type TextFile, withoutFolder } from '../model/text-file.ts';
import { type ProjectFiles, readProjectFiles } from './companion.ts';
import { DISK, type FileStore } from './file-store.ts';
import { type Expanded, severalProjects, unopenedIn } from './folders.ts';
import { type Revision, openRevision } from './git.ts';

export interface ProjectVersion extends ProjectFiles {
  readonly opened: OpenedFiles;
  /** One of its files' names, with the revision if it is from one. */
  readonly nameOf: (file: string) => string;
}

/** Splits `REV:PATH` as git does. An absolute or dotted path is never one, nor is one with a drive letter. */
export function splitRevision(text: string): { revision: string; path: string } | undefined {
  if (/^(?:\.{0,2}|[A-Za-z]:)[\\/]/.test(text)) return undefined;
  const [, revision, path] = /^(:[0-3](?=:)|(?:[^:{]|\{[^}]*\})*):(.*)$/s.exec(text) ?? [];
  return revision === undefined ? undefined : { revision, path: path! };
}

/** From the top of the repository, unless it starts with a dot or exists only from the current folder. */
async function pathIn(files: Revision, path: string): Promise<string> {
  const exists = async (one: string): Promise<boolean> => (await files.isFile(one)) || files.isFolder(one);
  const fromTop = relative('.', resolve(files.top, path)) || '.';
  const isFromHere = /^\.\.?(?:[\\/]|$)/.test(path) || (!(await exists(fromTop)) && (await exists(path)));
  return isFromHere ? path : fromTop;
}

async function expandedIn(files: FileStore, folder: string): Promise<Expanded> {
  const found = await findProjects(folder, await files.entries(folder), await loadDialects());
  const [project, other] = found.projects;
  if (!project) throw noProjects(folder, found.skipped);
  if (other) throw severalProjects(folder, found);
  const paths = project.files.map(({ name }) => join(folder, name));
  return { paths, folders: [folder], unopened: unopenedIn(folder, found.skipped) };
}

/** A companion stands for its scripts too, so that a change to it alone can be shown. */
async function expandedFile(store: FileStore, path: string): Promise<Expanded> {
  const file = path.endsWith('.json') && (await store.isFile(path)) ? await store.read(path) : undefined;
  const paths: string[] = [];
  for (const name of file && isCompanion(file.text) ? scriptsNamedBy(file.text) : []) {
    const script = join(dirname(path), withoutFolder(name));
    if (await store.isFile(script)) paths.push(script);
  }
  return { paths: [...paths, path], folders: [], unopened: [] };
}

/** The disk, with another file's text at one path. */
function withTextAt(path: string, file: TextFile): FileStore {
  const isIt = (other: string): boolean => resolve(other) === resolve(path);
  return {
    ...DISK,
    isFile: async (other) => isIt(other) || DISK.isFile(other),
    read: async (other) => (isIt(other) ? { ...file, name: other } : DISK.read(other)),
  };
}

async function open(
  store: FileStore,
  path: string,
  nameOf: (file: string) => string,
): Promise<ProjectVersion> {
  try {
    let expanded: Expanded | undefined;
    if (!(await store.isFolder(path))) expanded = await expandedFile(store, path);
    else if (store !== DISK) expanded = await expandedIn(store, path);
    const read = await readProjectFiles([path], expanded, store);
    return { ...read, opened: openFiles(read.files, await loadDialectsFor(read.files)), nameOf };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.code, error.message, {
      ...error.place,
      file: nameOf(error.place.file ?? path),
    });
  }
}

/**
 * Undefined for the null device, which git gives for a file that was added or deleted. With `home`, a file on disk
 * is read as if it lay there. Throws an `InputError`.
 */
export async function openVersion(name: string, home?: string): Promise<ProjectVersion | undefined> {
  if (['/dev/null', devNull].includes(name) || (devNull !== '/dev/null' && /^nul$/i.test(name)))
    return undefined;
  const inGit = (await lstat(name).catch(() => undefined)) ? undefined : splitRevision(name);
  if (inGit) {
    const files = await openRevision(inGit.revision, '.', name);
    const path = await pathIn(files, inGit.path);
    return open(files, path, (file) => (file === path ? name : `${inGit.revision}:${file}`));
  }
  if (home === undefined) return open(DISK, name, (file) => file);
  return open(withTextAt(home, await DISK.read(name)), home, (file) => (file === home ? name : file));
}
