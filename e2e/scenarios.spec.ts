import { spawnSync } from 'node:child_process';
import type { Editor } from './drivers/editor.ts';
import { CLI, fileOnDisk } from './drivers/files.ts';
import { expect, test } from './drivers/test.ts';

async function testOnCommandLine(project: object) {
  const path = await fileOnDisk('Guard.tickwood.json', JSON.stringify(project));
  return spawnSync(process.execPath, [CLI, 'test', path], { encoding: 'utf8' });
}

async function clickWorld({ page }: Editor, x: number, y: number) {
  const ground = (await page.locator('.ground').boundingBox())!;
  await page.mouse.click(ground.x + (x / 600) * ground.width, ground.y + (y / 400) * ground.height);
}

test('a rewound and changed run of Guard becomes a test, which catches swapped branches', async ({
  editor,
}) => {
  const { canvas, files, page, run } = editor;
  await files.expectOpen('Guard');
  await run.playPast(5);
  await clickWorld(editor, 250, 200);
  await run.expectStatuses({ Combat: 'running' });
  await run.click('Pause', 'Step tick');

  await canvas.node('Patrol').locator('.card-title').click();
  const explanation = page.getByRole('region', { name: 'Explanation' });
  await expect(explanation).toContainText(
    /Halted at tick \d+: Combat has higher priority.*HasTarget succeeded/,
  );
  const link = explanation.getByRole('button', { name: /^tick \d+/ });
  const halt = Number(/\d+/.exec(await link.innerText())![0]);
  await link.click();
  await run.expectTick(halt);

  await editor.openPanel('Blackboard');
  await editor.enter('Value of health', '10');
  await run.click('Step tick', 'Step tick', 'Step tick');
  await run.expectStatuses({ Escape: 'running', Flee: 'running', Combat: 'halted' });

  const panel = await editor.openPanel('Scenarios');
  await editor.button('Save as test', panel).click();
  await expect(panel.getByRole('listitem', { name: 'Test', exact: true })).toContainText('Passed');

  const exported = await files.exportProject();
  const project = { ...exported, scenarios: (exported.scenarios as object[]).slice(-1) };
  expect(await testOnCommandLine(project)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('pass  Test'),
  });
  const branches = project.trees[0]!.root!.children!;
  branches.splice(0, 2, branches[1]!, branches[0]!);
  expect(await testOnCommandLine(project)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/FAIL {2}Test\n.*Tick \d+: Expected/),
  });
});

test('scenarios are written, run, edited, opened at their failure, copied and deleted', async ({
  editor,
}) => {
  const { files, page, run } = editor;
  await files.openScript('tree("Root")\n  sequence\n    Aim\n    Fire\n');
  const panel = await editor.openPanel('Scenarios');
  await editor.button('New scenario', panel).click();
  const dialog = editor.dialog('Test');
  await editor.button('Add stub', dialog).click();
  await editor.enter('Results', 'rrf');
  await editor.button('Add status', dialog).click();
  await editor.enter('Tick', '3');
  await editor.field('Node').hover();
  await editor.field('Node').selectOption('Aim in Root');
  await editor.press('Escape');

  await editor.button('Run all scenarios', panel).click();
  await editor.button('Tick 3: Expected Aim to be running, but it failed.', panel).click();
  await run.expectTick(3);
  await run.expectStatuses({ Aim: 'failed' });
  await expect(editor.inspector.getByRole('heading', { name: 'Aim' }).first()).toBeVisible();

  await editor.button('Edit Test', panel).click();
  await editor.field('Status').selectOption('failed');
  await editor.button('Close', dialog).click();
  await expect(panel).toContainText('Stale');
  await editor.button('Run Test', panel).click();
  await expect(panel).toContainText('1 passed, 0 failed. 2 of 3 nodes ran.');

  await editor.enter('Name of Test', 'Misses');
  await editor.button('Duplicate Misses', panel).click();
  await expect(page.getByRole('listitem', { name: 'Misses', exact: true })).toContainText('Passed');
  await editor.button('Delete Misses', panel).click();
  expect((await files.exportProject()).scenarios).toMatchObject([{ name: 'Misses2' }]);
});
