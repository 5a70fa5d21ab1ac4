import { fileOnDisk } from './drivers/files.ts';
import { expect, test } from './drivers/test.ts';

const SCRIPT = 'tree("Root")\n  sequence\n    Watch\n    Aim\n';

test('keys in the Tasks tab and a task’s inspector act there, and not on the canvas', async ({ editor }) => {
  const { canvas, files, page } = editor;
  await files.openScript(SCRIPT);
  await canvas.select('Watch');
  const tasks = await editor.openPanel('Tasks');
  await tasks.getByRole('button', { name: /^Aim/ }).click();
  await editor.press('Delete');
  await editor.dismissAlert('Aim cannot be deleted');
  await tasks.getByRole('button', { name: /^Aim/ }).press('F2');
  await page.keyboard.type('Shoot');
  await editor.field('Description').click();
  await page.keyboard.type('dux');
  await expect(editor.field('Description')).toHaveValue('dux');
  expect(await files.shape()).toBe('sequence(Watch Shoot)');
});

test('a list is one tab stop, and the arrows move in it', async ({ editor }) => {
  await editor.files.openScript(SCRIPT);
  const palette = editor.panel('Palette');
  await editor.field('Search nodes').focus();
  await editor.press('Tab', 'ArrowDown', 'ArrowDown');
  await expect(palette.getByRole('button').nth(1)).toBeFocused();
  await editor.press('Shift+Tab');
  await expect(editor.field('Search nodes')).toBeFocused();
});

test('a held Space stops at a breakpoint, and the debugger’s keys work in a paused world', async ({
  editor,
}) => {
  const { page, run } = editor;
  await run.margin('Patrol').click();
  await run.click('Play');
  await run.expectBreakAt('Patrol');
  const tick = await run.tick();
  const browser = await page.context().newCDPSession(page);
  for (let press = 0; press < 5; press++)
    await browser.send('Input.dispatchKeyEvent', {
      type: 'keyDown',
      key: ' ',
      code: 'Space',
      autoRepeat: true,
    });
  await run.expectTick(tick);
  await editor.press('n');
  await expect(run.state).not.toHaveText('at a breakpoint');
});

test('a double click applies one fix, and saves one test', async ({ editor }) => {
  const { files, run } = editor;
  await files.openScript('tree("Root")\n  sequence\n    tree("One")\n    tree("Two")\n');
  const problems = await editor.openPanel('Problems');
  await problems.locator('.problem > .button').first().dblclick();
  await expect(editor.treeRow()).toHaveCount(2);

  await files.openScript(SCRIPT);
  await run.click('Step tick');
  const scenarios = await editor.openPanel('Scenarios');
  await editor.button('Save as test', scenarios).dblclick({ delay: 60 });
  await expect(scenarios).toContainText('1 passed');
  await expect(scenarios.getByRole('listitem')).toHaveCount(1);
});

test('a picture, a README and a scene without a tree are each told for what they are', async ({ editor }) => {
  await editor.files.choose('docs/images/editor.png');
  await editor.dismissAlert('not a text file');
  await editor.files.choose(await fileOnDisk('README.md', '# A game\n\nIt has guards.\n'));
  await editor.dismissAlert('not a kind of file that Tickwood reads');
  await editor.files.choose(
    await fileOnDisk('Menu.tscn', '[gd_scene format=3]\n\n[node name="Menu" type="Control"]\n'),
  );
  await editor.dismissAlert('no behaviour tree in Menu.tscn');
});

test('a key in a paused world takes over from the cursor, unless it leads to a shortcut', async ({
  editor,
}) => {
  const { page, run } = editor;
  for (let tick = 0; tick < 4; tick++) await run.click('Step tick');
  await run.click('Step back');
  await run.click('Step back');
  const time = page.getByRole('slider', { name: 'Time' });
  await page.locator('.world').focus();
  await editor.press('Shift');
  await expect(time).toHaveAttribute('max', '4');
  await editor.press('d');
  await expect(time).toHaveAttribute('max', '2');
});

test('a tree that only a character runs says so', async ({ editor }) => {
  await editor.treeRow('Player').click();
  await expect(editor.inspector).toContainText('In the world: Player.');
});
