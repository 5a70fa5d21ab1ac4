// Finds the projects in a folder, in every format. The command and the page find the same.
import type { Dialect, FileFormat } from '../model/dialect.ts';
import { JSON_EXTENSION, JSON_FORMAT, isRecord } from '../model/json/header.ts';
import { readJsonFile } from '../model/json/read.ts';
import { LIMITS } from '../model/limits.ts';
import { groupBy } from '../model/lists.ts';
import { isDefaultEntry, nodesOf } from '../model/lookup.ts';
import { isUsersOwn, roleOf } from '../model/node-type.ts';
import { joinPath } from '../model/paths.ts';
import { InputError, describeError } from '../model/problem.ts';
import type { Project } from '../model/project.ts';
import { type TextFile, withoutFolder } from '../model/text-file.ts';
import { companionPaths, isCompanion, scriptsNamedBy } from './companion.ts';
import { EncodingError } from './encoding.ts';
import { type FolderEntry, type FolderFiles, byName, searchFolder, tooLarge } from './folder.ts';
import { type Outline, groupFiles } from './grouping.ts';
import type { IgnoreRules } from './ignored.ts';
import { isSupportFile } from './recognise.ts';
import { tryReading } from './scripts.ts';

export interface FoundProject {
  /** Its first file's path in the folder. No other project has the same. */
  readonly name: string;
  /** Named by their paths in the folder, companions included. */
  readonly files: readonly TextFile[];
  /** For an engine whose projects are folders, what the paths in its folder begin with. */
  readonly root?: string;
}

export interface Found {
  /** In the order of their names. */
  readonly projects: FoundProject[];
  /** Why each tree file that is in no project was passed over. Its place is its path in the folder. */
  readonly skipped: InputError[];
}

/** Other JSON may quote a project, as a recording does, or name the format, as the output of `check` does. */
function isProjectJson({ name, text }: TextFile): boolean {
  if (name.toLowerCase().endsWith(JSON_EXTENSION)) return true;
  if (!/"format"\s*:\s*"tickwood"/i.test(text)) return false;
  try {
    const json: unknown = JSON.parse(text);
    return isRecord(json) && String(json.format).toLowerCase() === JSON_FORMAT && 'version' in json;
  } catch {
    return true;
  }
}

const isJsonName = (path: string): boolean => /\.json$/i.test(path);

type Content = Pick<Project, 'trees'> & Partial<Pick<Project, 'entry' | 'tasks'>>;

function namesIn(
  { trees, entry, tasks = [] }: Content,
  dialect: Dialect,
): Omit<Outline, 'name' | 'format' | 'includes' | 'savedWith' | 'isIgnored'> {
  const nodes = trees.flatMap((tree) =>
    [...nodesOf(tree).values()].flatMap(({ node, loose }) => (loose ? [] : node)),
  );
  const references = nodes.flatMap((node) => (roleOf(node, dialect) === 'reference' && node.name) || []);
  return {
    trees: trees.map(({ name }) => name),
    references: entry === undefined ? references : [entry, ...references],
    models: tasks.flatMap(({ name, ports }) => (ports ? name : [])),
    tasks: nodes.flatMap(({ type, name }) => (isUsersOwn(dialect.nodeTypes.get(type)) && name) || []),
    isEntry:
      !dialect.openEnded && (entry !== undefined || trees.some(({ name }) => isDefaultEntry(name, dialect))),
  };
}

class Discovery {
  readonly projects: FoundProject[] = [];
  /** By path. Those that end up in a project are reported there. */
  readonly faults = new Map<string, InputError>();
  readonly #found: FolderFiles;
  readonly #companions: ReadonlyMap<string, TextFile>;
  /** Each with its dialect, and with itself and its companions. */
  readonly #outlines = new Map<Outline, { dialect: Dialect; files: readonly TextFile[] }>();

  constructor(found: FolderFiles, dialects: readonly Dialect[]) {
    this.#found = found;
    const json = found.files.filter(({ name }) => isJsonName(name));
    const companions = json.filter(({ text }) => text.trim() === '' || isCompanion(text));
    this.#companions = new Map(companions.map((file) => [file.name, file]));
    for (const file of json) this.#outlineJson(file, dialects);
    for (const dialect of dialects)
      for (const format of dialect.formats) {
        const files = found.files.filter(({ name }) => format.folder?.wants(name));
        if (format.folder?.select) this.#selectProjects(files, format);
        else for (const file of files) this.#outlineScript(file, dialect, format);
      }
    const kept = [...this.#outlines.keys()].toSorted(byName);
    for (const outlines of groupBy(kept, (outline) => this.#outlines.get(outline)!.dialect).values())
      this.#addGroups(groupFiles(outlines));
  }

  /** A shared script's companion goes only to the project that it was saved with, or else to the first. */
  #addGroups(groups: readonly (readonly Outline[])[]): void {
    const isSavedWith = (member: Outline, [start]: readonly Outline[]): boolean =>
      member === start || member.savedWith.includes(withoutFolder(start!.name));
    const claimed = new Set(groups.flatMap((group) => group.filter((member) => isSavedWith(member, group))));
    const filesOf = (member: Outline): readonly TextFile[] => this.#outlines.get(member)!.files;
    for (const group of groups) {
      const own = group.filter((member) => isSavedWith(member, group) || !claimed.has(member));
      for (const member of own) claimed.add(member);
      this.#addProject([...group.map((member) => filesOf(member)[0]!), ...own.flatMap(filesOf)]);
    }
  }

  #addProject(files: readonly TextFile[], root?: string): void {
    this.projects.push({ name: files[0]!.name, files: [...new Set(files)], root });
  }

  #companionsOf({ name }: TextFile, format: FileFormat): TextFile[] {
    return companionPaths(name, format).flatMap((path) => this.#companions.get(path) ?? []);
  }

  #outlineJson(file: TextFile, dialects: readonly Dialect[]): void {
    const { name, text } = file;
    if (this.#companions.has(name) && text.trim() !== '') {
      const message = 'It is a companion, but no readable script of its name lies beside it.';
      this.faults.set(name, new InputError('companion', message, { file: name }));
      return;
    }
    try {
      const { project } = readJsonFile(file, dialects, new Set());
      const dialect = dialects.find(({ id }) => id === project.dialect)!;
      const isIgnored = this.#found.ignored.has(name);
      const outline = { name, format: JSON_FORMAT, includes: [], savedWith: [], isIgnored };
      this.#outlines.set({ ...outline, ...namesIn(project, dialect) }, { dialect, files: [file] });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.faults.set(name, error);
    }
  }

