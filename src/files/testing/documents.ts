import * as z from 'zod/mini';
import { DIALECTS, dialectOf } from '../../dialects/testing/all.ts';
import { readProjectJson } from '../../model/json/read.ts';
import { writeProjectJson } from '../../model/json/write.ts';
import type { Project } from '../../model/project.ts';
import type { TextFile } from '../../model/text-file.ts';
import type { Document } from '../document.ts';
import { openFiles } from '../open.ts';
import { reloadFiles } from '../reload.ts';
import { filesToSave } from '../save.ts';
import { formProblemsOf, scriptsOf, withProject, withScriptText } from '../scripts.ts';
import { sourceSchema } from '../source-schema.ts';

export const json = (name: string, fields: object): TextFile => ({
  name,
  text: JSON.stringify({ format: 'tickwood', version: 1, trees: [], ...fields }),
});

export const open = (files: readonly TextFile[]) => openFiles(files, DIALECTS, { mend: true }).document;

export const save = (document: Document, saved: readonly TextFile[] = []) =>
  filesToSave(document, dialectOf(document.project), saved);

export const reload = (document: Document, saved: readonly TextFile[], files: readonly TextFile[]) =>
  reloadFiles(document, save(document, saved), files, DIALECTS);

export const edited = (document: Document, edit: (project: Project) => Project) =>
  withProject(document, edit(document.project), document.project.trees[0]!.id, dialectOf(document.project));

export const textOf = (document: Document, script = 0) =>
  scriptsOf(document, dialectOf(document.project))[script]!.text;

export function retyped(document: Document, change: (text: string) => string, position = 0) {
  const script = scriptsOf(document, dialectOf(document.project))[position]!;
  return withScriptText(document, script, change(script.text));
}

export const warningsOf = (document: Document) => formProblemsOf(document, dialectOf(document.project));

/** The document as the browser gives it back after the page is reloaded. */
export const stored = ({ project, sources }: Document): Document => ({
  project: readProjectJson({ name: project.name, text: writeProjectJson(project) }, DIALECTS),
  sources: z.array(sourceSchema).parse(JSON.parse(JSON.stringify(sources))),
});
