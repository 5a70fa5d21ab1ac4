import { ruleProblems } from '../debugger/rules.ts';
import { MANIFESTS } from '../dialects/index.ts';
import { dialectOf, loadDialectsFor } from '../dialects/loader.ts';
import { type OpenedFiles, openFiles } from '../files/open.ts';
import { recognise } from '../files/recognise.ts';
import { draftError, formProblemsOf } from '../files/scripts.ts';
import { plural } from '../model/limits.ts';
import { countNodes } from '../model/lookup.ts';
import { InputError, type Place, type Problem, onePerCause } from '../model/problem.ts';
import type { Project } from '../model/project.ts';
import type { TextFile } from '../model/text-file.ts';
import { validate } from '../model/validate.ts';
import { unknownPlaces } from '../simulation/world/places.ts';
import { readProjectFiles } from './companion.ts';
import type { Unopened } from './named-files.ts';
import { type Overrides, withOptions } from './overrides.ts';

/** A problem as the command line reports it. The line is null where it concerns no one line. */
export interface Finding extends Pick<Problem, 'severity' | 'code' | 'message'> {
  readonly file: string;
  readonly line: number | null;
  /** On an error that a game would run with. */
  readonly blocksRun?: false;
}

export interface Report {
  /** Null if the format was not recognised. */
  readonly format: string | null;
  /** Absent if the files could not be opened; the findings say why. */
  readonly opened?: OpenedFiles;
  readonly findings: readonly Finding[];
}

function findingAt(
  { severity, code, message, blocksRun }: Problem,
  place: Place | undefined,
  firstPath: string,
): Finding {
  const finding = { severity, code, message, file: place?.file ?? firstPath, line: place?.line ?? null };
  return blocksRun === false ? { ...finding, blocksRun } : finding;
}

function findingOfError({ code, message, place }: InputError, firstPath: string): Finding {
  return findingAt({ severity: 'error', code, message }, place, firstPath);
}

export function findingsOf(
  problems: readonly Problem[],
  { placeOf }: OpenedFiles,
  firstPath: string,
): Finding[] {
  return onePerCause(problems).map((problem) => {
    const id = problem.node ?? problem.tree;
    return findingAt(problem, id && placeOf(id), firstPath);
  });
}

/** The entry may be in a file that was not opened. */
function withUnopened(findings: readonly Finding[], unopened: readonly Unopened[]): Finding[] {
  return [
    ...findings.map((finding): Finding =>
      finding.code === 'no-entry' && unopened.length > 0 ? { ...finding, severity: 'warning' } : finding,
    ),
    ...unopened.map(({ file, line, path, reason }): Finding => ({
      severity: 'warning',
      code: 'unopened-file',
      message: `"${path}" was not opened: ${reason}.`,
      file,
      line: line || null,
    })),
  ];
}

/** Opens the files and their companion as one project, and validates it. `mend` is that of `openFiles`. */
export async function examine(
  paths: readonly string[],
  { mend = false, ...overrides }: Overrides & { mend?: boolean } = {},
): Promise<Report> {
  let files: TextFile[] = [];
  try {
    const read = await readProjectFiles(paths);
    files = read.files;
    const saved = openFiles(files, await loadDialectsFor(files), { mend });
    const project = withOptions(saved.document.project, overrides);
    const opened = { ...saved, document: { ...saved.document, project } };
    const { sources } = opened.document;
    const dialect = dialectOf(project);
    const mistakes = sources.flatMap((source) => draftError(source, dialect) ?? []);
    const findings =
      mistakes.length > 0
        ? mistakes.map((error) => findingOfError(error, paths[0]!))
        : findingsOf(
            [
              ...validate(project, dialect),
              ...unknownPlaces(project, dialect),
              ...ruleProblems(project),
              ...formProblemsOf(opened.document, dialect),
            ],
            opened,
            paths[0]!,
          );
    return { format: opened.format, opened, findings: withUnopened(findings, read.unopened) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { code, place } = error;
    const file = code === 'unknown-format' ? undefined : files.find(({ name }) => name === place.file);
    const format = (file && recognise(file, MANIFESTS)?.id) ?? null;
    return { format, findings: [findingOfError(error, paths[0]!)] };
  }
}

/** A command that uses the project must not go on without the stubs and scenarios of a companion. */
export function needingCompanions(finding: Finding): Finding {
  return finding.code === 'unusable-companion' ? { ...finding, severity: 'error' } : finding;
}

/** For a command that goes on wherever a game would. */
export function allowingMismatches(finding: Finding): Finding {
  return finding.blocksRun === false ? { ...finding, severity: 'warning' } : finding;
}

export function isError({ severity }: Finding): boolean {
  return severity === 'error';
}

/** As compilers write it, so that terminals and editors make a link of it. */
export function describePlace(file: string, line: number | null | undefined): string {
  return line ? `${file}:${line}` : file;
}

export function describeFinding({ severity, code, message, file, line }: Finding): string {
  return `${describePlace(file, line)}: ${severity}: ${message} [${code}]`;
}

export function describeSize(project: Project): string {
  return `${plural(project.trees.length, 'tree')}, ${plural(countNodes(project), 'node')}`;
}
