import { encodeFile } from '../../files/encoding.ts';
import { JSON_EXTENSION } from '../../model/json/header.ts';
import { writeProjectJson } from '../../model/json/write.ts';
import { type TextFile, withoutFolder } from '../../model/text-file.ts';
import { currentProject, useEditor } from '../session/editor.ts';

/** Long enough for the browser to have begun the download. */
const URL_LIFETIME_MS = 60_000;

export function download(name: string, content: BlobPart, type: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFETIME_MS);
}

export function downloadFile(file: TextFile): void {
  download(withoutFolder(file.name), encodeFile(file), 'application/octet-stream');
}

/** Chromium silently drops a page's downloads past ten in a second. */
const DOWNLOAD_GAP_MS = 150;

export function downloadFiles([first, ...rest]: readonly TextFile[]): void {
  if (first) downloadFile(first);
  if (rest.length > 0) setTimeout(() => downloadFiles(rest), DOWNLOAD_GAP_MS);
}

export function exportJson(): TextFile {
  const project = currentProject();
  const file = { name: project.name + JSON_EXTENSION, text: writeProjectJson(project) };
  download(file.name, file.text, 'application/json');
  return file;
}

/** The project, and any text that is not in it because it cannot be read. */
export function downloadWork(): void {
  exportJson();
  for (const { name, bom, draft } of useEditor.getState().document.sources) {
    if (draft !== undefined) downloadFile({ name, bom, text: draft });
  }
}
