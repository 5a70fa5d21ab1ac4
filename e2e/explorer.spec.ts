import { expect, test } from './drivers/test.ts';

test('in Guard a rule holds until the fallback stops reacting, and the explorer reaches and covers its nodes', async ({
  editor,
}) => {
  const { explorer, page, run } = editor;
  const { route, verdict } = explorer;
  await explorer.breakGuardsRule();
  await run.click('Step back', 'Play');
  await expect(run.state).toHaveText('at a broken rule');
  await run.expectTick(2);
  await editor.undo();
  await expect(verdict).toHaveText('Holds');

  await explorer.reach('Heal');
  await expect(route).toContainText(/To reach Heal: .*health/);
  await run.click('Reset');
  await expect(route).toHaveCount(0);
  await expect(editor.button('Keep in project', page)).toHaveCount(0);

  await editor.button('Cover it', editor.panel('Explore')).click();
  await expect(editor.panel('Scenarios')).toContainText(/passed, 0 failed\. (\d+) of \1 nodes ran/);
});
