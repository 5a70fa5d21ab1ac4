import { expect, test } from './drivers/test.ts';

const GUNNER = `tree("Root")
  sequence
    Aim
    Fire
    Reload
`;

test('the controls step by tick and by node, go back, play, pause and reset', async ({ editor }) => {
  const { canvas, files, run } = editor;
  await files.openScript(GUNNER);
  await run.setStub('Fire', 'Running');
  await expect(editor.button('Step back')).toBeDisabled();

  for (const title of ['Sequence', 'Aim', 'Fire']) {
    await run.click('Step node');
    await expect(run.current).toHaveText(title);
  }
  await run.expectTick(1);
  await run.expectStatuses({ Aim: 'succeeded', Reload: 'idle' });
  await run.click('Step back');
  await expect(run.current).toHaveText('Aim');
  await run.expectStatuses({ Fire: 'idle' });

  await run.click('Step tick');
  await run.expectTick(1);
  await run.expectStatuses({ Sequence: 'running', Aim: 'succeeded', Fire: 'running', Reload: 'idle' });
  const fullStrength = await canvas.node('Aim').evaluate((node) => getComputedStyle(node).borderTopColor);
  await run.click('Step tick');
  await run.expectTick(2);
  await expect(canvas.node('Aim')).not.toHaveCSS('border-top-color', fullStrength);
  await run.click('Step back');
  await run.expectTick(1);
  await expect(canvas.node('Aim')).toHaveCSS('border-top-color', fullStrength);

  await run.playPast(5);
  await run.click('Pause');
  await expect(editor.button('Pause')).toBeDisabled();
  const paused = await run.tick();
  await run.click('Step tick');
  await run.expectTick(paused + 1);

  await run.click('Reset');
  await run.expectTick(0);
  await run.expectStatuses({ Sequence: 'idle', Aim: 'idle', Fire: 'idle', Reload: 'idle' });
});

test('Play starts at real time, and the speed goes from a tick a second to faster', async ({ editor }) => {
  const { files, page, run } = editor;
  await files.openScript(GUNNER);
  // The page's clock moves only when it is told to, so a busy machine cannot change the counts.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt('2000-01-01');
  const ticksInASecond = async () => {
    await run.click('Reset', 'Play');
    await page.clock.runFor(100);
    const before = await run.tick();
    await page.clock.runFor(1000);
    return (await run.tick()) - before;
  };

  expect((await ticksInASecond()) / 60).toBeCloseTo(1, 1);
  await editor.field('Speed').selectOption('1 tick/s');
  expect(await ticksInASecond()).toBe(1);
  await editor.field('Speed').selectOption('10× real time');
  expect((await ticksInASecond()) / 600).toBeCloseTo(1, 1);
});

test('a breakpoint, by margin or F9, stops inside the tick before later nodes run', async ({ editor }) => {
  const { canvas, files, run } = editor;
  await files.openScript(GUNNER);

  await run.margin('Fire').click();
  await expect(run.margin('Fire')).toHaveAttribute('aria-pressed', 'true');
  for (const tick of [1, 2]) {
    await run.click('Play');
    await run.expectTick(tick);
    await run.expectBreakAt('Fire');
    await run.expectStatuses({ Aim: 'succeeded', Reload: 'idle' });
  }

  await run.margin('Fire').click();
  await canvas.select('Aim');
  await editor.press('F9');
  await expect(run.margin('Aim')).toHaveAttribute('aria-pressed', 'true');
  await run.click('Play');
  await run.expectTick(3);
  await run.expectBreakAt('Aim');
  await run.expectStatuses({ Fire: 'idle', Reload: 'idle' });

  await editor.press('F9');
  await run.playPast(5);
});

test('a breakpoint in a subtree opens that tree, with a way back', async ({ editor }) => {
  const { canvas, files, page, run } = editor;
  await files.openScript(`tree("Root")
  sequence
    Spot
    tree("Combat")
    Rest

tree("Combat")
  sequence
    Aim
    Fire
    Reload
`);
  await editor.treeRow('Combat').click();
  await run.margin('Fire').click();
  await editor.treeRow('Root').click();
  await expect(canvas.treeName).toHaveText('Root');

  await run.click('Play');
  await run.expectBreakAt('Fire');
  await expect(canvas.treeName).toHaveText('Combat');
  await expect(canvas.node('Fire')).toBeInViewport({ ratio: 1 });
  await run.expectStatuses({ Aim: 'succeeded', Reload: 'idle' });

  await editor
    .button('Root', page.getByRole('navigation', { name: 'Path to this tree', exact: true }))
    .click();
  await run.expectStatuses({ Spot: 'succeeded', Rest: 'idle' });
});

