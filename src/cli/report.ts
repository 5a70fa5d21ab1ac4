import { dirname, relative, resolve, sep } from 'node:path';
import { isLogName } from '../debugger/file/recognise.ts';
import { ruleProblems } from '../debugger/rules.ts';
import { MANIFESTS } from '../dialects/index.ts';
import { dialectOf, loadDialectsFor } from '../dialects/loader.ts';
import { type OpenedFiles, openFiles } from '../files/open.ts';
import { recognise } from '../files/recognise.ts';
import { draftError, formProblemsOf } from '../files/scripts.ts';
import { plural } from '../model/limits.ts';
import { groupBy } from '../model/lists.ts';
import { countNodes } from '../model/lookup.ts';
import { InputError, type Place, type Problem, onePerCause } from '../model/problem.ts';
import type { Project } from '../model/project.ts';
import type { TextFile } from '../model/text-file.ts';
import { validate } from '../model/validate.ts';
import { unknownPlaces } from '../simulation/world/places.ts';
import { readProjectFiles } from './companion.ts';
import type { Expanded } from './folders.ts';
import type { Unopened } from './named-files.ts';
import { type Overrides, withOptions } from './overrides.ts';
import { refuseLog } from './robot-log.ts';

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
  /** The paths of the project's files. */
  readonly files: readonly string[];
  /** Those files, as far as they were read. */
  readonly texts: readonly TextFile[];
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

export function findingOfError({ code, message, place }: InputError, firstPath: string): Finding {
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

export function findingOfUnopened({ file, line, path, reason }: Unopened): Finding {
  const message = `"${path}" was not opened: ${reason}.`;
  return { severity: 'warning', code: 'unopened-file', message, file, line: line || null };
}

/** The entry may be in a file that was not opened. */
function withUnopened(findings: readonly Finding[], unopened: readonly Unopened[]): Finding[] {
  return [
    ...findings.map((finding): Finding =>
      finding.code === 'no-entry' && unopened.length > 0 ? { ...finding, severity: 'warning' } : finding,
    ),
    ...unopened.map(findingOfUnopened),
  ];
}

function commonFolder(paths: readonly string[]): string {
  let folder = dirname(resolve(paths[0]!));
  const isOutside = (path: string): boolean => relative(folder, path).split(sep)[0] === '..';
  while (paths.some(isOutside) && dirname(folder) !== folder) folder = dirname(folder);
  return paths[0] === resolve(paths[0]!) ? folder : relative('.', folder) || '.';
}

/** Named files that clash were probably meant as several projects. */
function suggestingFolder(
  findings: readonly Finding[],
  paths: readonly string[],
  opened?: OpenedFiles,
): Finding[] {
  const homes = groupBy(opened?.document.project.trees ?? [], ({ name }) => name.toLowerCase());
  const isAcrossFiles = [...homes.values()].some(
    (trees) => new Set(trees.map(({ id }) => opened!.placeOf(id)?.file)).size > 1,
  );
  const clash = findings.find(
    ({ code }) => code === 'conflict' || (code === 'duplicate-tree' && isAcrossFiles),
  );
  return findings.map((finding) => {
    if (finding !== clash) return finding;
    const advice = `Files given by name make one project. If these are several, give their folder instead: ${commonFolder(paths)}`;
    return { ...finding, message: `${finding.message} ${advice}` };
  });
}

/** As `examine`. `adapt` applies the options, and `expanded` is what the folders are known to hold. */
export async function examineWith(
  paths: readonly string[],
  adapt: (project: Project) => Project,
  { mend = false, expanded }: { mend?: boolean; expanded?: Expanded },
): Promise<Report> {
  let files: TextFile[] = [];
  const firstPath = expanded?.paths[0] ?? paths[0]!;
  const byName = expanded?.folders.length ? [] : (expanded?.paths ?? paths);
  const reportOf = (format: string | null, findings: Finding[], opened?: OpenedFiles): Report => ({
    format,
    files: files.length > 0 ? files.map(({ name }) => name) : (expanded?.paths ?? paths),
    texts: files,
    opened,
    findings: byName.length > 1 ? suggestingFolder(findings, byName, opened) : findings,
  });
  try {
    const log = paths.find(isLogName);
    if (log) await refuseLog(log);
    const read = await readProjectFiles(paths, expanded);
    files = read.files;
    const saved = openFiles(files, await loadDialectsFor(files), { mend });
    const project = adapt(saved.document.project);
    const opened = { ...saved, document: { ...saved.document, project } };
    const { sources } = opened.document;
    const dialect = dialectOf(project);
    const mistakes = sources.flatMap((source) => draftError(source, dialect) ?? []);
    const findings =
      mistakes.length > 0
        ? mistakes.map((error) => findingOfError(error, firstPath))
        : findingsOf(
            [
              ...validate(project, dialect),
              ...unknownPlaces(project, dialect),
              ...ruleProblems(project),
              ...formProblemsOf(opened.document, dialect),
            ],
            opened,
            firstPath,
          );
    const all = [...withUnopened(findings, read.unopened), ...read.skipped.map(findingOfUnopened)];
    return reportOf(opened.format, all, opened);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { code, place } = error;
    const file = code === 'unknown-format' ? undefined : files.find(({ name }) => name === place.file);
    return reportOf((file && recognise(file, MANIFESTS)?.id) ?? null, [findingOfError(error, firstPath)]);
  }
}

/** Opens the files and their companion as one project, and validates it. `mend` is that of `openFiles`. */
export function examine(
  paths: readonly string[],
  { mend, ...overrides }: Overrides & { mend?: boolean } = {},
): Promise<Report> {
  return examineWith(paths, (project) => withOptions(project, overrides), { mend });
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

/** How many of a project's files name it. */
const LISTED = 4;

export function describeFiles(paths: readonly string[]): string {
  const rest = paths.length > LISTED ? ` + ${plural(paths.length - LISTED, 'more file')}` : '';
  return paths.slice(0, LISTED).join(' + ') + rest;
}

export function describeSize(project: Project): string {
  return `${plural(project.trees.length, 'tree')}, ${plural(countNodes(project), 'node')}`;
}
