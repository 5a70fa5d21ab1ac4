import { Game, attachTo, debugCastle } from '../../e2e/drivers/live.ts';
import { expect, test } from '../../e2e/drivers/test.ts';
import { GODOT, scratchFile, scriptArguments } from './testing/godot.ts';
import { CASTLE } from './testing/projects.ts';

test('a Godot game is watched, held, stepped, edited and restarted', async ({ editor }) => {
  const { page } = editor;
  const game = new Game(
    GODOT,
    ...scriptArguments('castle', new URL(page.url()).port, scratchFile('castle.json', CASTLE)),
  );
  game.start();
  try {
    await attachTo(editor, 'Guard 7');
    await expect(editor.panel('Live')).toContainText('Guard demo · 100 agents');
    await debugCastle(editor, game);
  } finally {
    await game.stop();
  }
});
