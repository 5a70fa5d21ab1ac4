import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { GUARD, PATROL, SCRIPTS } from '../src/dialects/beehave/format/testing/samples.ts';
import { expect, test } from './drivers/test.ts';

async function gameFolder() {
  const folder = test.info().outputPath('game');
  for (const { name, text } of [GUARD, PATROL, ...SCRIPTS, { ...GUARD, name: '.godot/copy.tscn' }]) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text);
  }
  return folder;
}

test('a dropped folder opens its scenes, and its scripts fill the palette', async ({ editor }) => {
  await editor.files.drop(await gameFolder());
  await editor.files.expectOpen('guard');
  await expect(editor.treeRow()).toHaveCount(2);
  await expect(editor.page.getByText('sense', { exact: true })).toBeAttached();
});

test('a chosen folder opens, and an edit is saved into its scene', async ({ editor }) => {
  const { page, files, canvas } = editor;
  await page.evaluate(() => Reflect.deleteProperty(window, 'showDirectoryPicker'));
  const dialog = page.waitForEvent('filechooser');
  await editor.press('ControlOrMeta+K');
  await editor.answer('Open a folder');
  await (await dialog).setFiles(await gameFolder());
  await files.expectOpen('guard');
  await canvas.select('Fight');
  await editor.press('F2');
  await editor.answer('Duel');
  expect(await files.download(() => files.save())).toEqual({
    name: 'guard.tscn',
    text: GUARD.text.replaceAll('Fight', 'Duel'),
  });
});
