// Opening the folder of another engine's project, wherever its files are read from.
import type { Dialect, FileFormat, FolderRules } from '../model/dialect.ts';
import { JSON_EXTENSION } from '../model/json/header.ts';
import { LIMITS, formatCount } from '../model/limits.ts';
import { InputError, describeError } from '../model/problem.ts';
import type { TextFile } from '../model/text-file.ts';
import { isCompanion } from './companion.ts';
import { isSupportFile } from './recognise.ts';
import { tryReading } from './scripts.ts';

/** A folder lists its entries. A file is read under the name that it is given, or throws an `InputError`. */
export type FolderEntry = { readonly name: string } & (
  { list(): Promise<readonly FolderEntry[]> } | { read(path: string): Promise<TextFile> }
);

export interface FolderFiles {
  /** Named by their paths in the folder. */
  readonly files: readonly TextFile[];
  /** Why each of some others was passed over. */
  readonly skipped: readonly InputError[];
}

const megabytes = (bytes: number): string => `${bytes / 2 ** 20} MB`;

function tooLarge(name: string, what: string): never {
  throw new InputError('too-large', `${what}. Open a folder inside it, or single files.`, { file: name });
}

/** Reads what is wanted in and below the folder, in the order of the paths. Throws an `InputError`. */
export async function searchFolder(
  name: string,
  entries: readonly FolderEntry[],
  wants: FolderRules['wants'],
): Promise<FolderFiles> {
  const pending = entries.map((entry) => ({ entry, path: entry.name }));
  const [read, skipped] = [[] as TextFile[], [] as InputError[]];
  let size = 0;
  for (const { entry, path } of pending) {
    if (pending.length > LIMITS.folderEntries)
      tooLarge(name, `The folder has more than the limit of ${formatCount(LIMITS.folderEntries)} entries`);
    const asked = 'list' in entry ? `${path}/` : path;
    if (!wants(asked)) continue;
    try {
      if ('list' in entry)
        for (const inner of await entry.list()) pending.push({ entry: inner, path: asked + inner.name });
      else size += read[read.push(await entry.read(path)) - 1]!.text.length;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped.push(new InputError(error.code, error.message, { file: path }));
    }
    if (size > LIMITS.folderBytes)
      tooLarge(name, `The files to search pass the limit of ${megabytes(LIMITS.folderBytes)}`);
  }
  return { files: read.toSorted((first, second) => (first.name < second.name ? -1 : 1)), skipped };
}

/** Why a file is not of the format after all, as with one from an older engine. A mere mistake opens, to be mended. */
function refusalOf(file: TextFile, format: FileFormat): InputError | undefined {
  const read = format.claim(file) === 'sure' ? undefined : tryReading(format, file.name, file.text);
  return read instanceof InputError ? read : undefined;
}

/** The files in and below the folder that make a project, with their companions. Throws an `InputError`. */
export async function readFolder(
  name: string,
  entries: readonly FolderEntry[],
  dialects: readonly Dialect[],
): Promise<FolderFiles> {
  const formats = dialects.flatMap((dialect) => dialect.formats).filter(({ folder }) => folder);
  const wants = (path: string): boolean =>
    path.endsWith(JSON_EXTENSION) || formats.some(({ folder }) => folder!.wants(path));
  const { files: read, skipped } = await searchFolder(name, entries, wants);
  const refused: InputError[] = [];
  const chosen = formats.flatMap((format) =>
    format.folder!.select(read.filter((file) => format.folder!.wants(file.name))).filter((file) => {
      const refusal = refusalOf(file, format);
      if (refusal) refused.push(refusal);
      return !refusal;
    }),
  );
  if (refused[0] && chosen.every((file) => formats.some((format) => isSupportFile(file.name, format))))
    throw new InputError(refused[0].code, describeError(refused[0]), { file: name });
  if (chosen.length === 0) {
    const titles = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
      formats.map(({ title }) => title),
    );
    throw new InputError(
      'no-files',
      `This folder has no ${titles} with a behaviour tree. Other kinds of file are opened singly.`,
      { file: name },
    );
  }
  if (chosen.reduce((sum, { text }) => sum + text.length, 0) > LIMITS.fileBytes)
    tooLarge(name, `Together, the files with trees pass the limit of ${megabytes(LIMITS.fileBytes)}`);
  const stems = new Set(chosen.map((file) => file.name.replace(/\.[^./]*$/, '')));
  const companions = read.filter(
    (file) =>
      file.name.endsWith(JSON_EXTENSION) &&
      stems.has(file.name.slice(0, -JSON_EXTENSION.length).replace(/\.companion$/, '')) &&
      isCompanion(file.text),
  );
  return { files: [...chosen, ...companions], skipped: [...skipped, ...refused] };
}
