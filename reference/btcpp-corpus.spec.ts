import { readFile } from 'node:fs/promises';
import { fileOnDisk } from '../e2e/drivers/files.ts';
import { expect, test } from '../e2e/drivers/test.ts';
import { referenceUrl } from './folder.ts';

const NAV2 = referenceUrl(
  'btcpp/corpus/ros-navigation__navigation2__navigate_to_pose_w_replanning_and_recovery.xml',
);

test('Nav2’s default tree stops in its recovery branch, and saves a one-line change', async ({
  unopenedEditor: editor,
}) => {
  const { canvas, files, run } = editor;
  const original = await readFile(NAV2, 'utf8');
  const path = await fileOnDisk('navigate.xml', original);
  await files.served([path], async () => {
    await editor.button('Fit to screen', editor.page).click();
    await expect(canvas.nodes).toHaveCount(38);
    // A RecoveryNode is labelled FollowPath too, but only the action has a stub switch.
    await run.setStub('FollowPath', 'Failure');
    await run.setStub('GoalUpdated', 'Failure');
    await canvas.select('ClearingActions');
    await editor.press('F9');
    await run.click('Play');
    await run.expectBreakAt('ClearingActions');
    await run.expectStatuses({ NavigateWithReplanning: 'failed', GoalUpdated: 'failed' });

    await editor.button('Fit to screen', editor.page).click();
    await canvas.select('NavigateRecovery');
    await editor.enter('number_of_retries', '3');
    await expect(canvas.element.locator('.full-text')).toContainText('number_of_retries=3');
    await files.save();
    const expected = original.replace('number_of_retries="6"', 'number_of_retries="3"');
    expect(expected).not.toBe(original);
    await expect.poll(() => readFile(path, 'utf8')).toBe(expected);
    await expect(files.status).toHaveText(/^Saved/);
    await expect(editor.alerts).toHaveCount(0);
  });
});
