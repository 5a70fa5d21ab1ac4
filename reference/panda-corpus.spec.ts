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

test('Get me here lands on a node deep in a real script', async ({ editor }) => {
  const { canvas, files, page, run } = editor;
  await files.drop(fileURLToPath(new URL(`${SLIME}.txt`, CORPUS)));
  await files.expectOpen(SLIME);
  await editor.treeRow('ChaseEnemy').click();
  await editor.chooseFromMenu(canvas.title('SearchAround'), 'Get me here');
  await expect(run.current).toHaveText('SearchAround');
  await expect(canvas.selected).toHaveText('SearchAround');
  await expect(page.getByRole('region', { name: 'Route' })).toContainText(/To reach SearchAround: .*fails/);
});
