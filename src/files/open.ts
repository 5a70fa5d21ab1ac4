import type { Dialect, FileFormat } from '../model/dialect.ts';
import { headerOf, mergeHeaders } from '../model/header.ts';
import { derivedIds } from '../model/ids.ts';
import { JSON_FORMAT } from '../model/json/header.ts';
import { type JsonFile, baseName, looksLikeJson, readJsonFile } from '../model/json/read.ts';
import { LIMITS, formatCount } from '../model/limits.ts';
import { allNodes, branchNodes } from '../model/lookup.ts';
import { InputError, type Place } from '../model/problem.ts';
import { type Id, createProject } from '../model/project.ts';
import type { TextFile } from '../model/text-file.ts';
import { type Unplaced, placeExtras } from './companion.ts';
import type { Document, Source } from './document.ts';
import { withHeader } from './header-changes.ts';
import { type Part, mergeParts } from './merge.ts';
import { followScripts } from './remembered.ts';

export interface OpenedFiles {
  readonly document: Document;
  /** The format of the first file from another engine, or `tickwood` if all are JSON. */
  readonly format: string;
  readonly jsonParts: readonly JsonPart[];
  /** Where a node or a tree stood when the files were read. */
  readonly placeOf: (id: Id) => Place | undefined;
}

/** What one JSON file gave to the project. */
export interface JsonPart extends Part, JsonFile {
  readonly unplaced?: Unplaced;
}

interface ScriptPart extends Part {
  readonly lines: ReadonlyMap<Id, number>;
  readonly source: Source;
}

export type Recognised =
  | { readonly id: string; readonly dialect: Dialect; readonly format: FileFormat }
  | { readonly id: typeof JSON_FORMAT; readonly format?: undefined };

export function hasExtension(name: string, { extensions }: FileFormat): boolean {
  return extensions.some((extension) => name.toLowerCase().endsWith(extension.toLowerCase()));
}

export function isSupportFile(name: string, { supportExtensions = [] }: FileFormat): boolean {
  return supportExtensions.some((extension) => name.toLowerCase().endsWith(extension));
}

/** The first file names a project and its companion, so those that only tell of other files' nodes go last. */
export function supportLast(files: readonly TextFile[], dialects: readonly Dialect[]): TextFile[] {
  const formats = dialects.flatMap((dialect) => dialect.formats);
  const rank = ({ name }: TextFile): number => Number(formats.some((format) => isSupportFile(name, format)));
  return files.toSorted((first, second) => rank(first) - rank(second));
}

/** Goes by content. The name counts only for a support file, or where the text is blank or no format knows it. */
export function recognise({ name, text }: TextFile, dialects: readonly Dialect[]): Recognised | undefined {
  const namedJson = name.toLowerCase().endsWith('.json');
  if (looksLikeJson(text) || (namedJson && text.trim() === '')) return { id: JSON_FORMAT };
  const formats = dialects.flatMap((dialect) =>
    dialect.formats.map((format) => ({ id: format.id, dialect, format })),
  );
  const named = formats.find(({ format }) => hasExtension(name, format));
  const support = formats.find(({ format }) => isSupportFile(name, format));
  const found =
    support || (text.trim() === '' && named) || formats.find(({ format }) => format.recognises(text));
  if (found) return found;
  return namedJson ? { id: JSON_FORMAT } : undefined;
}

function readSource(
  file: TextFile,
  others: readonly TextFile[],
  dialect: Dialect,
  format: FileFormat,
  taken: Set<string>,
): ScriptPart {
  const nextId = derivedIds(taken);
  const ids: Id[] = [];
  const { trees, spans, header, memo } = format.read(
    file,
    (treeName, position) => {
      ids.push(nextId(treeName, position));
      return ids.at(-1)!;
    },
    others,
  );
  return {
    file: file.name,
    project: createProject(baseName(file.name, format.extensions), dialect.id, trees),
    lines: new Map([...spans].map(([id, { line }]) => [id, line])),
    source: { ...file, format: format.id, ids, ...(header && { header }), ...(memo && { memo }) },
  };
}

function readScript(
  file: TextFile,
  others: readonly TextFile[],
  dialect: Dialect,
  format: FileFormat,
  taken: Set<string>,
  mend: boolean,
): ScriptPart {
  try {
    return readSource(file, others, dialect, format, taken);
  } catch (error) {
    const isMistake = error instanceof InputError && error.code !== 'too-large';
    if (!mend || !isMistake || !format.isMendable(file.text)) throw error;
    return {
      file: file.name,
      project: createProject(baseName(file.name, format.extensions), dialect.id, []),
      lines: new Map(),
      source: { ...file, text: '', draft: file.text, format: format.id, ids: [] },
    };
  }
}

