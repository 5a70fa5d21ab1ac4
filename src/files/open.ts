import type { Dialect, FileFormat } from '../model/dialect.ts';
import { headerOf, mergeHeaders } from '../model/header.ts';
import { derivedIds } from '../model/ids.ts';
import { JSON_FORMAT } from '../model/json/header.ts';
import { type JsonFile, baseName, readJsonFile } from '../model/json/read.ts';
import { LIMITS, formatCount } from '../model/limits.ts';
import { nodesOf } from '../model/lookup.ts';
import { InputError, type Place, describeError } from '../model/problem.ts';
import { type Id, type Tree, createProject } from '../model/project.ts';
import { type TextFile, withoutFolder } from '../model/text-file.ts';
import { withAbsent } from './absent.ts';
import { withCommentedText } from './comments.ts';
import { companionFault } from './companion.ts';
import type { CompanionWarning, Document, Source } from './document.ts';
import { firstTreeJson, firstTreeText } from './first-tree.ts';
import { withHeader } from './header-changes.ts';
import { type Part, byRank, mergeParts } from './merge.ts';
import { type Recognised, recognise, supportLast } from './recognise.ts';
import { followScripts } from './remembered.ts';
import { keepReading } from './source-reading.ts';

export interface OpenedFiles {
  readonly document: Document;
  /** The format of the first file from another engine, or `tickwood` if all are JSON. */
  readonly format: string;
  readonly jsonParts: readonly JsonPart[];
  /** Where a node or a tree stood when the files were read. */
  readonly placeOf: (id: Id) => Place | undefined;
}

/** What one JSON file gave to the project. */
export type JsonPart = Part & JsonFile;

interface ScriptPart extends Part {
  readonly lines: ReadonlyMap<Id, number>;
  readonly source: Source;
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
  keepReading({ ids, text: file.text }, { trees, spans });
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
  { dialect, format }: Extract<Recognised<Dialect>, { dialect: Dialect }>,
  taken: Set<string>,
  mend: boolean,
): ScriptPart {
  try {
    return readSource(file, others, dialect, format, taken);
  } catch (error) {
    const isMistake = error instanceof InputError && error.code !== 'too-large';
    if (!mend || !isMistake || format.claim(file) !== 'sure') throw error;
    return {
      file: file.name,
      project: createProject(baseName(file.name, format.extensions), dialect.id, []),
      lines: new Map(),
      source: { ...file, text: '', draft: file.text, format: format.id, ids: [] },
    };
  }
}

function mustRecognise(file: TextFile, dialects: readonly Dialect[]): Recognised<Dialect> {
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
    const parked = (part.project.absent ?? []).map((tree) => ({ ...tree, root: null }));
    for (const tree of [...part.project.trees, ...parked]) nodeCount += nodesOf(tree).size;
    if (nodeCount <= LIMITS.nodes) return part;
    const message = `With this file, the project passes the limit of ${formatCount(LIMITS.nodes)} nodes.`;
    throw new InputError('too-large', message, { file: part.file });
  };
  const kinds = files.map((file) => mustRecognise(file, dialects));
  const scripts = files.map((file, index) => {
    const found = kinds[index]!;
    const others = files.filter((other, at) => other !== file && kinds[at]!.format);
    return found.format && counted(readScript(file, others, found, taken, mend));
  });
  const scriptTrees = scripts.flatMap((script) => script?.project.trees ?? []);
  const readable = scripts.flatMap((script) =>
    script && script.source.draft === undefined ? withoutFolder(script.file) : [],
  );
  const remembered: Tree[] = [];
  const readJson = (file: TextFile): JsonPart => {
    const read = counted({ file: file.name, ...readJsonFile(file, dialects, taken) });
    const isWhole = read.scripts.every((name) => readable.includes(name));
    const project = followScripts(read, scriptTrees, remembered, isWhole, taken);
    for (const tree of project.absent ?? []) remembered.push(tree);
    return { ...read, project };
  };
  return files.map((file, index) => scripts[index] ?? readJson(file));
}

