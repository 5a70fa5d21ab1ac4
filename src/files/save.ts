import type { Dialect } from '../model/dialect.ts';
import { JSON_EXTENSION } from '../model/json/header.ts';
import { baseName } from '../model/json/read.ts';
import { memoByIdentity } from '../model/memo.ts';
import { InputError, type Problem } from '../model/problem.ts';
import { type Project, createProject } from '../model/project.ts';
import type { TextFile } from '../model/text-file.ts';
import type { Document } from './document.ts';
import { fileNamed } from './file-list.ts';
import { type JsonPart, type OpenedFiles, openFiles } from './open.ts';
import { type Script, scriptsOf } from './scripts.ts';
import { splitJson } from './split.ts';

function fileScripts(document: Document, dialect: Dialect): Script[] {
  // Writing a scratch script only to drop it would be wasted work.
  const hasFiles = document.sources.some(({ scratch }) => !scratch);
  return hasFiles ? scriptsOf(document, dialect).filter(({ source }) => !source.scratch) : [];
}

function blankPart(file: string, project: Project): JsonPart {
  const blank = createProject(project.name, project.dialect, []);
  return { file, project: blank, named: true, lines: new Map(), scripts: [], parked: [], remembered: [] };
}

interface Baseline {
  readonly opened: OpenedFiles;
  /** What its JSON files come to, ids and spacing aside. */
  readonly gist: readonly TextFile[];
}

const baselines = memoByIdentity((dialect: Dialect) =>
  memoByIdentity((files: readonly TextFile[]): Baseline | undefined => {
    try {
      const opened = openFiles(files, [dialect], { mend: true });
      const { document, jsonParts } = opened;
      const gist = jsonParts[0]
        ? splitJson(document.project, fileScripts(document, dialect), jsonParts, true)
        : [];
      return { opened, gist };
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }),
);

/** A JSON file for a project that has none: all of it, or a companion if the scripts leave anything over. */
function firstJson(project: Project, scripts: readonly Script[], companion: string | undefined): TextFile[] {
  const [first] = scripts;
  const name = first ? baseName(first.source.name, first.format.extensions) : project.name;
  const parts = [blankPart(companion ?? name + JSON_EXTENSION, project)];
  const files = splitJson(project, scripts, parts, false);
  const bare = splitJson(createProject(name, project.dialect, []), scripts, parts, false);
  return first && files[0]!.text === bare[0]!.text ? [] : files;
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
  const { project } = document;
  const scripts = fileScripts(document, dialect);
  const scriptFiles = scripts.map(({ source: { name, bom }, text }) => ({ name, text, ...(bom && { bom }) }));
  const savedJson = saved.filter(({ name }) => !fileNamed(scriptFiles, name));
  if (savedJson.length === 0) return [...scriptFiles, ...firstJson(project, scripts, companion)];
  const baseline = baselines(dialect)(saved);
  const parts = savedJson.map(
    ({ name }) => baseline?.opened.jsonParts.find(({ file }) => file === name) ?? blankPart(name, project),
  );
  const gist = splitJson(project, scripts, parts, true);
  const isUnchanged = savedJson.map(
    ({ name }, index) => fileNamed(baseline?.gist ?? [], name)?.text === gist[index]!.text,
  );
  const written = isUnchanged.every(Boolean) ? [] : splitJson(project, scripts, parts, false);
  const files = [
    ...scriptFiles,
    ...savedJson.map((file, index) =>
      isUnchanged[index] ? file : { ...file, text: withLineEnds(written[index]!.text, file) },
    ),
  ];
  // Their order decides the project's name and the order of its trees.
  return [
    ...saved.flatMap(({ name }) => fileNamed(files, name) ?? []),
    ...files.filter(({ name }) => !fileNamed(saved, name)),
  ];
}

function withLineEnds(text: string, like: TextFile): string {
  return like.text.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
}

/** Why the scripts' own engine could not read them as they would be saved. */
export function savingFaults(document: Document, dialect: Dialect): Problem[] {
  const scripts = fileScripts(document, dialect);
  const trees = new Set(scripts.flatMap((script) => script.trees.map(({ id }) => id)));
  return [...new Set(scripts.map(({ format }) => format))]
    .flatMap((format) => format.portability(document.project))
    .filter(({ severity, tree }) => severity === 'error' && (tree === undefined || trees.has(tree)));
}
