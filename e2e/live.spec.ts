import { fileOnDisk } from './drivers/files.ts';
import { Game, attachTo, liveStatus } from './drivers/live.ts';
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
      await canvas.select('Patrol');
      await expect(editor.inspector).toContainText(`Halted at tick ${tick}: Sequence has higher priority`);
      await run.click('Step tick');
      await run.expectTick(tick + 1);
      await expect(page.getByRole('slider', { name: 'Time' })).toHaveAttribute('max', String(tick + 1));
      await run.click('Step back');
      await expect(liveStatus(editor)).toContainText('the past is view-only');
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