/** The files without any companion that cannot be used, and a warning for each of those. */
function usableFiles(
  files: readonly TextFile[],
  dialects: readonly Dialect[],
): [TextFile[], CompanionWarning[]] {
  const script = files
    .flatMap((file) => (/\.json$/i.test(file.name) ? [] : (recognise(file, dialects) ?? [])))
    .find(({ format }) => format);
  const faults = files.map((file) => script?.format && companionFault(script.dialect)(file));
  const warnings = faults.flatMap((fault) =>
    fault
      ? {
          code: 'unusable-companion',
          message: `${describeError(fault)} This companion is not used, and is left as it is.`,
        }
      : [],
  );
  return [files.filter((_, index) => !faults[index]), warnings];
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

function openAsTheyAre(files: readonly TextFile[], dialects: readonly Dialect[], mend: boolean): OpenedFiles {
  const [usable, unused] = usableFiles(files, dialects);
  const parts = readParts(supportLast(usable, dialects), dialects, mend);
  const sources = parts.flatMap((part) => ('source' in part ? [part.source] : []));
  const read = parts.flatMap((part) => ('source' in part ? [] : [part]));
  if (sources.length === 0) refuseLoneCompanion(read);
  const main = byRank(read).find(({ named }) => named) ?? parts[0];
  if (!main) throw new InputError('no-files', 'There is no file to open.');
  const merged = mergeParts({ ...(mainOf(read) ?? main).project, name: main.project.name }, parts);
  // A file with trees outranks one that only declares things.
  const ranked = sources.toSorted(
    (first, second) => Math.sign(second.ids.length) - Math.sign(first.ids.length),
  );
  const said = mergeHeaders(ranked.map(({ header = {} }) => header));
  const absent = read.flatMap((part) => part.project.absent ?? []);
  const whole = withHeader(merged.project, said);
  const project = sources.length + absent.length > 0 ? withAbsent(whole, absent) : whole;
  const [projectHeader, warnings] = [headerOf(project), [...unused, ...merged.warnings]];
  const document = {
    project,
    sources: sources.map((source, index) => ({
      ...source,
      ...(source.header && { projectHeader }),
      ...(index === 0 && warnings.length > 0 && { warnings }),
    })),
  };
  const text = read.find((part) => part.text !== undefined)?.text;
  const dialect = dialects.find(({ id }) => id === project.dialect)!;
  return {
    document: text === undefined ? document : withCommentedText(document, dialect, text),
    format: sources[0]?.format ?? JSON_FORMAT,
    jsonParts: read,
    placeOf(id) {
      const part = parts.find(({ lines }) => lines.has(id));
      return part && { file: part.file, line: part.lines.get(id) };
    },
  };
}

/**
 * Makes one project of the files, or throws an `InputError`. What a tree can hold is left to `validate`.
 * With `mend`, a script with a mistake in it opens as a draft without trees. With `start`, files that are
 * empty or only declare things are given a first tree.
 */
export function openFiles(
  files: readonly TextFile[],
  dialects: readonly Dialect[],
  { mend = false, start = mend }: { mend?: boolean; start?: boolean } = {},
): OpenedFiles {
  const [only] = files;
  if (
    start &&
    files.length === 1 &&
    only!.text.trim() === '' &&
    recognise(only!, dialects)?.id === JSON_FORMAT
  )
    return openAsTheyAre([{ ...only!, text: firstTreeJson(dialects[0]!) }], dialects, mend);
  const opened = openAsTheyAre(files, dialects, mend);
  const { project, sources } = opened.document;
  const [source] = sources;
  const dialect = dialects.find(({ id }) => id === project.dialect)!;
  const text = start && source && project.trees.length === 0 && firstTreeText(source, dialect);
  if (!text) return opened;
  const untouched = source.draft ?? source.text;
  const started = openAsTheyAre(
    files.map((file) => (file.name === source.name ? { ...file, text } : file)),
    dialects,
    mend,
  );
  const { document } = started;
  return {
    ...started,
    document: { ...document, sources: document.sources.with(0, { ...document.sources[0]!, untouched }) },
  };
}

/** The JSON file in which anything that came from no other file is saved. */
export function mainOf(jsonParts: readonly JsonPart[]): JsonPart | undefined {
  const ranked = byRank(jsonParts);
  return ranked.find(({ named }) => named) ?? ranked[0];
}
