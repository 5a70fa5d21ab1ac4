import { MockRobot } from '../src/cli/robot/testing/mock-robot.ts';
import { liveStatus } from './drivers/live.ts';
import { expect, test } from './drivers/test.ts';

test('a robot is shown, stopped and forced, and goes on when its tab is closed', async ({
  unopenedEditor: editor,
}) => {
  const { run, page } = editor;
  const robot = await new MockRobot().listen();
  robot.change('1R 2R 3R');
  try {
    await editor.files.served(['--robot', `127.0.0.1:${robot.port}`, '--control'], async () => {
      await expect(editor.panel('Live')).toContainText('The robot runs Errand');
      await run.expectStatuses({ Sequence: 'running', Park: 'idle' });
      await expect(page.getByRole('switch', { name: 'Autopilot' })).toBeHidden();
      await editor.enter('New key', 'battery = 1');
      await expect(liveStatus(editor)).toHaveText(/· live$/);

      await run.margin('Park').click();
      await expect.poll(() => robot.hooks.has(4)).toBe(true);
      robot.change('3S 3I 2S');
      const first = robot.reach(4);
      await expect(liveStatus(editor)).toContainText('Robot · held');
      await run.click('Step back', 'Step back', 'Play');
      await run.expectBreakAt('Park');
      expect(robot.isBlocked).toBe(true);
      await editor.button('Force failure and go on', page).click();
      expect(await first).toBe('FAILURE');
      robot.change('4F');
      await run.expectStatuses({ Park: 'failed' });
      await expect(liveStatus(editor)).toContainText('Robot · live');

      const second = robot.reach(4);
      await expect(liveStatus(editor)).toContainText('Robot · held');
      await page.goto('about:blank');
      expect([await second, robot.hooks.size]).toEqual(['SKIPPED', 0]);
    });
  } finally {
    robot.close();
  }
});
