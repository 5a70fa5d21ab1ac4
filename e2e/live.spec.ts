import { fileOnDisk } from './drivers/files.ts';
import { Game, attachTo, debugCastle } from './drivers/live.ts';
import { expect, test } from './drivers/test.ts';

const built = (path: string) => JSON.stringify(new URL(`../dist/lib/${path}`, import.meta.url).href);

const task = (name: string) => ({ type: 'task', name });
const alarm = { type: 'sequence', children: [{ type: 'check', args: ['alarm'] }, task('Fight')] };
const PROJECT = {
  format: 'tickwood',
  version: 1,
  trees: [
    { name: 'Root', root: { type: 'reactiveFallback', children: [alarm, task('Patrol'), task('Sleep')] } },
  ],
  blackboard: [{ key: 'alarm', value: false }],
};

/** A hundred agents. It prints what the eighth starts and how many are asleep. */
const gameCode = (port: string) => `
  import { compile, Status } from ${built('index.js')};
  import { connect } from ${built('live-node.js')};
  let sleepers = 0;
  const lasting = (name) => (index, task) => {
    if (task.isStarting && index === 7) console.log(name);
    if (task.isStarting && name === 'Sleep') console.log(++sleepers + ' asleep');
    return Status.Running;
  };
  const program = compile(${JSON.stringify(PROJECT)}, { Fight: lasting('Fight'), Patrol: lasting('Patrol'), Sleep: lasting('Sleep') });
  connect(program, { name: 'Castle', port: ${port} });
  const agents = Array.from({ length: 100 }, (_, index) => program.spawn(index, { name: 'Guard ' + index }));
  setInterval(() => agents.forEach((agent) => agent.tick(1 / 60)), 16);
`;

test('a Node game with 100 agents is watched, held, stepped, edited and restarted', async ({
  unopenedEditor: editor,
}) => {
  const { canvas, run, page } = editor;
  await editor.files.served([], async () => {
    const game = new Game(process.execPath, await fileOnDisk('game.mjs', gameCode(new URL(page.url()).port)));
    game.start();
    try {
      await attachTo(editor, 'Guard 7');
      await expect(editor.panel('Live')).toContainText('Castle · 100 agents');
      await debugCastle(editor, game);
      await canvas.expectOrder('Sleep', 'Patrol');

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
