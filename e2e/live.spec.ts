import { attachTo, castleGame, debugCastle, liveStatus } from './drivers/live.ts';
import { expect, test } from './drivers/test.ts';

test('a Node game with 100 agents is watched, held, stepped, edited and restarted', async ({
  unopenedEditor: editor,
}) => {
  const { canvas, run, page } = editor;
  await editor.files.served([], async () => {
    const game = await castleGame(new URL(page.url()).port);
    game.start();
    try {
      await attachTo(editor, 'Guard 7');
      await expect(editor.panel('Live')).toContainText('Castle · 100 agents');
      await debugCastle(editor, game);
      await canvas.expectOrder('Sleep', 'Patrol');

      // The bar's buttons go on a row of their own before they squeeze its text.
      const size = page.viewportSize()!;
      await page.setViewportSize({ ...size, width: 1000 });
      await expect
        .poll(async () => (await page.getByLabel('Live link').boundingBox())!.height)
        .toBeLessThan(60);
      await page.setViewportSize(size);

      // Leaving while the trees are held releases them.
      await editor.button('Push to game', page).click();
      await run.expectStatuses({ Sleep: 'running' });
      await canvas.select('Sleep');
      await run.click('Pause');
      await editor.press('Delete');
      await editor.button('Push to game', page).click();
      await expect(editor.button('Push to game', page)).toBeHidden();
      game.lines.length = 0;
      await page.reload();
      await game.expectLine('Patrol');
    } finally {
      await game.stop();
    }
  });
});

test('the list says what agents do, a breakpoint stops for any, and the palette has the game’s tasks', async ({
  unopenedEditor: editor,
}) => {
  const { canvas, run, page } = editor;
  await editor.files.served([], async () => {
    const game = await castleGame(new URL(page.url()).port, 83);
    game.start();
    try {
      await attachTo(editor, 'Guard 7');
      const list = editor.panel('Live');
      await editor.button('Fight 1', list).click();
      await expect(list.getByRole('button', { name: /^Guard/ })).toHaveText(['Guard 83Fight']);

      await canvas.select('Fight');
      await editor.press('Shift+F9');
      await expect(liveStatus(editor)).toContainText('Guard 83 · trees held');
      await expect(page.locator('.stop-bar')).toHaveText('Breakpoint on Fight, for Guard 83');
      await run.expectBreakAt('Fight');

      await page.getByRole('tab', { name: 'Palette' }).click();
      await canvas.select('Patrol');
      await editor.button('Wave', page).click();
      await editor.press('Alt+ArrowUp');
      await editor.button('Push to game', page).click();
      await expect(editor.button('Push to game', page)).toBeHidden();
      await canvas.select('Fight');
      await editor.press('Shift+F9');
      await run.click('Play');
      await game.expectLine('Wave');
    } finally {
      await game.stop();
    }
  });
});
