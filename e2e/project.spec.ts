import { boxOf } from './drivers/canvas.ts';
import { newTask, node, paletteEntry } from './drivers/places.ts';
import { expect, test } from './drivers/test.ts';

const GUARD = `tree("Root")
  fallback
    sequence
      Spot
      tree("Combat")
    Rest

tree("Combat")
  sequence
    Aim
    Fire
`;

test('trees are renamed, duplicated, deleted, created, made the entry, extracted and inlined', async ({
  editor,
}) => {
  const { canvas, files, run } = editor;
  const names = editor.treeRow().locator('.list-title');
  await files.openScript(GUARD);
  await editor.chooseFromMenu(editor.treeRow('Combat'), 'Rename tree');
  await editor.answer('Fight');
  expect(await files.shape()).toBe('fallback(sequence(Spot Fight) Rest)');

  await editor.chooseFromMenu(editor.treeRow('Fight'), 'Duplicate tree');
  await editor.answer('Drill');
  await expect(names).toHaveText(['Root', 'Fight', 'Drill']);
  await expect(canvas.nodes).toHaveCount(3);
  await editor.chooseFromMenu(editor.treeRow('Drill'), 'Delete tree');
  await expect(names).toHaveText(['Root', 'Fight']);

  await editor.button('New tree', editor.page).click();
  await editor.answer('Idle');
  await editor.press('Tab');
  await editor.answer('Yawn');
  await editor.chooseFromMenu(editor.treeRow('Idle'), 'Start the run here');
  await run.click('Step tick');
  await run.expectStatuses({ Yawn: 'succeeded' });

  await editor.treeRow('Root').click();
  await canvas.select('Sequence');
  await editor.press('x');
  await editor.answer('Engage');
  expect(await files.shape()).toBe('fallback(Engage Rest)');
  await expect(editor.treeRow('Engage')).toBeVisible();
  await editor.chooseFromMenu(canvas.title('Engage'), 'Inline subtree');
  await expect(names).toHaveText(['Root', 'Fight', 'Idle']);
  expect(await files.shape()).toBe('fallback(sequence(Spot Fight) Rest)');
});

test('each reference shows its own status, opened or expanded in place', async ({ editor }) => {
  const { canvas, files, page, run } = editor;
  const trail = page.getByRole('navigation', { name: 'Path to this tree' });
  await files.openScript(
    'tree("Root")\n  sequence\n    tree("Pause")\n    tree("Pause")\n\ntree("Pause")\n  Wait(1)\n',
  );
  await run.click('Step tick', 'Step tick');

  for (const [position, status] of (['succeeded', 'running'] as const).entries()) {
    await canvas.title('Pause').nth(position).dblclick();
    await expect(trail).toHaveText('RootPause');
    await run.expectStatuses({ Wait: status });
    await editor.button('Root', trail).click();
    await editor.press('e');
  }
  await expect(canvas.node('Wait').first()).toHaveAttribute('data-status', 'succeeded');
  await expect(canvas.node('Wait').last()).toHaveAttribute('data-status', 'running');

  // Opened from the list, a tree with several uses says which one it shows.
  await canvas.title('Pause').last().click();
  await editor.enter('Label', 'Second');
  await page
    .getByRole('button', { name: /^Pause/ })
    .filter({ has: page.locator('.list-title') })
    .first()
    .click();
  await expect(trail).toHaveText('Root (Second)Pause');
});

