import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { Editor } from './editor.ts';
import { fileOnDisk } from './files.ts';

/** Exports through the dialog, and gives what that said, the file's text and its path. */
export async function exportWebPage(editor: Editor, { recording = true } = {}) {
  const { page, files } = editor;
  await editor.button('Menu').click();
  await page.getByRole('menuitem', { name: 'File', exact: true }).click();
  await page.getByRole('menuitem', { name: 'Export as a web page…' }).click();
  const dialog = editor.dialog('Export as a web page');
  if (!recording) await dialog.getByLabel('The recording').uncheck();
  const button = editor.button('Download web page', dialog);
  await expect(button).toBeEnabled();
  const said = await dialog.innerText();
  const { text } = await files.download(() => button.click());
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(3_000_000);
  return { said, text, path: await fileOnDisk(`${crypto.randomUUID()}.html`, text) };
}

/** Opens the file in a new tab, as a double click does. The editor's own tab is closed, and the network is off from then on. */
export async function openFromDisk({ page: sender }: Editor, path: string) {
  const page = await sender.context().newPage();
  await sender.close();
  await page.context().setOffline(true);
  page.on('request', (request) => expect(request.url()).toMatch(/^(file|data|blob):/));
  const editor = new Editor(page);
  await editor.visit(pathToFileURL(path).href);
  return editor;
}
