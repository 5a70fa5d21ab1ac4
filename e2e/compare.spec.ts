import { readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { commitAll } from './drivers/compare.ts';
import { fileOnDisk } from './drivers/files.ts';
import { expect, test } from './drivers/test.ts';

const script = (...tasks: string[]) =>
  `tree("Root")\n  sequence\n${tasks.map((task) => `    ${task}\n`).join('')}`;

test('versions are compared as one tree, with the run that differs, and nothing is edited', async ({
  unopenedEditor: editor,
}) => {
  const { canvas, compare, files, run } = editor;
  const file = await fileOnDisk('Sentry.BT.txt', script('Look', 'Aim', 'Fire'));
  commitAll(dirname(file));
  await files.served([file], async () => {
    await canvas.title('Aim').click();
    await editor.press('Delete');
    await compare.start('the last commit');
    await expect(compare.changes).toHaveText([/Aim/]);
    await expect(compare.marked('removed')).toHaveText('Aim');
    await expect(canvas.selected).toHaveText('Aim');
    await expect(editor.button('Play')).toBeDisabled();

    await expect(compare.verdict).toHaveText('Behaves differently at tick 1');
    await compare.openRun('old');
    await run.expectTick(1);
    await expect(canvas.title('Aim')).toBeVisible();
    await compare.openRun('new');
    await expect(canvas.title('Aim')).toBeHidden();
    await compare.showChanges();
    await compare.stop();
    await run.expectTick(0);

    const theirs = script('Look', 'Aim', 'Fire', 'Reload');
    await writeFile(file, theirs);
    const conflict = editor.dialog('Changed on disk and here');
    await editor.button('Compare', conflict).click();
    await expect(compare.marked('removed')).toHaveText(['Aim', 'Reload']);
    await canvas.title('Look').click();
    await editor.press('Escape');
    await expect(canvas.selected).toHaveCount(0);
    await expect(compare.bar).toBeVisible();
    await editor.press('Escape');
    await editor.button('Keep my version', conflict).click();
    await editor.undo();
    expect(await files.shape()).toBe('sequence(Look Aim Fire)');
    expect(await readFile(file, 'utf8')).toBe(theirs);

    await editor.press('ControlOrMeta+S');
    await expect.poll(() => readFile(file, 'utf8')).not.toBe(theirs);
    await writeFile(file, '{');
    await expect(editor.page.getByText(/Sentry.BT.txt.*(cannot|not)/).first()).toBeVisible();
    await editor.press('ControlOrMeta+K');
    await editor.answer('Compare with the saved file');
    await expect(editor.page.getByText('Cannot compare with the saved file.').first()).toBeVisible();
  });
});