function mustRecognise(file: TextFile, dialects: readonly Dialect[]): Recognised {
  const found = recognise(file, dialects);
  if (found) return found;
  const titles = ['Tickwood JSON', ...dialects.flatMap(({ formats }) => formats.map(({ title }) => title))];
  const message = `This is not a kind of file that Tickwood reads (${titles.join(', ')}).`;
  throw new InputError('unknown-format', message, { file: file.name, line: 1 });
}

/** Scripts are read first, so that they derive the same ids whatever JSON comes with them. */
function readParts(
  files: readonly TextFile[],
  dialects: readonly Dialect[],
  mend: boolean,
): (ScriptPart | JsonPart)[] {
  const taken = new Set<string>();
  let nodeCount = 0;
  const counted = <Read extends ScriptPart | JsonPart>(part: Read): Read => {
    const parked = 'parked' in part ? part.parked.flatMap(({ loose }) => loose) : [];
    nodeCount += allNodes(part.project).length + parked.flatMap((node) => branchNodes(node)).length;
    if (nodeCount <= LIMITS.nodes) return part;
    const message = `With this file, the project passes the limit of ${formatCount(LIMITS.nodes)} nodes.`;
    throw new InputError('too-large', message, { file: part.file });
  };
  const kinds = files.map((file) => mustRecognise(file, dialects));
  const scripts = files.map((file, index) => {
    const found = kinds[index]!;
    const others = files.filter((other, at) => other !== file && kinds[at]!.format);
    return found.format && counted(readScript(file, others, found.dialect, found.format, taken, mend));
  });
  const scriptTrees = scripts.flatMap((script) => script?.project.trees ?? []);
  const readJson = (file: TextFile): JsonPart => {
    const read = counted({ file: file.name, ...readJsonFile(file, dialects, taken) });
    return { ...read, project: followScripts(read.project, read.remembered, scriptTrees) };
  };
  return files.map((file, index) => scripts[index] ?? readJson(file));
}

function refuseLoneCompanion(jsonParts: readonly JsonPart[]): void {
  const companion = jsonParts.find(
    ({ scripts, project }) => scripts.length > 0 && project.trees.length === 0,
  );
  if (!companion) return;
  const scripts = new Intl.ListFormat('en-GB').format(companion.scripts);
  const message = `This is the companion of ${scripts}, and has no trees of its own. Open them together.`;
  throw new InputError('companion', message, { file: companion.file });
}

/**
 * Makes one project of the files, or throws an `InputError`. What a tree can hold is left to `validate`.
 * With `mend`, a script with a mistake in it opens as a draft without trees.
 */
export function openFiles(
  files: readonly TextFile[],
  dialects: readonly Dialect[],
  { mend = false } = {},
): OpenedFiles {
  const parts = readParts(supportLast(files, dialects), dialects, mend);
  const sources = parts.flatMap((part) => ('source' in part ? [part.source] : []));
  const read = parts.flatMap((part) => ('source' in part ? [] : [part]));
  if (sources.length === 0) refuseLoneCompanion(read);
  const main = read.find(({ named }) => named) ?? parts[0];
  if (!main) throw new InputError('no-files', 'There is no file to open.');
  const merged = mergeParts({ ...(mainOf(read) ?? main).project, name: main.project.name }, parts);
  // A file with trees outranks one that only declares things.
  const ranked = sources.toSorted(
    (first, second) => Math.sign(second.ids.length) - Math.sign(first.ids.length),
  );
  const said = mergeHeaders(ranked.map(({ header = {} }) => header));
  const { project, unplaced } = placeExtras(withHeader(merged, said), read, sources);
  const projectHeader = headerOf(project);
  return {
    document: {
      project,
      sources: sources.map((source) => (source.header ? { ...source, projectHeader } : source)),
    },
    format: sources[0]?.format ?? JSON_FORMAT,
    jsonParts: read.map((part, index) => ({ ...part, unplaced: unplaced[index] })),
    placeOf(id) {
      const part = parts.find(({ lines }) => lines.has(id));
      return part && { file: part.file, line: part.lines.get(id) };
    },
  };
}

/** The JSON file that takes whatever belongs to no other. */
export function mainOf(jsonParts: readonly JsonPart[]): JsonPart | undefined {
  return jsonParts.find(({ named }) => named) ?? jsonParts[0];
}
