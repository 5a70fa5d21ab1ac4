import { changedFiles, fileNamed, listNames } from '../../../files/file-list.ts';
import { OpenProject } from '../open-project.ts';
import { type Readable, loadDocumentOf } from './record.ts';
import { presentFiles, savedFiles } from './save-status.ts';

/** Names a file of the project that has unsaved edits in another of the same folder, if there is one. */
export async function sharedEditsNotice(
  project: OpenProject,
  others: readonly Readable[],
): Promise<string | undefined> {
  const { served, found } = project.saving.getState().origin;
  const isShared = ({ name }: { name: string }): boolean => !!fileNamed(savedFiles(project), name);
  for (const entry of others) {
    const { record } = entry;
    if (
      !record.isUnsaved ||
      (record.served === served && record.found === found) ||
      !record.files?.some(isShared)
    )
      continue;
    const stored = await loadDocumentOf(entry);
    if (stored instanceof Error) continue;
    const edited = changedFiles(presentFiles(new OpenProject(stored.document, record)), record.files).filter(
      isShared,
    );
    if (edited.length > 0)
      return `“${record.name}” has unsaved edits to ${listNames(edited)}. They will show here once they are saved.`;
  }
  return undefined;
}