  #outlineScript(file: TextFile, dialect: Dialect, format: FileFormat): void {
    const { name, text } = file;
    const [read, companions] = [tryReading(format, name, text), this.#companionsOf(file, format)];
    const isBroken = read instanceof InputError;
    if (isBroken) this.faults.set(name, read);
    // A broken script's scenarios must not drop out of a test run, so with a companion it is still a project.
    const isKept = isBroken && companions.length > 0 && format.claim(file) === 'sure';
    const content = isBroken ? { trees: [] } : { trees: read.trees, ...read.header };
    const savedWith = companions.flatMap((companion) => scriptsNamedBy(companion.text));
    const outline: Outline = {
      name,
      format: format.id,
      ...namesIn(content, dialect),
      ...(isKept && { isEntry: true }),
      includes: (format.namedFiles?.(file) ?? []).map(({ path }) =>
        joinPath(name, '..', path.replaceAll('\\', '/')),
      ),
      savedWith,
      standsAlone: dialect.openEnded && savedWith.length > 0,
      isIgnored: this.#found.ignored.has(name) || (isBroken && !isKept),
    };
    this.#outlines.set(outline, { dialect, files: [file, ...companions] });
  }

  /** For an engine whose projects are folders. Files that lie below no root file make one project too. */
  #selectProjects(all: readonly TextFile[], format: FileFormat): void {
    const { select, rootFile } = format.folder!;
    const roots = this.#found.roots
      .flatMap((path) => (withoutFolder(path) === rootFile ? path.slice(0, -rootFile.length) : []))
      .toSorted((first, second) => second.length - first.length);
    for (const [root, files] of groupBy(all, ({ name }) => roots.find((one) => name.startsWith(one)) ?? '')) {
      const isOwn = (file: TextFile): boolean => !this.#found.ignored.has(file.name);
      if (!files.some(isOwn)) continue;
      const companions = files.flatMap((file) => this.#companionsOf(file, format));
      const saved = new Set(companions.flatMap(({ text }) => scriptsNamedBy(text)));
      const chosen = select!(files, (file) => isOwn(file) || saved.has(withoutFolder(file.name))).filter(
        (file) => {
          // A mere mistake opens, to be mended. A file from an older engine does not.
          const read = format.claim(file) === 'sure' ? undefined : tryReading(format, file.name, file.text);
          if (read instanceof InputError) this.faults.set(file.name, read);
          return !(read instanceof InputError);
        },
      );
      if (chosen.every(({ name }) => isSupportFile(name, format))) continue;
      const size = chosen.reduce((sum, { text }) => sum + text.length, 0);
      const { name } = chosen[0]!;
      if (size > LIMITS.fileBytes)
        throw tooLarge(
          name,
          `Together, the files with trees pass the limit of ${LIMITS.fileBytes / 2 ** 20} MB`,
        );
      const own = chosen.flatMap((file) => this.#companionsOf(file, format)).toSorted(byName);
      this.#addProject([...chosen, ...own], root);
    }
  }
}

/** `above` are the ignore rules from the folders above this one. Throws an `InputError` only past a limit. */
export async function findProjects(
  name: string,
  entries: readonly FolderEntry[],
  dialects: readonly Dialect[],
  above?: IgnoreRules,
): Promise<Found> {
  const rules = dialects.flatMap(({ formats }) => formats.flatMap(({ folder }) => folder ?? []));
  const keeps = (file: TextFile): boolean =>
    isJsonName(file.name)
      ? isProjectJson(file)
      : rules.some((folder) => folder.wants(file.name) && (folder.isTreeFile?.(file) ?? true));
  const found = await searchFolder(name, entries, {
    wants: (path) => isJsonName(path) || rules.some((folder) => folder.wants(path)),
    keeps,
    rootFiles: rules.flatMap(({ rootFile }) => rootFile ?? []),
    ignored: above,
  });
  const { projects, faults } = new Discovery(found, dialects);
  for (const error of found.failures) {
    const file = { name: error.place.file!, text: error instanceof EncodingError ? error.text : '' };
    if (error.code === 'unreadable' || keeps(file)) faults.set(file.name, error);
  }
  const used = new Set(projects.flatMap(({ files }) => files.map((file) => file.name)));
  const skipped = [...faults.keys()].filter((path) => !used.has(path) && !found.ignored.has(path));
  return {
    projects: projects.toSorted(byName),
    skipped: skipped.toSorted().map((path) => faults.get(path)!),
  };
}

/** Why a folder has nothing to open. */
export function noProjects(name: string, [first]: readonly InputError[]): InputError {
  const message =
    'This folder has no file with a behaviour tree, outside what is hidden, ignored or generated.';
  return new InputError(first?.code ?? 'no-files', first ? describeError(first) : message, { file: name });
}
