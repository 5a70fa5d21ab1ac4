import { fileURLToPath } from 'node:url';
import { expect, test } from '../e2e/drivers/test.ts';
import { referenceUrl } from './folder.ts';

const SLIME = 'NicBasansky__RainbowBomber__SmallSlimeAI';
const CORPUS = referenceUrl('panda/corpus/');

test('a real script of 14 trees, dropped on the page, opens and runs', async ({ editor }) => {
  const { canvas, files, run } = editor;
  await files.drop(fileURLToPath(new URL(`${SLIME}.txt`, CORPUS)));
  await files.expectOpen(SLIME);
  await expect(editor.treeRow()).toHaveCount(14);

  // Past the half-second wait in FleeFromBombs, so that the tree has started over.
  await run.playPast(60);
  await run.expectStatuses({ Parallel: 'running', Patrol: 'running', Dead: 'succeeded' });
  await run.click('Pause');

  await editor.treeRow('FleeFromBombs').click();
  await run.margin('Attack').click();
  await editor.treeRow('Root').click();
  await run.click('Play');
  await run.expectBreakAt('Attack');
  await expect(canvas.treeName).toHaveText('FleeFromBombs');
  await run.expectStatuses({ IsInAttackRange: 'succeeded', Wait: 'succeeded' });
  await expect(editor.alerts).toHaveCount(0);
});

test.describe('on autopilot', () => {
  test.use({ allowsAutopilot: true });

  test('a real script comes alive, a node deep in it is reached, and an edit breaks a rule', async ({
    editor,
  }) => {
    const { explorer, files, run } = editor;
    await files.drop(fileURLToPath(new URL(`${SLIME}.txt`, CORPUS)));
    await files.expectOpen(SLIME);
    await editor.treeRow('Patrol').click();
    await editor.field('Speed').selectOption('5× real time');
    await run.click('Play');
    const seen = new Set<string>();
    async function runningSoFar() {
      for (const [title, status] of Object.entries(await run.statuses()))
        if (status === 'running') seen.add(title);
      return [...seen];
    }
    await expect
      .poll(runningSoFar, { intervals: [20], timeout: 30_000 })
      .toEqual(expect.arrayContaining(['FleeFromBombs', 'Attack', 'ChaseEnemy', 'Wander']));
    await expect(editor.alerts).toHaveCount(0);

    await editor.treeRow('ChaseEnemy').click();
    await explorer.reach('SearchAround');
    await expect(explorer.route).toContainText('fails');

    await files.openExample('Guard');
    await explorer.breakGuardsRule();
  });
});
