// Searching a folder, wherever its files are read from.
import { LIMITS, formatCount } from '../model/limits.ts';
import { groupBy } from '../model/lists.ts';
import { InputError } from '../model/problem.ts';
import type { TextFile } from '../model/text-file.ts';
import { EncodingError } from './encoding.ts';
import { IGNORE_FILE, IgnoreRules, generatedKind } from './ignored.ts';

/** A folder lists its entries. A file is read under the name that it is given, or throws an `InputError`. */
export type FolderEntry = { readonly name: string } & (
  { list(): Promise<readonly FolderEntry[]> } | { read(path: string): Promise<TextFile> }
);

/** Paths are from the folder that is searched, with `/` between their parts. A folder's path ends in `/`. */
export interface Search {
  /** Whether a file is worth reading. */
  wants(path: string): boolean;
  /** Whether to keep a file that was read. */
  keeps?(file: TextFile): boolean;
  /** The files that mark the top of an engine's project. The engine finds ignored files there, so they are read. */
  readonly rootFiles: readonly string[];
  /** The rules from above the folder. */
  readonly ignored?: IgnoreRules;
}

export interface FolderFiles {
  /** In the order of their paths. */
  readonly files: readonly TextFile[];
  /** The paths of those that count only if another file needs them. */
  readonly ignored: ReadonlySet<string>;
  /** The paths of the root files. */
  readonly roots: readonly string[];
  /** Why each of some others could not be read. */
  readonly failures: readonly InputError[];
}

interface Folder {
  readonly path: string;
  readonly rules: IgnoreRules;
  readonly isIgnored: boolean;
  readonly isInProject: boolean;
  list(): Promise<readonly FolderEntry[]>;
}

/** How many files are being read at once. */
const AT_ONCE = 16;

export function tooLarge(name: string, what: string): InputError {
  return new InputError('too-large', `${what}. Open a folder inside it, or single files.`, { file: name });
}

/** Some browsers give only a flat list of files, each named by its path. */
function nested(entries: readonly FolderEntry[]): readonly FolderEntry[] {
  if (!entries.some(({ name }) => name.includes('/'))) return entries;
  return [...groupBy(entries, ({ name }) => name.slice(0, name.indexOf('/') + 1))].flatMap(([top, inner]) => {
    const list = async (): Promise<FolderEntry[]> =>
      inner.map((entry) => ({ ...entry, name: entry.name.slice(top.length) }));
    return top === '' ? inner : [{ name: top.slice(0, -1), list }];
  });
}

/** Git reads its patterns as bytes, so a comment in another encoding does them no harm. */
function despiteEncoding(error: unknown): Pick<TextFile, 'text'> {
  if (error instanceof EncodingError) return error;
  throw error;
}

/** Reads what is wanted in and below the folder. Throws an `InputError`. */
export async function searchFolder(
  name: string,
  top: readonly FolderEntry[],
  search: Search,
): Promise<FolderFiles> {
  const [files, roots, failures] = [[] as TextFile[], [] as string[], [] as InputError[]];
  const ignored = new Set<string>();
  const attempt = <Result>(path: string, work: Promise<Result>): Promise<Result | undefined> =>
    work.catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      failures.push(Object.assign(error, { place: { ...error.place, file: path } }));
      return undefined;
    });
  const reads: (() => Promise<TextFile | undefined>)[] = [];
  const rules = search.ignored ?? new IgnoreRules();
  const folders: Folder[] = [
    { path: '', rules, isIgnored: false, isInProject: false, list: async () => top },
  ];
  let count = 0;
  for (const folder of folders) {
    const entries = nested((await attempt(folder.path, folder.list())) ?? []);
    if ((count += entries.length) > LIMITS.folderEntries)
      throw tooLarge(
        name,
        `The folder has more than the limit of ${formatCount(LIMITS.folderEntries)} entries`,
      );
    const names = new Set(entries.map((entry) => entry.name));
    const ownRoots = search.rootFiles.filter((root) => names.has(root));
    roots.push(...ownRoots.map((root) => folder.path + root));
    const isInProject = folder.isInProject || ownRoots.length > 0;
    const [list, listPath] = [entries.find((entry) => entry.name === IGNORE_FILE), folder.path + IGNORE_FILE];
    const listed =
      list && 'read' in list
        ? await attempt(listPath, list.read(listPath).catch(despiteEncoding))
        : undefined;
    const inner = folder.rules.entering(folder.path, listed?.text);
    for (const entry of entries) {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      const path = folder.path + entry.name + ('list' in entry ? '/' : '');
      if ('list' in entry) {
        const generated = isInProject ? undefined : generatedKind(path, names);
        const isListed = inner.ignores(path);
        if (generated === 'sure' || (isListed && !isInProject)) continue;
        const isIgnored = folder.isIgnored || isListed || generated === 'likely';
        folders.push({ path, rules: inner, isIgnored, isInProject, list: () => entry.list() });
      } else if (search.wants(path)) {
        if (folder.isIgnored || inner.ignores(path)) ignored.add(path);
        reads.push(() => attempt(path, entry.read(path)));
      }
    }
  }
  let size = 0;
  const readRest = async (): Promise<void> => {
    for (let read = reads.pop(); read && size <= LIMITS.folderBytes; read = reads.pop()) {
      const file = await read();
      if (!file || search.keeps?.(file) === false) continue;
      files.push(file);
      size += file.text.length;
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, readRest));
  if (size > LIMITS.folderBytes)
    throw tooLarge(name, `The files to search pass the limit of ${LIMITS.folderBytes / 2 ** 20} MB`);
  return { files: files.toSorted(byName), ignored, roots, failures };
}

export function byName(first: { readonly name: string }, second: { readonly name: string }): number {
  return first.name < second.name ? -1 : Number(first.name > second.name);
}
