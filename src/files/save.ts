import type { Dialect } from '../model/dialect.ts';
import { JSON_EXTENSION } from '../model/json/header.ts';
import { baseName } from '../model/json/read.ts';
import { memoByIdentity } from '../model/memo.ts';
import { InputError, type Problem } from '../model/problem.ts';
import { type Project, createProject } from '../model/project.ts';
import { type TextFile, withoutFolder } from '../model/text-file.ts';
import { commentedText } from './comments.ts';
import { companionFault } from './companion.ts';
import { engineProblems } from './convert.ts';
import type { Document } from './document.ts';
import { fileNamed } from './file-list.ts';
import { withFirstFiles } from './first-files.ts';
import { type JsonPart, type OpenedFiles, openFiles } from './open.ts';
import { recognise } from './recognise.ts';
import { withOriginals } from './originals.ts';
import { type Script, scriptsOf } from './scripts.ts';
import { type Content, splitJson } from './split.ts';

function fileScripts(document: Document, dialect: Dialect): Script[] {
  // Writing a scratch script only to drop it would be wasted work.
  const hasFiles = document.sources.some(({ scratch }) => !scratch);
  return hasFiles ? scriptsOf(document, dialect).filter(({ source }) => !source.scratch) : [];
}

function contentOf(document: Document, dialect: Dialect): Content {
  return {
    project: withOriginals(document, dialect),
    scripts: fileScripts(document, dialect),
    text: commentedText(document, dialect),
  };
}

function blankPart(file: string, project: Project): JsonPart {
  const blank = createProject(project.name, project.dialect, []);
  return { file, project: blank, named: true, lines: new Map(), scripts: [] };
}

interface Baseline {
  readonly opened: OpenedFiles;
  /** Its JSON files in a form for comparing, which ignores ids and spacing. */
  readonly compared: readonly TextFile[];
}

const openings = new WeakMap<readonly TextFile[], OpenedFiles>();

/** Opens files to be edited: a script with a mistake in it opens, to be mended. Saving to them need not read them again. */
export function openToEdit(files: readonly TextFile[], dialects: readonly Dialect[]): OpenedFiles {
  return openings.set(files, openFiles(files, dialects, { mend: true })).get(files)!;
}

const baselines = memoByIdentity((dialect: Dialect) =>
  memoByIdentity((files: readonly TextFile[]): Baseline | undefined => {
    try {
      const known = openings.get(files);
      const opened = known?.document.project.dialect === dialect.id ? known : openToEdit(files, [dialect]);
      const { document, jsonParts } = opened;
      const compared = jsonParts[0]
        ? splitJson(contentOf(document, dialect), jsonParts, true, document.project)
        : [];
      return { opened, compared };
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }),
);

/** A JSON file for a project that has none: all of it, or a companion if the scripts leave anything over. */
function firstJson(content: Content, companion: string | undefined, taken: readonly TextFile[]): TextFile[] {
  const { project, scripts } = content;
  const [first] = scripts;
  const name = first ? baseName(first.source.name, first.format.extensions) : project.name;
  let stem = name;
  while (taken.some((file) => withoutFolder(file.name) === stem + JSON_EXTENSION)) stem += '.companion';
  const parts = [
    blankPart(companion && !fileNamed(taken, companion) ? companion : stem + JSON_EXTENSION, project),
  ];
  const files = splitJson(content, parts, false);
  const bare = splitJson({ project: createProject(name, project.dialect, []), scripts }, parts, false);
  return first && files[0]!.text === bare[0]!.text ? [] : files;
}

/** Each JSON file that the project was read from. One with no change to hold is given back as it is. */
function laterJson(
  content: Content,
  savedJson: readonly TextFile[],
  baseline: Baseline | undefined,
): TextFile[] {
  const parts = savedJson.map(
    ({ name }) =>
      baseline?.opened.jsonParts.find(({ file }) => file === name) ?? blankPart(name, content.project),
  );
  const opened = baseline?.opened.document.project;
  const compared = splitJson(content, parts, true, opened);
  const isUnchanged = savedJson.map(
    ({ name }, index) => fileNamed(baseline?.compared ?? [], name)?.text === compared[index]!.text,
  );
  const written = isUnchanged.every(Boolean) ? [] : splitJson(content, parts, false, opened);
  return savedJson.map((file, index) =>
    isUnchanged[index] ? file : { ...file, text: withLineEnds(written[index]!.text, file) },
  );
}

/**
 * Every file of the project, as saving would leave it. `saved` is what they held when last read or written:
 * it tells which JSON file each thing goes back to, and a file with no change to hold is given back as it is.
 * `companion` names the companion, should one have to be made.
 */
export function filesToSave(
  document: Document,
  dialect: Dialect,
  saved: readonly TextFile[] = [],
  companion?: string,
): TextFile[] {
  const content = contentOf(withFirstFiles(document, dialect, saved), dialect);
  const scriptFiles = content.scripts.map(({ source: { name, bom, untouched, text: read }, text }) => ({
    name,
    text:
      text === read && untouched !== undefined && (fileNamed(saved, name)?.text ?? untouched) === untouched
        ? untouched
        : text,
    ...(bom && { bom }),
  }));
  const rest = saved.filter(({ name }) => !fileNamed(scriptFiles, name));
  const unusable = rest.filter((file) => scriptFiles.length > 0 && companionFault(dialect)(file));
  // JSON never goes into a script, even one that the document is no longer tied to.
  const isOurs = (file: TextFile): boolean =>
    !unusable.includes(file) && (/\.json$/i.test(file.name) || !recognise(file, [dialect])?.format);
  const savedJson = rest.filter(isOurs);
  const json =
    savedJson.length === 0
      ? firstJson(content, companion, rest)
      : laterJson(content, savedJson, baselines(dialect)(saved));
  const files = [...scriptFiles, ...unusable, ...json];
  // Their order decides the project's name and the order of its trees.
  return [
    ...saved.flatMap(({ name }) => fileNamed(files, name) ?? []),
    ...files.filter(({ name }) => !fileNamed(saved, name)),
  ];
}

function withLineEnds(text: string, like: TextFile): string {
  return like.text.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
}

/**
 * Why the scripts' own engine could not load them as they would be saved. Given `saved`, as for `filesToSave`,
 * it also covers a project that has no files yet.
 */
export function savingFaults(given: Document, dialect: Dialect, saved?: readonly TextFile[]): Problem[] {
  const document = saved ? withFirstFiles(given, dialect, saved) : given;
  const scripts = fileScripts(document, dialect);
  const trees = new Set(scripts.flatMap((script) => script.trees.map(({ id }) => id)));
  return [...new Set(scripts.map(({ format }) => format))]
    .flatMap((format) => engineProblems(document.project, dialect, format))
    .filter(({ severity, tree }) => severity === 'error' && (tree === undefined || trees.has(tree)));
}
