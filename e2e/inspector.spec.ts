import { expect, test } from './drivers/test.ts';

test('a label, a comment and typed arguments show on the node and are exported', async ({ editor }) => {
  const { canvas, files } = editor;
  const label = '<b>巡回</b> a"b';
  await files.openScript('tree("Root")\n  Attack(2, 2.0)\n');
  await canvas.select('Attack');
  await expect(editor.field('Type of argument 1')).toHaveValue('int');
  await expect(editor.field('Type of argument 2')).toHaveValue('float');

  await editor.enter('Label', label);
  await editor.field('Comment').fill('Close range.\nNever indoors.');
  await editor.enter('argument 2', '3');
  await expect(canvas.node(label)).toContainText('Attack · 2, 3.0');

  await editor.enter('argument 1', '2.5');
  await expect(editor.alerts).toContainText('Enter a whole number');
  expect((await files.exportProject()).trees[0]!.root).toMatchObject({
    name: 'Attack',
    label,
    comment: 'Close range.\nNever indoors.',
    args: [{ int: 2 }, { float: 3 }],
  });

  await editor.field('Type of argument 1').selectOption('float');
  await editor.enter('argument 1', '2.5');
  await editor.field('Type of argument 2').selectOption('int');
  await expect(editor.alerts).toHaveCount(0);
  expect((await files.exportProject()).trees[0]!.root!.args).toEqual([{ float: 2.5 }, { int: 3 }]);
});

test('a wait shows its unit, and the unit decides how long it runs', async ({ editor }) => {
  const { canvas, files, run } = editor;
  const unit = editor.field('Unit of duration');
  await files.openScript('tree("Root")\n  Wait(2)\n');
  await canvas.select('Wait');
  await expect(unit.locator(':checked')).toHaveText('ticks');
  await expect(canvas.node('Wait')).toContainText('2 ticks');
  await run.click('Step tick', 'Step tick');
  await run.expectStatuses({ Wait: 'running' });
  await run.click('Step tick');
  await run.expectStatuses({ Wait: 'succeeded' });

  await run.click('Reset');
  await unit.selectOption({ label: 'seconds' });
  await expect(canvas.node('Wait')).toContainText('2 seconds');
  expect((await files.exportProject()).trees[0]!.root!.args).toEqual([{ float: 2 }]);
  await run.click('Step tick', 'Step tick', 'Step tick');
  await run.expectTick(3);
  await run.expectStatuses({ Wait: 'running' });
});

test('a refused number does not leave its first digits behind as the value', async ({ editor }) => {
  const { canvas, files } = editor;
  await files.openScript('tree("Root")\n  Attack(7)\n');
  await canvas.select('Attack');
  await editor.field('argument 1').selectText();
  await editor.field('argument 1').pressSequentially('1.5');
  await editor.press('Enter');
  await expect(editor.alerts).toContainText('Enter a whole number');
  await canvas.title('Root').click();
  expect((await files.exportProject()).trees[0]!.root!.args).toEqual([{ int: 7 }]);
});

test('an added argument is typed at once, and a dollar sign makes it a key', async ({ editor }) => {
  const { canvas, files, page } = editor;
  await files.openScript('tree("Root")\n  Attack\n');
  await canvas.select('Attack');
  for (const text of ['25', '$target']) {
    await editor.button('Add argument', editor.inspector).click();
    await page.keyboard.type(text);
    await editor.press('Enter');
  }
  await expect(editor.field('Type of argument 2')).toHaveValue('key');
  expect((await files.exportProject()).trees[0]!.root!.args).toEqual([{ int: 25 }, { key: 'target' }]);
});

test('a tree gets a parameter, a reference passes it, and a utility shows its scores', async ({ editor }) => {
  const { canvas, files, run } = editor;
  await files.openScript('tree("Root")\n  tree("Act")\ntree("Act")\n  sequence\n    Fight\n    Flee\n');
  await editor.treeRow('Act').click();
  await editor.button('Add parameter', editor.page).click();
  await editor.enter('Name of parameter 1', 'fear');
  await expect(canvas.title('Act(fear)')).toBeVisible();
  await canvas.select('Sequence');
  await editor.press('t');
  await editor.answer('utility');
  await editor.enter('1. Fight', '0.5');
  await editor.enter('2. Flee', 'fear * 2');

  await editor.treeRow('Root').click();
  await canvas.select('Act');
  await editor.enter('fear', '0.4');
  await canvas.select('Act(fear: 0.4)');
  await editor.press('e');
  await run.click('Step tick');
  await expect(canvas.node('Fight').locator('.score')).toHaveText('0.5');
  await expect(canvas.node('Flee').locator('.score')).toHaveText('0.8');
});
