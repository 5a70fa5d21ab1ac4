// Reads a project's files into a document.
import { loadDialectsFor, loadedDialects } from '../../../dialects/loader.ts';
import type { Document } from '../../../files/document.ts';
import { reloadFiles } from '../../../files/reload.ts';
import { openToEdit } from '../../../files/save.ts';
import { sharing } from '../../../files/three-way.ts';
import type { TextFile } from '../../../model/text-file.ts';
import { OpenProject } from '../open-project.ts';
import { presentFiles } from './save-status.ts';

/** A script with a mistake in it opens, to be mended. */
export function readDocument(files: readonly TextFile[]): Document {
  return openToEdit(files, loadedDialects()).document;
}

/** Like `readDocument`, for files whose dialect may not have been fetched yet. */
export async function loadDocument(files: readonly TextFile[]): Promise<Document> {
  await loadDialectsFor(files);
  return readDocument(files);
}

/** What the files hold, with the ids that its nodes have in the project. Throws if they cannot be read. */
export function reloaded(
  project: OpenProject,
  files: readonly TextFile[],
  document = project.ownDocument,
): Document {
  return sharing(document, reloadFiles(document, presentFiles(project), files, loadedDialects()));
}
