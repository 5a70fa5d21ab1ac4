import { mkdir, readFile, writeFile } from 'node:fs/promises';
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

test('a served folder lists its projects, and an edit outlasts a switch and a reload', async ({
  unopenedEditor: editor,
}) => {
  const { page, files, canvas } = editor;
  const folder = await gameFolder();
  await writeFile(join(folder, 'Bat.txt'), 'tree("Root")\n\ttree("Roost")\n');
  const row = (name: string) => editor.dialog('2 projects in game').getByRole('button', { name });
  await files.served([folder], async () => {
    await expect(row('Bat.txt')).toContainText('1 error');
    await row('guard.tscn').click();
    await files.expectOpen('guard');
    await canvas.select('Fight');
    await editor.press('F2');
    await editor.answer('Duel');
    await editor.button('Projects in game', page).click();
    await row('Bat.txt').click();
    await files.expectOpen('Bat');
    await page.reload();
    await files.expectOpen('Bat');
    await editor.press('ControlOrMeta+P');
    await row('unsaved').click();
    await files.expectOpen('guard');
    await files.save();
    await expect(files.status).toHaveText('Saved to file');
    expect(await readFile(join(folder, GUARD.name), 'utf8')).toBe(GUARD.text.replaceAll('Fight', 'Duel'));
  });
});
