import { lstat } from 'node:fs/promises';
import { normalize, resolve } from 'node:path';
import { MANIFESTS } from '../dialects/index.ts';
import { loadDialects } from '../dialects/loader.ts';
import { companionFault, companionPaths, isCompanion } from '../files/companion.ts';
import { recognise, supportLast } from '../files/recognise.ts';
import { JSON_EXTENSION } from '../model/json/header.ts';
import { InputError } from '../model/problem.ts';
import type { TextFile } from '../model/text-file.ts';
import { DISK, type FileStore } from './file-store.ts';
import { readTextFiles } from './files.ts';
import { type Expanded, expandFolders } from './folders.ts';
import { type Unopened, readNamedFiles } from './named-files.ts';

function companionsOf(file: TextFile): string[] {
  const format = recognise(file, MANIFESTS)?.format;
  return format && !file.name.endsWith(JSON_EXTENSION) ? companionPaths(normalize(file.name), format) : [];
}

async function readIfCompanion(path: string, store: FileStore): Promise<TextFile | undefined> {
  const file = (await store.isFile(path)) ? await store.read(path) : undefined;
  return file && (file.text.trim() === '' || isCompanion(file.text)) ? file : undefined;
}

export interface ProjectFiles {
  /** Those given, the companions that lie beside their scripts, and then `named`. */
  readonly files: TextFile[];
  readonly named: readonly TextFile[];
  /** Those that belong to the project. */
  readonly unopened: readonly Unopened[];
  /** Those that the search of a folder passed over. */
  readonly skipped: readonly Unopened[];
}

/** `searched` is what the folders among the paths are known to hold. Throws an `InputError`. */
export async function readProjectFiles(
  paths: readonly string[],
  searched?: Expanded,
  store = DISK,
): Promise<ProjectFiles> {
  const expanded = searched ?? (await expandFolders(paths));
  const files = supportLast(await readTextFiles(expanded.paths, store.read), MANIFESTS);
  const unreadable: Unopened[] = [];
  const seen = new Set(files.map(({ name }) => resolve(name)));
  const given = new Set(paths.map((path) => resolve(path)));
  // A folder's search has chosen among the companions, but the first file's may be newer than the search.
  const lacking = files.filter(
    ({ name }, at) => at === 0 || expanded.folders.length === 0 || given.has(resolve(name)),
  );
  for (const path of lacking.flatMap(companionsOf)) {
    if (seen.has(resolve(path))) continue;
    seen.add(resolve(path));
    try {
      const companion = await readIfCompanion(path, store);
      if (companion) files.push(companion);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unreadable.push({ file: path, line: 0, path, reason: error.message.replace(/\.$/, '') });
    }
  }
  const { named, unopened } = await readNamedFiles(files, expanded.folders, store);
  const hasOthers = named.length + expanded.folders.length > 0;
  const marked = files.map((file): TextFile =>
    hasOthers && given.has(resolve(file.name)) ? { ...file, chosen: true } : file,
  );
  return {
    files: [...marked, ...named],
    named,
    unopened: [...unreadable, ...unopened],
    skipped: expanded.unopened,
  };
}

/** Where a companion can be made without replacing anything, unless the project has a JSON file that it can use. */
export async function newCompanionPath(files: readonly TextFile[]): Promise<string | undefined> {
  const first = files[0] && recognise(files[0], await loadDialects());
  const usable = files.filter((file) => !(first?.format && companionFault(first.dialect)(file)));
  const candidates = usable.map(companionsOf);
  if (candidates.some((paths) => paths.length === 0)) return undefined;
  for (const path of candidates[0] ?? []) if (!(await lstat(path).catch(() => undefined))) return path;
  return undefined;
}
