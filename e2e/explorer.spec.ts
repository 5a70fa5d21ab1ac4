import { expect, test } from './drivers/test.ts';

test('in Guard a rule holds until the fallback stops reacting, and the explorer reaches and covers its nodes', async ({
  editor,
}) => {
  const { canvas, page, run } = editor;
  const route = page.getByRole('region', { name: 'Route', exact: true });
  const panel = await editor.openPanel('Explore');
  await editor.enter('New rule', "running('Patrol') && !failed('Combat')");
  const verdict = panel.getByRole('listitem', { name: 'Rule', exact: true }).getByRole('status');
  await expect(verdict).toHaveText('Holds');

  await editor.chooseFromMenu(canvas.title('Priorities'), 'Change type…');
  await editor.answer('Fallback');
  await expect(verdict).toHaveText('Broken');
  await editor.button('Show the run that breaks Rule', panel).click();
  await expect(route).toContainText('To break “Rule”');
  await run.expectTick(2);
  await run.expectStatuses({ Patrol: 'running' });
  await run.click('Step back', 'Play');
  await expect(run.state).toHaveText('at a broken rule');
  await run.expectTick(2);
  await editor.undo();
  await expect(verdict).toHaveText('Holds');

  await editor.chooseFromMenu(canvas.title('Heal'), 'Get me here');
  await expect(run.current).toHaveText('Heal');
  await expect(canvas.selected).toHaveText('Heal');
  await expect(route).toContainText(/To reach Heal: .*health/);
  await run.click('Reset');
  await expect(route).toHaveCount(0);
  await expect(editor.button('Keep in project', page)).toHaveCount(0);

  await editor.button('Cover it', panel).click();
  await expect(editor.panel('Scenarios')).toContainText(/passed, 0 failed\. (\d+) of \1 nodes ran/);
});
