import { audit } from './drivers/audit.ts';
import { expect, test } from './drivers/test.ts';

/** Once it runs, it has a node of each status, a warning, a key and a line in the log. */
const SENTRY = `tree("Root")
  fallback
    sequence
      DebugLog("awake")
      Fail
      Never
    tree("Patrol")

tree("Patrol")
  sequence
    Walk(2)
    Running
`;

for (const colorScheme of ['light', 'dark'] as const) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme });

    test('axe finds nothing, idle or running, on the main screens and dialogs', async ({ editor }) => {
      const { canvas, files, page, run } = editor;
      await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
      await editor.button('Menu').click();
      await page.getByRole('menuitem').first().click();
      await expect(page.getByRole('menu')).toHaveCount(2);
      await audit(page, 'the first visit, with the main menu');
      await editor.press('Escape');

      await files.openScript(SENTRY);
      await canvas.select('Patrol');
      await editor.press('F9', '.');
      await editor.openPanel('Outline');
      await editor.openPanel('Problems');
      await run.expectStatuses({ DebugLog: 'succeeded', Fail: 'failed', Never: 'idle' });
      await audit(page, 'paused, with a node, the outline and the problems');

      await editor.press('F9');
      await run.playPast(2);
      await (await editor.openPanel('Tasks')).getByRole('button', { name: /^Walk/ }).click();
      await editor.openPanel('Log');
      await audit(page, 'playing, with a task and the log');
      await run.click('Pause');

      await canvas.title('Fail').click({ button: 'right' });
      await expect(page.getByRole('menu')).toBeVisible();
      await audit(page, 'the context menu');
      await editor.press('Escape');
      for (const command of [
        'add sibling',
        'all commands',
        'search all',
        'keyboard shortcuts',
        'recent projects',
        'export picture',
      ]) {
        await expect(canvas.element).toBeFocused();
        await editor.press('ControlOrMeta+K');
        await editor.answer(command);
        await audit(page, command, '[role=dialog]');
        await editor.press('Escape');
      }
    });
  });
}
