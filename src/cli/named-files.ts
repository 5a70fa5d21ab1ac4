// Opens files that other files name, as with <include>. An untrusted file must not be able to open arbitrary paths.
import { dirname, extname, isAbsolute, join, relative, resolve, sep, win32 } from 'node:path';
import { loadDialects } from '../dialects/loader.ts';
import { searchFolder } from '../files/folder.ts';
import { isSupportFile, recognise } from '../files/recognise.ts';
import type { FileFormat, FolderRules, NamedFile } from '../model/dialect.ts';
import { LIMITS } from '../model/limits.ts';
import { hasExtension } from '../model/manifest.ts';
import { memoByIdentity } from '../model/memo.ts';
import { InputError, type Place } from '../model/problem.ts';
import type { TextFile } from '../model/text-file.ts';
import { DISK, type FileStore } from './file-store.ts';
import { reasonOf, rootAbove } from './folders.ts';

export interface Unopened extends NamedFile {
  /** The file that names it. */
  readonly file: string;
  readonly reason: string;
}

function isAtOrBelow(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== '..';
}

/** Whether the file, links resolved, lies in or below the folder. */
export async function liesIn(path: string, folder: string, store = DISK): Promise<boolean> {
  return isAtOrBelow(await store.realPath(path), await store.realPath(folder));
}

/** The file, or why it is passed over. */
async function readNamed(path: string, format: FileFormat, store: FileStore): Promise<TextFile | string> {
  if (!(await store.isFile(path))) return 'there is no such file';
  const real = await store.realPath(path);
  try {
    const file =
      hasExtension(real, format) || isSupportFile(real, format) ? await store.read(path) : undefined;
    return file?.text.trim() && format.claim(file) === 'sure' ? file : `it is not a ${format.title} file`;
  } catch (error) {
    if (error instanceof InputError) return reasonOf(error);
    throw error;
  }
}

/** A project is searched only once for each extension, since the page asks for the files again and again. */
const aliasesIn = memoByIdentity(
  (_: FileStore) => new Map<string, ReadonlyMap<string | undefined, string>>(),
);

async function pathsByAlias(
  root: string,
  extension: string,
  rules: FolderRules,
  store: FileStore,
): Promise<ReadonlyMap<string | undefined, string>> {
  const key = resolve(root, `*${extension}`);
  const aliases = aliasesIn(store);
  if (!aliases.has(key)) {
    const wants = (path: string): boolean => path.endsWith(extension) && rules.wants(path);
    const { files } = await searchFolder(root, await store.entries(root), {
      wants,
      rootFiles: [rules.rootFile!],
    });
    aliases.set(key, new Map(files.map((file) => [rules.aliasOf?.(file), file.name])));
  }
  return aliases.get(key)!;
}

/** Where a file of an engine's project is. If it is nowhere, its format says whether that matters. */
async function locate(
  { path, fromRoot, alias }: NamedFile,
  beside: string,
  root: string | undefined,
  rules: FolderRules,
  store: FileStore,
): Promise<string | undefined> {
  const folder = fromRoot ? root : beside;
  const target = folder && join(folder, path);
  if (target && (await store.isFile(target))) return target;
  const found = root && alias && (await pathsByAlias(root, extname(path), rules, store)).get(alias);
  return found ? join(root, found) : undefined;
}

/**
 * All that the files name by a relative path or from their project's root, directly or not, each once. `searched`
 * are folders that have given all they have. Throws an `InputError`.
 */
export async function readNamedFiles(
  given: readonly TextFile[],
  searched: readonly string[] = [],
  store = DISK,
): Promise<{ named: TextFile[]; unopened: Unopened[] }> {
  const files = [...given];
  const seen = new Set(await Promise.all(given.map(({ name }) => store.realPath(name))));
  const unopened: Unopened[] = [];
  let [count, size] = [0, 0];
  let project: FolderRules | undefined;
  for (const file of files) {
    const format = recognise(file, await loadDialects())?.format;
    const [beside, rules] = [dirname(file.name), format?.folder];
    // A file that was reached by a link from elsewhere belongs to the project that it really lies in.
    const root =
      rules?.rootFile &&
      ((await rootAbove(beside, rules.rootFile, store.isFile)) ??
        (await rootAbove(dirname(await store.realPath(file.name)), rules.rootFile, store.isFile)));
    if (root && searched.some((folder) => isAtOrBelow(root, folder))) continue;
    if (rules?.rootFile) project = rules;
    // Most of what a game's scene names is read only to find that it holds no tree, as in a folder.
    const [most, bytes] = project
      ? [LIMITS.folderEntries, LIMITS.folderBytes]
      : [LIMITS.namedFiles, LIMITS.fileBytes];
    for (const named of format?.namedFiles?.(file) ?? []) {
      const { path, line } = named;
      const place = { file: file.name, line };
      if (++count > most)
        throw new InputError(
          'too-large',
          `The files name others more often than the limit of ${most} times.`,
          place,
        );
      const target = rules?.rootFile
        ? await locate(named, beside, root, rules, store)
        : join(beside, path.replaceAll('\\', '/'));
      if (target === undefined) continue;
      const real = await store.realPath(target);
      if (seen.has(real)) continue;
      seen.add(real);
      const found = win32.isAbsolute(path)
        ? 'only relative paths are followed'
        : rules?.rootFile && !(await liesIn(target, root || beside, store))
          ? 'it lies outside the project'
          : await readNamed(target, format!, store);
      if (typeof found === 'string') unopened.push({ ...place, path, reason: found });
      else files.push(found);
      if (typeof found !== 'string' && (size += found.text.length) > bytes) throw tooLarge(bytes, place);
    }
  }
  const needed = new Set(
    project?.select && files.length > given.length
      ? project.select(files.filter(({ name }) => !name.endsWith('.json')))
      : files,
  );
  const named = files.slice(given.length).filter((file) => needed.has(file));
  if (named.reduce((sum, { text }) => sum + text.length, 0) > LIMITS.fileBytes)
    throw tooLarge(LIMITS.fileBytes, { file: given[0]!.name });
  return { named, unopened };
}

function tooLarge(bytes: number, place: Place): InputError {
  const message = `Together, the files that are named pass the limit of ${bytes / 2 ** 20} MB.`;
  return new InputError('too-large', message, place);
}
