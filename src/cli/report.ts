import { DIALECTS, dialectOf } from '../dialects/registry.ts';
import { plural } from '../model/limits.ts';
import { countNodes } from '../model/lookup.ts';
import { type OpenedFiles, openFiles, recognise } from '../model/open.ts';
import { InputError, type Place, type Problem } from '../model/problem.ts';
import type { Project } from '../model/project.ts';
import type { TextFile } from '../model/text-file.ts';
import { validate } from '../model/validate.ts';
import { readTextFiles } from './files.ts';

/** A problem as the command line reports it. The line is null where it concerns no one line. */
export interface Finding extends Pick<Problem, 'severity' | 'code' | 'message'> {
  readonly file: string;
  readonly line: number | null;
}

export interface Report {
  /** Null if no format could be told. */
  readonly format: string | null;
  /** Absent if the files could not be opened; the findings say why. */
  readonly opened?: OpenedFiles;
  readonly findings: readonly Finding[];
}

/** Opens the files as one project and validates it. */
export async function examine(paths: readonly string[]): Promise<Report> {
  const finding = ({ severity, code, message }: Problem, place?: Place): Finding => {
    return { severity, code, message, file: place?.file ?? paths[0]!, line: place?.line ?? null };
  };
  let files: TextFile[] = [];
  try {
    files = await readTextFiles(paths);
    const opened = openFiles(files, DIALECTS);
    const { project } = opened.document;
    const findings = validate(project, dialectOf(project)).map((problem) => {
      const id = problem.node ?? problem.tree;
      return finding(problem, id && opened.placeOf(id));
    });
    return { format: opened.format, opened, findings };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { code, message, place } = error;
    const file = code === 'unknown-format' ? undefined : files.find(({ name }) => name === place.file);
    const format = (file && recognise(file, DIALECTS)?.id) ?? null;
    return { format, findings: [finding({ severity: 'error', code, message }, place)] };
  }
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