test('a stub flipped inside a tick counts from that node on', async ({ editor }) => {
  const { files, run } = editor;
  await files.openScript(GUNNER);
  await run.margin('Fire').click();
  await run.click('Play');
  await run.expectBreakAt('Fire');

  await run.setStub('Aim', 'Failure');
  await run.setStub('Fire', 'Failure');
  await expect(run.current).toHaveText('Fire');
  await run.click('Step tick');
  await run.expectTick(1);
  await run.expectStatuses({ Aim: 'succeeded', Fire: 'failed', Reload: 'idle', Sequence: 'failed' });

  await run.click('Step tick');
  await run.expectTick(2);
  await run.expectStatuses({ Aim: 'failed', Fire: 'idle' });
});

test('a rewound stub shows what it was then, and can be given its later result from there', async ({
  editor,
}) => {
  const { canvas, files, run } = editor;
  const setting = canvas.node('Aim').locator('.card-setting');
  await files.openScript(GUNNER);
  await run.click('Step tick', 'Step tick');
  await run.setStub('Aim', 'Failure');
  await run.click('Step tick');
  await expect(setting).toHaveAttribute('aria-label', 'stub: failure');
  await run.click('Step back', 'Step back');
  await expect(setting).toHaveAttribute('aria-label', 'stub: success');

  await run.setStub('Aim', 'Failure');
  await expect(setting).toHaveAttribute('aria-label', 'stub: failure');
  await run.click('Step tick');
  await run.expectTick(2);
  await run.expectStatuses({ Aim: 'failed' });
});

test('flips belong to the run until they are kept, and a change in the past drops later ones', async ({
  editor,
}) => {
  const { canvas, files, run } = editor;
  const setting = canvas.node('Aim').locator('.card-setting');
  const flipAndRewind = async () => {
    await run.click('Step tick');
    await run.setStub('Aim', 'Failure');
    await run.click('Step tick', 'Step back', 'Step back');
  };
  await files.openScript(GUNNER);
  await editor.enter('New key', 'speed = 3');
  await run.click('Step tick');

  await flipAndRewind();
  await editor.enter('Value of speed', '4');
  await run.click('Step tick');
  await run.expectTick(2);
  await run.expectStatuses({ Aim: 'succeeded' });

  await flipAndRewind();
  await run.setStub('Aim', 'Running');
  expect((await files.exportProject()).behaviours).toBeUndefined();
  await editor.button('Keep stubs in project', canvas.element).click();
  expect((await files.exportProject()).behaviours).toEqual([{ task: 'Aim', kind: 'pattern', results: 'R' }]);
  await editor.undo();
  await expect(setting).toHaveAttribute('aria-label', 'stub: success');
});

test('a blackboard edit inside a tick counts from that node on', async ({ editor }) => {
  const { canvas, files, run } = editor;
  const armed = (label: string) => ({ type: 'check', label, args: ['ammo > 0'] });
  await files.openProject({
    trees: [{ name: 'Root', root: { type: 'sequence', children: [armed('Before'), armed('After')] } }],
  });
  await editor.enter('New key', 'ammo');
  await editor.enter('Start of ammo', '3');
  await run.margin('After').click();
  await run.click('Play');
  await run.expectBreakAt('After');
  await expect(editor.field('Value of ammo')).toHaveValue('3');

  await editor.enter('Value of ammo', '0');
  await expect(canvas.node('After')).toHaveAttribute('data-current');
  await run.click('Step tick');
  await run.expectTick(1);
  await run.expectStatuses({ Before: 'succeeded', After: 'failed', Sequence: 'failed' });

  await run.click('Step tick');
  await run.expectStatuses({ Before: 'failed', After: 'idle' });
  await run.click('Reset');
  await expect(editor.field('Value of ammo')).toHaveValue('3');
});

test('the log lists messages as they come, and a line leads back to its tick', async ({ editor }) => {
  const { files, page, run } = editor;
  const lines = editor.panel('Log').getByRole('listitem');
  await files.openScript('tree("Root")\n  DebugLog("<b>hello</b>")\n');
  await page.getByRole('tab', { name: 'Log', exact: true }).click();
  for (const count of [1, 2, 3]) {
    await run.click('Step tick');
    await expect(lines).toHaveCount(count);
  }
  await lines.first().getByText('<b>hello</b>', { exact: true }).click();
  await run.expectTick(1);
  await expect(run.current).toHaveText('DebugLog');
});
