import type { CodeExport, Dialect, FileFormat } from './dialect.ts';
import type { Document } from './document.ts';
import type { Problem } from './problem.ts';
import { scriptsOf } from './scripts.ts';
import type { TextFile } from './text-file.ts';

export interface Conversion {
  /** Missing if any of the problems is an error. */
  readonly file?: TextFile;
  readonly problems: readonly Problem[];
}

/** The whole project as one file of another engine. A project that is one such file keeps its bytes. */
export function toScript(document: Document, dialect: Dialect, format: FileFormat, name: string): Conversion {
  const scripts = scriptsOf(document, dialect);
  const broken = scripts.find(({ error }) => error);
  if (broken) throw broken.error;
  const problems = format.portability(document.project);
  if (problems.some(({ severity }) => severity === 'error')) return { problems };
  const only = scripts.length === 1 && scripts[0]!.format === format ? scripts[0] : undefined;
  return {
    problems,
    file: {
      name,
      text: only?.text ?? format.write(document.project.trees, undefined, document.project),
      bom: only?.source.bom,
    },
  };
}

export async function toCode({ project }: Document, code: CodeExport, name: string): Promise<Conversion> {
  const write = await code.load();
  return { problems: [], file: { name, text: write(project) } };
}
