import { encodeFile } from '../../files/encoding.ts';
import { type TextFile, withoutFolder } from '../../model/text-file.ts';
import { openProject } from '../session/project-store.ts';
import { workAsFiles } from '../session/saving/save-status.ts';
import { download } from '../ui/download.ts';

function downloadFile(file: TextFile): void {
  download(withoutFolder(file.name), encodeFile(file), 'application/octet-stream');
}

/** Chromium silently drops a page's downloads past ten in a second. */
const DOWNLOAD_GAP_MS = 150;

export function downloadFiles([first, ...rest]: readonly TextFile[]): void {
  if (first) downloadFile(first);
  if (rest.length > 0) setTimeout(() => downloadFiles(rest), DOWNLOAD_GAP_MS);
}

/** The project, and any text that is not in it because it cannot be read. */
export function downloadWork(): void {
  downloadFiles(workAsFiles(openProject().document));
}
