import { spawnSync } from 'node:child_process';
import { CLI, fileOnDisk } from './drivers/files.ts';
import { expect, test } from './drivers/test.ts';

test.use({ allowsAutopilot: true });

const SCRIPT = `tree("Root")
  fallback
    while Spotted
      Chase
    tree("Patrol")
`;

test('an opened file plays on autopilot, and its run becomes a plain test', async ({
  unopenedEditor: editor,
}) => {
  const { canvas, files, page, run } = editor;
  const path = await fileOnDisk('guard.BT.txt', SCRIPT);
  const toggle = page.getByRole('switch', { name: 'Autopilot' });
  await files.served([path], async () => {
    await expect(toggle).toBeChecked();
    await expect(canvas.node('Spotted').getByRole('img', { name: 'auto: condition' })).toBeVisible();
    const assumptions = await editor.openPanel('Assumptions');
    await editor.button('Keep Spotted', assumptions).click();
    await expect(assumptions.getByRole('listitem')).toHaveText([/^Patrol is a tree/, /^Chase is an action/]);

    // The autopilot takes over from the route, whose stubs would never let Chase run.
    await editor.explorer.reach('Patrol');
    await editor.field('Speed').selectOption('5× real time');
    await run.margin('Chase').click();
    await run.click('Play');
    await run.expectBreakAt('Chase');
    await run.margin('Chase').click();
    await run.playPast(200);
    const scenarios = await editor.openPanel('Scenarios');
    await editor.button('Save as test', scenarios).click();
    await expect(scenarios.getByRole('listitem', { name: 'Test', exact: true })).toContainText('Passed');
    await expect(page.getByText(/may differ from what you watched/)).toHaveCount(0);
    await run.setStub('Spotted', 'Failure');
    await run.click('Step tick');
    await run.expectStatuses({ Spotted: 'failed' });
    await files.save();
    await expect(files.status).toHaveText(/^Saved\s*to file/);

    await toggle.click();
    await expect(page.getByText(/^Cannot run yet/)).toBeVisible();
    await page.reload();
    await expect(toggle).not.toBeChecked();
  });
  const tested = spawnSync(process.execPath, [CLI, 'test', path], { encoding: 'utf8' });
  expect(tested).toMatchObject({ status: 0, stdout: expect.stringContaining('pass  Test') });
});
