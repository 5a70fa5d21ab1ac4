import type { CodeExport, Dialect, FileFormat } from '../model/dialect.ts';
import { firstOfEach } from '../model/header.ts';
import { writeProjectJson } from '../model/json/write.ts';
import type { Problem } from '../model/problem.ts';
import type { Project } from '../model/project.ts';
import type { TextFile } from '../model/text-file.ts';
import { findErrors } from '../model/validate.ts';
import { commentedText } from './comments.ts';
import type { Document } from './document.ts';
import { withOriginals } from './originals.ts';
import { isSupportFile } from './recognise.ts';
import { scriptsOf } from './scripts.ts';

export interface Conversion {
  /** Missing if any of the problems is an error. */
  readonly file?: TextFile;
  /** Go beside it, unless files of those names are there already. */
  readonly sideFiles?: readonly TextFile[];
  readonly problems: readonly Problem[];
}

/** Files that are not open may supply these. */
const MISSING_ELSEWHERE = new Set(['unknown-tree', 'no-entry']);

/** The errors that would stop the format's engine loading the project, and the format's warnings. */
export function engineProblems(
  project: Project,
  dialect: Dialect,
  format: FileFormat,
  isNew = false,
): Problem[] {
  const errors = [
    ...findErrors(project, dialect),
    ...dialect.checks.flatMap((check) => check(project)),
  ].filter(
    ({ severity, code, blocksRun = true }) =>
      severity === 'error' && blocksRun && !MISSING_ELSEWHERE.has(code),
  );
  return firstOfEach(
    [...errors, ...format.portability(project, isNew)],
    ({ tree, node, message }) => `${node ?? tree} ${message}`,
  );
}

/** The whole project as one JSON file, with the comments that were typed in a JSON project's script view. */
export function toJson(document: Document, dialect: Dialect): string {
  return writeProjectJson(withOriginals(document, dialect), { text: commentedText(document, dialect) });
}

/** The whole project as one file of another engine. A project that is one such file keeps its bytes. */
export function toScript(document: Document, dialect: Dialect, format: FileFormat, name: string): Conversion {
  const scripts = scriptsOf(document, dialect);
  const broken = scripts.find(({ error }) => error);
  if (broken) throw broken.error;
  const main = scripts.filter(({ source }) => !isSupportFile(source.name, format));
  const only = main.length === 1 && main[0]!.format === format ? main[0] : undefined;
  const others = document.sources.filter(({ scratch }) => !scratch);
  const isNew = !only || only.source.scratch;
  const problems = engineProblems(document.project, dialect, format, isNew);
  if (problems.some(({ severity }) => severity === 'error')) return { problems };
  return {
    problems,
    ...(isNew && format.sideFiles && { sideFiles: format.sideFiles(document.project, others) }),
    file: {
      name,
      text: only?.text ?? format.write(document.project.trees, undefined, document.project, others),
      bom: only?.source.bom,
    },
  };
}

export async function toCode({ project }: Document, code: CodeExport, name: string): Promise<Conversion> {
  const write = await code.load();
  return { problems: [], file: { name, text: write(project) } };
}
