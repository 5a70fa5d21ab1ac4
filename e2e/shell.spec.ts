import { audit } from './drivers/audit.ts';
import { expect, test } from './drivers/test.ts';

test('a new project has a hint and the whole height, until the bottom panel has something to show', async ({
  editor,
}) => {
  const { page, run } = editor;
  const canvasBox = () => page.getByRole('application', { name: 'Tree canvas' }).boundingBox();
  await editor.button('New project').click();
  await expect(editor.button('Tutorial', editor.inspector)).toBeVisible();
  await expect(page.getByRole('img', { name: /error|is empty/ })).toHaveCount(0);
  await expect(page.getByRole('tab', { name: 'Problems', exact: true })).toBeVisible();
  await expect.poll(async () => (await canvasBox())!.height).toBeGreaterThanOrEqual(690);
  const whole = await canvasBox();

  await editor.press('Tab');
  await editor.answer('Patrol');
  await run.click('Step tick');
  await editor.canvas.select('Patrol');
  expect(await canvasBox()).toEqual(whole);
  await audit(page, 'the closed bottom panel');

  await editor.enter('New key', 'ammo = 3');
  await expect(editor.panel('Blackboard').getByLabel('New key')).toBeFocused();
  await expect(editor.panel('Blackboard')).toContainText('ammo');
  await editor.button('Collapse the bottom panel', page).click();
  await expect.poll(canvasBox).toEqual(whole);

  await editor.button('New tree', page).click();
  await editor.answer('Spare');
  await expect(editor.treeRow('Spare')).toContainText('unused');
  await expect(editor.treeRow('Root')).not.toContainText('unused');
});

test('the manual is reached from Ctrl+K, a node and a problem', async ({ editor }) => {
  const { page } = editor;
  const manual = editor.dialog('Tickwood manual');
  const shown = manual.locator('[aria-current=location]');
  await editor.press('ControlOrMeta+K');
  await page.keyboard.type('going back');
  await page.getByRole('option', { name: /^Going back/ }).click();
  await expect(shown).toHaveText('Going back');
  await manual.getByRole('link', { name: 'as a test' }).click();
  await expect(manual.getByRole('article', { name: 'Scenarios' })).toBeVisible();
  await audit(page, 'the manual');
  await editor.press('Escape');

  await editor.button('New project').click();
  await expect(editor.button('Tutorial', editor.inspector)).toBeVisible();
  await editor.press('Tab');
  await editor.answer('Parallel');
  await editor.button('Read in the manual', editor.inspector).click();
  await expect(shown).toContainText('Runs all its children at once');
  await expect(shown).toBeInViewport();
  await editor.press('Escape');

  await editor.button('Explain in the manual', await editor.openPanel('Problems')).click();
  await expect(shown).toContainText('child-count');
});

test('the manual explains why an export is refused', async ({ editor }) => {
  await editor.button('New project').click();
  await expect(editor.button('Tutorial', editor.inspector)).toBeVisible();
  await editor.press('Tab');
  await editor.answer('check hp > 1');
  await editor.press('ControlOrMeta+K');
  await editor.page.keyboard.type('export panda');
  await editor.page.getByRole('option', { name: /^Export as Panda/ }).click();
  await editor.button('Explain in the manual', editor.page.getByRole('dialog')).click();
  await expect(editor.dialog('Tickwood manual').locator('[aria-current=location]')).toContainText(
    'not-portable',
  );
});

test('the entry tree fits beside the panels that a mistake in another tree opened', async ({ editor }) => {
  const branch = (task: string) => `\t\trepeat mute ${task}\n`;
  await editor.files.openScript(
    `tree("Root")\n\tparallel\n${branch('WatchTheDoor')}${branch('WalkAbout')}tree("Tired")\n\tfallback\n`,
  );
  await expect(editor.canvas.treeName).toHaveText('Tired');
  await expect(editor.page.locator('.cm-content')).toBeVisible();
  await editor.treeRow('Root').click();
  await expect(editor.canvas.node('WatchTheDoor')).toBeInViewport({ ratio: 1 });
});
