import { Game, attachTo, liveStatus } from '../../e2e/drivers/live.ts';
import { expect, test } from '../../e2e/drivers/test.ts';
import { GODOT, scratchFile, scriptArguments } from './testing/godot.ts';
import { CASTLE } from './testing/projects.ts';

test('a Godot game is watched, held, stepped, edited and restarted', async ({ editor }) => {
  const { canvas, run, page } = editor;
  const game = new Game(
    GODOT,
    ...scriptArguments('castle', new URL(page.url()).port, scratchFile('castle.json', CASTLE)),
  );
  game.start();
  try {
    await attachTo(editor, 'Guard 7');
    await expect(editor.panel('Live')).toContainText('Guard demo · 100 agents');
    await run.expectStatuses({ Check: 'failed', Patrol: 'running', Fight: 'idle' });

    await run.margin('Fight').click();
    await editor.enter('Value of alarm', 'true');
    await run.expectBreakAt('Fight');
    await expect(liveStatus(editor)).toContainText('trees held');
    await game.expectLine('Fight');
    const tick = await run.tick();
    await run.margin('Fight').click();
    await run.click('Step tick');
    await run.expectStatuses({ Check: 'succeeded', Fight: 'running', Patrol: 'halted' });
    await run.click('Step tick');
    await run.expectTick(tick + 1);
    await expect(page.getByRole('slider', { name: 'Time' })).toHaveAttribute('max', String(tick + 1));
    await run.playPast(tick + 5);

    await canvas.select('Sleep');
    await editor.press('Alt+ArrowUp', 'Alt+ArrowUp');
    await editor.button('Push to game', page).click();
    await game.expectLine('100 asleep');
    await run.expectStatuses({ Sleep: 'running', Fight: 'halted' });

    await game.stop();
    await expect(liveStatus(editor)).toContainText('waiting for it to come back');
    game.start();
    await expect(liveStatus(editor)).toContainText('Guard 7 · live');
    await run.expectStatuses({ Patrol: 'running', Sleep: 'idle' });
  } finally {
    await game.stop();
  }
});