test('a task is declared, used and renamed, and the uses of tasks and keys are listed', async ({
  editor,
}) => {
  const { canvas, files, inspector, mouse, page } = editor;
  const uses = inspector.locator('.list-row');
  await files.openProject({
    blackboard: [{ key: 'ammo', value: 3 }],
    trees: [
      { name: 'Root', root: { type: 'sequence', children: [{ type: 'set', args: ['ammo', '5'] }] } },
      { name: 'Armed', root: { type: 'check', args: ['ammo > 0'] } },
    ],
  });
  await editor.openPanel('Tasks');
  await editor.enter('Find or declare a task', 'Near');
  await editor.field('Kind').selectOption('Condition');
  await editor.field('Description').fill('The target is in reach.');
  await editor.button('Add parameter', inspector).click();
  await editor.enter('Name of parameter 1', 'range');
  await editor.field('Type of default for range').selectOption('float');
  await editor.enter('default for range', '2.5');

  await editor.openPanel('Palette');
  await mouse.drag(paletteEntry('Near'), node('Sequence'));
  await expect(canvas.node('Near')).toContainText('2.5');
  await editor.press('ControlOrMeta+D');
  await (await editor.openPanel('Tasks')).getByRole('button', { name: 'Near 2 uses' }).click();
  await editor.enter('Name of the task', 'InReach');
  await expect(uses).toHaveText([/InReach/, /InReach/]);
  await expect(canvas.node('InReach')).toHaveCount(2);
  expect(await files.exportProject()).toMatchObject({
    tasks: [
      {
        name: 'InReach',
        kind: 'condition',
        description: 'The target is in reach.',
        parameters: [{ name: 'range' }],
      },
    ],
  });

  await editor.button('ammo', page).click();
  await expect(uses).toHaveText([/ammo >.*Armed/, /ammo =.*Root/]);
  await uses.first().click();
  await expect(canvas.treeName).toHaveText('Armed');
  await expect(canvas.selected).toHaveText('ammo > 0');
});

test('a folded node shows what runs, a breakpoint and a problem, which one click fixes', async ({
  editor,
}) => {
  const { canvas, files, mouse, run } = editor;
  const folded = canvas.nodeWithTrimmings('Sequence');
  const sign = (name: string) => folded.getByRole('img', { name: `has a ${name} inside` });
  await files.openScript('tree("Root")\n  sequence\n    Walk\n    Fail\n');
  await mouse.drag(newTask('Never'), node('Sequence'));
  await run.setStub('Walk', 'Running');
  await run.margin('Fail').click();
  await canvas.select('Sequence');
  await editor.press('e', '.');
  await expect(canvas.nodes).toHaveCount(1);
  await expect(folded.locator('.chip-running')).toHaveText('Walk');
  await expect(sign('breakpoint')).toBeVisible();
  await expect(sign('problem')).toBeVisible();

  const problems = await editor.openPanel('Problems');
  await problems.getByRole('button', { name: /^warning/ }).click();
  await expect(canvas.selected).toHaveText('Never');
  await problems.getByRole('button', { name: /^Delete/ }).click();
  await expect(problems).toContainText('No problems');
  expect(await files.shape()).toBe('sequence(Walk fail)');
});

test('the outline, the search and the minimap lead to nodes and notes', async ({ editor }) => {
  const { canvas, files, page } = editor;
  const note = canvas.element.locator('.note');
  await files.openScript(GUARD);
  await editor.press('Shift+N');
  await page.keyboard.type('Tune this');
  await editor.press('Escape', 'ControlOrMeta+F');
  await editor.answer('fire');
  await expect(canvas.treeName).toHaveText('Combat');
  await expect(canvas.selected).toHaveText('Fire');
  await expect(note).toHaveCount(0);
  await editor.press('ControlOrMeta+F');
  await editor.answer('tune');
  await expect(note).toHaveText('Tune this');
  await editor.press('Delete');
  await expect(note).toHaveCount(0);

  const rows = (await editor.openPanel('Outline')).getByRole('treeitem');
  await expect(rows).toHaveText([/Fallback/, /Sequence/, /Spot/, /Combat/, /Rest/]);
  await rows.nth(3).click();
  await editor.press('ArrowDown');
  await expect(canvas.selected).toHaveText('Rest');

  const minimap = page.getByRole('img', { name: 'Minimap' });
  await canvas.title('Rest').hover();
  await page.mouse.wheel(0, 2000);
  await expect(canvas.node('Rest')).not.toBeInViewport();
  const { x, y, width, height } = await boxOf(minimap);
  await page.mouse.click(x + width / 2, y + height / 2);
  await expect(canvas.node('Rest')).toBeInViewport();
  await editor.press('1');
  await expect(minimap).toBeHidden();
});
