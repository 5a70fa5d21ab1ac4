import { type Dirent, readdirSync } from 'node:fs';
import { readFile, realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { loadDialects } from '../dialects/loader.ts';
import { isCompanion } from '../files/companion.ts';
import { type Found, type FoundProject, findProjects, noProjects } from '../files/discover.ts';
import type { FolderEntry } from '../files/folder.ts';
import { IGNORE_FILE, IgnoreRules } from '../files/ignored.ts';
import { recognise } from '../files/recognise.ts';
import { formatCount } from '../model/limits.ts';
import { InputError } from '../model/problem.ts';
import { readTextFile, statsOf } from './files.ts';
import type { Unopened } from './named-files.ts';
import { systemCause } from './output.ts';

const list = async (folder: string): Promise<Dirent[]> => readdirSync(folder, { withFileTypes: true });

/** Links are not followed, so nothing outside the folder is reached. */
export async function entriesOf(folder: string): Promise<FolderEntry[]> {
  const entries = await list(folder).catch((error: unknown) => {
    throw new InputError('unreadable', `The folder cannot be read: ${systemCause(error)}.`, { file: folder });
  });
  return entries.flatMap((entry): FolderEntry[] => {
    const [{ name }, path] = [entry, join(folder, entry.name)];
    if (entry.isDirectory()) return [{ name, list: () => entriesOf(path) }];
    return entry.isFile()
      ? [{ name, read: async (as) => ({ ...(await readTextFile(path)), name: as }) }]
      : [];
  });
}

const exists = async (path: string): Promise<boolean> => !!statsOf(path);

export async function isFolder(path: string): Promise<boolean> {
  return !!statsOf(path)?.isDirectory();
}

/** The rules of the folders above, up to the top of the repository. None if they ignore this one, which the user named. */
async function rulesAbove(folder: string): Promise<IgnoreRules | undefined> {
  const way = [await realpath(folder)];
  while (!(await exists(join(way[0]!, '.git')))) {
    if (dirname(way[0]!) === way[0]) return undefined;
    way.unshift(dirname(way[0]!));
  }
  let [rules, path] = [new IgnoreRules(), ''];
  for (const inner of way.slice(1)) {
    const text = await readFile(join(dirname(inner), IGNORE_FILE), 'utf8').catch(() => undefined);
    rules = rules.entering(path, text);
    path += `${basename(inner)}/`;
    if (rules.ignores(path)) return undefined;
  }
  return rules.startingAt(path);
}

/** The projects in a folder on disk. Throws an `InputError`. */
export async function findProjectsIn(folder: string, entries?: readonly FolderEntry[]): Promise<Found> {
  return findProjects(
    folder,
    entries ?? (await entriesOf(folder)),
    await loadDialects(),
    await rulesAbove(folder),
  );
}

/** The nearest folder, from this one up, that has the file. */
export async function rootAbove(folder: string, rootFile: string, has = exists): Promise<string | undefined> {
  if (await has(join(folder, rootFile))) return folder;
  const parent = join(folder, '..');
  return resolve(parent) === resolve(folder) ? undefined : rootAbove(parent, rootFile, has);
}

/** For an engine whose projects are folders, the full path of the project's root file, or its bare name if there is none. */
export async function rootFileOf(
  folder: string,
  { files: [file] }: FoundProject,
): Promise<string | undefined> {
  const rootFile = recognise(file!, await loadDialects())?.format?.folder?.rootFile;
  if (rootFile === undefined) return undefined;
  const root = await rootAbove(dirname(join(folder, file!.name)), rootFile);
  return root === undefined ? rootFile : resolve(root, rootFile);
}

/** The error's message as the end of a sentence. */
export function reasonOf({ message }: InputError): string {
  return message.replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase()).replace(/\.$/, '');
}

export function unopenedIn(folder: string, skipped: readonly InputError[]): Unopened[] {
  return skipped.map((error) => {
    const { file: path = '', line = 0 } = error.place;
    return { file: join(folder, path), path, line, reason: reasonOf(error) };
  });
}

export interface Expanded {
  readonly paths: readonly string[];
  readonly folders: readonly string[];
  readonly unopened: readonly Unopened[];
}

/** How many projects a message lists. */
const LISTED = 5;

export function severalProjects(folder: string, { projects }: Found): InputError {
  const quoted = (path: string): string => (/[^\w./\\-]/.test(path) ? `"${path}"` : path);
  const choices = projects.slice(0, LISTED).map(({ files }) => {
    const paths = files
      .filter(({ text }, at) => at === 0 || !isCompanion(text))
      .map(({ name }) => quoted(join(folder, name)));
    return paths.slice(0, LISTED).join(' ') + (paths.length > LISTED ? ' …' : '');
  });
  const rest = projects.length > LISTED ? '; and others, which `tickwood check` lists' : '';
  const message = `This folder holds ${formatCount(projects.length)} projects. Name the files of one: ${choices.join('; ')}${rest}.`;
  return new InputError('several-projects', message, { file: folder });
}

/** The project of the engine whose top folder this is, if any. */
async function gameAt(folder: string, projects: readonly FoundProject[]): Promise<FoundProject[]> {
  const own: FoundProject[] = [];
  for (const project of projects) {
    const root = await rootFileOf(folder, project);
    if (root !== undefined && dirname(root) === resolve(folder)) own.push(project);
  }
  return own;
}

/**
 * Puts the files of a folder's project in its place. Of several, that is the one with a file that is named too, or
 * else the game whose top folder it is.
 * Throws an `InputError`.
 */
export async function expandFolders(given: readonly string[]): Promise<Expanded> {
  const [paths, folders, unopened] = [[] as string[], [] as string[], [] as Unopened[]];
  const named = new Set(given.map((path) => resolve(path)));
  for (const path of given) {
    if (!(await isFolder(path))) {
      paths.push(path);
      continue;
    }
    const found = await findProjectsIn(path);
    const { projects, skipped } = found;
    if (projects.length === 0) throw noProjects(path, skipped);
    const hasNamed = projects.filter(({ files }) => files.some(({ name }) => named.has(resolve(path, name))));
    const meant =
      projects.length === 1 ? projects : hasNamed.length > 0 ? hasNamed : await gameAt(path, projects);
    if (meant.length !== 1) throw severalProjects(path, found);
    folders.push(path);
    for (const { name } of meant[0]!.files) paths.push(join(path, name));
    unopened.push(...unopenedIn(path, skipped));
  }
  return { paths, folders, unopened };
}
