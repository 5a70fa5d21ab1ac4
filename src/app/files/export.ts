import { encodeFile } from '../../files/encoding.ts';
import { type TextFile, withoutFolder } from '../../model/text-file.ts';
import { notifyError } from '../session/notices.ts';
import { openProject, ownOf } from '../session/project-store.ts';
import { workAsFiles } from '../session/saving/save-status.ts';
import { download } from '../ui/download.ts';

/** Chromium silently drops a page's downloads past ten in a second. */
const DOWNLOAD_GAP_MS = 150;

/** Downloads all of the files or, if one cannot be encoded, rejects and downloads none. */
export async function downloadFiles(files: readonly TextFile[]): Promise<void> {
  const contents = await Promise.all(files.map(encodeFile));
  const startAt = (at: number): void => {
    download(withoutFolder(files[at]!.name), contents[at]!, 'application/octet-stream');
    if (at + 1 < files.length) setTimeout(() => startAt(at + 1), DOWNLOAD_GAP_MS);
  };
  if (files.length > 0) startAt(0);
}

/** For work that must not be lost: a file that its declared encoding cannot hold becomes UTF-8 with a mark. */
export function rescueFiles(files: readonly TextFile[]): void {
  const encodable = files.map((file) =>
    encodeFile(file).then(
      () => file,
      (): TextFile => ({ ...file, bom: 'utf-8' }),
    ),
  );
  Promise.all(encodable).then(downloadFiles).catch(notifyError);
}

/** The project, and any text that is not in it because it cannot be read. */
export function downloadWork(): void {
  rescueFiles(workAsFiles(ownOf(openProject()).document));
}
