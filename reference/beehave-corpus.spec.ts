import { expect, test } from '../e2e/drivers/test.ts';
import { fileOnDisk } from '../e2e/drivers/files.ts';
import { gap, node } from '../e2e/drivers/places.ts';
import { loadNamed } from './beehave-corpus.ts';

test('a real scene runs with stubs, stops at a breakpoint, and is saved with only a move', async ({
  editor,
}) => {
  const { canvas, files, mouse, run } = editor;
  const { text } = loadNamed('CrabEnemy');
  await files.choose(await fileOnDisk('CrabEnemy.tscn', text));
  await files.expectOpen('CrabEnemy');

  const problems = await editor.openPanel('Problems');
  await problems
    .getByText(/TimeLimiterSucceederDecorator/)
    .first()
    .click();
  await editor.field('Acts like').selectOption({ label: 'Time Limiter' });

  await editor.press('ControlOrMeta+F');
  await editor.answer('IsIdle');
  await expect(canvas.selected).toHaveText('IsIdle');
  await editor.press('F9');
  await run.click('Play');
  await run.expectBreakAt('IsIdle');
  await run.click('Reset');

  await mouse.drag(node('check for enemy and set idle'), gap('before', 'IsIdle'));
  await canvas.expectOrder('check for enemy and set idle', 'IsIdle');
  const saved = await files.download(() => files.save());
  const [isIdle] = /\[node name="IsIdle".*\n.*\n\n/.exec(text)!;
  const next = '[node name="set the animation if not set"';
  expect(saved).toEqual({
    name: 'CrabEnemy.tscn',
    text: text.replace(isIdle, '').replace(next, isIdle + next),
  });
  await expect(editor.alerts).toHaveCount(0);
});
