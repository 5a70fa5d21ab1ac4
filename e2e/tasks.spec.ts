import { CENSUS_CODE, CENSUS_OF_NOTHING } from '../src/simulation/sandbox/testing/census.ts';
import { boxOf } from './drivers/canvas.ts';
import type { Editor } from './drivers/editor.ts';
import type { Status } from './drivers/run.ts';
import { expect, test } from './drivers/test.ts';

/** Opens a tree that calls one task, Think, on every tick, and selects it. */
async function openThink({ canvas, files }: Editor, code?: string) {
  await files.openProject({
    trees: [{ name: 'Root', root: { type: 'task', name: 'Think' } }],
    blackboard: [{ key: 'health', value: 20 }],
    behaviours: code === undefined ? [] : [{ task: 'Think', kind: 'code', code }],
  });
  await canvas.select('Think');
}

async function expectResults({ run }: Editor, ...results: Status[]) {
  await run.click('Reset');
  for (const [tick, Think] of results.entries()) {
    await run.click('Step tick');
    await run.expectTick(tick + 1);
    await run.expectStatuses({ Think });
  }
}

const codeBox = ({ page }: Editor) => page.getByRole('textbox', { name: 'Code of Think' });

test('each kind of stub gives its results, and is saved', async ({ editor }) => {
  const kind = editor.field('Kind of stub');
  await openThink(editor);
  await editor.button('Failure', editor.inspector).click();
  await expectResults(editor, 'failed');

  await kind.selectOption('A pattern');
  await editor.enter('Pattern', 'rfs');
  await expectResults(editor, 'running', 'failed', 'succeeded');

  await kind.selectOption('Runs for a time');
  await editor.enter('Seconds', '0.01');
  await editor.field('Then it').selectOption('fails');
  await expectResults(editor, 'running', 'failed');

  await kind.selectOption('A chance');
  await editor.enter('Chance of success in percent', '0');
  await expectResults(editor, 'failed');

  await kind.selectOption('An expression');
  await editor.enter('Succeeds if', 'health < 30');
  await expectResults(editor, 'succeeded');
  await editor.enter('Value of health', '50');
  await editor.run.click('Step tick');
  await editor.run.expectStatuses({ Think: 'failed' });
  expect((await editor.files.exportProject()).behaviours).toEqual([
    { task: 'Think', kind: 'expression', expression: 'health < 30' },
  ]);
});

test('code is written with completion, and only then is the sandbox fetched', async ({ editor }) => {
  const { inspector, page, run } = editor;
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  const sandboxFiles = () => fetched.filter((url) => /\.wasm|emscripten|interpreter/.test(url));
  await editor.visit('./');
  await run.click('Step tick');
  await openThink(editor);
  await expectResults(editor, 'succeeded');
  expect(sandboxFiles()).toEqual([]);

  await editor.button('Code', inspector).click();
  await editor.button('Edit the code in a larger window', inspector).click();
  await codeBox(editor).click();
  await editor.press('ControlOrMeta+A');
  await page.keyboard.type('function tick(task) { return task.');
  await expect(page.getByRole('listbox')).toContainText('blackboard');
  await editor.press('Escape');
  await expect(page.getByRole('listbox')).toHaveCount(0);
  await expect(codeBox(editor)).toBeFocused();
  await expect(page.locator('.cm-lintRange-error')).toBeVisible();
  await page.keyboard.type('isS');
  await page.getByRole('option', { name: 'isStarting' }).click();
  await page.keyboard.type(' && RUNNING;');
  await expect(codeBox(editor)).toHaveText('function tick(task) { return task.isStarting && RUNNING;}');
  await editor.press('Escape');
  await expect(editor.dialog('Code of Think')).toHaveCount(0);

  await expectResults(editor, 'running', 'failed');
  expect(sandboxFiles()).not.toEqual([]);
});

test('a click on a run control takes the keys away from the code', async ({ editor }) => {
  await openThink(editor, 'const tick = () => true;');
  await codeBox(editor).click();
  await editor.run.click('Step tick');
  await editor.run.expectTick(1);
  await editor.press('.');
  await editor.run.expectTick(2);
});

test('code that was set aside comes back, but not in another project', async ({ editor }) => {
  const choose = (way: string) => editor.button(way, editor.inspector).click();
  await openThink(editor, 'const tick = () => "mine";');
  await choose('Stub');
  await choose('Code');
  await expect(codeBox(editor)).toContainText('mine');
  await openThink(editor);
  await choose('Code');
  await expect(codeBox(editor)).toContainText('function tick');
});

for (const [fault, line, message] of [
  ['an exception', 'throw new Error("no ammo");', /no ammo.*\(line 2\)/],
  ['an endless loop', 'while (true) {}', /steps.*\(line 2\)/],
] as const) {
  test(`${fault} pauses at the node, with the message and the line`, async ({ editor }) => {
    const { canvas, page, run } = editor;
    await openThink(editor, `function tick() {\n  ${line}\n}`);
    await run.click('Play');
    await expect(run.state).toHaveText('at an error');
    await expect(run.current).toHaveText('Think');
    await expect(editor.panel('Log')).toContainText(message);
    await expect(page.locator('.cm-lintRange-error')).toHaveText(line);
    const way = await boxOf(canvas.element.getByRole('img', { name: 'code', exact: true }));
    const error = await boxOf(canvas.element.getByText('error: see the log'));
    expect(way.y, 'one tag does not cover the other').toBeGreaterThan(error.y + error.height);

    await codeBox(editor).fill('const tick = () => true;');
    await expectResults(editor, 'succeeded');
  });
}

test('task code finds no network, storage or DOM', async ({ editor }) => {
  await openThink(editor, CENSUS_CODE);
  await expectResults(editor, 'succeeded', 'succeeded');
  const log = await editor.openPanel('Log');
  await expect(log).toContainText(CENSUS_OF_NOTHING);
  await expect(log).not.toContainText('imported');
});

test('the way back from the tour leads to an unedited example too, however far the tour went', async ({
  editor,
}) => {
  const { canvas, files, page, run } = editor;
  await canvas.select('Combat');
  await editor.press('F9');
  await editor.button('See it run', editor.inspector).click();
  await files.expectOpen('Node tour');
  await canvas.nodes.first().click();
  await editor.button('See it run', editor.inspector).click();
  await editor.button('Go back', page.locator('.notices')).click();
  await files.expectOpen('Guard');
  await expect(run.margin('Combat')).toHaveAttribute('aria-pressed', 'true');
});

test('a node’s help opens its tree in the node tour, and the way back keeps undo and the run', async ({
  editor,
}) => {
  await editor.canvas.select('Priorities');
  await editor.enter('Label', 'Choices');
  await editor.run.click('Step tick', 'Step tick');
  await editor.canvas.select('Choices');
  await editor.button('See it run', editor.inspector).click();
  await editor.files.expectOpen('Node tour');
  await expect(editor.canvas.treeName).toHaveText('Reactive fallback');
  await editor.run.click('Step tick');
  await editor.run.expectStatuses({ Stroll: 'running' });

  await editor.button('Go back', editor.page.locator('.notices')).click();
  await editor.files.expectOpen('Guard');
  await editor.run.click('Step tick');
  await editor.run.expectTick(3);
  await editor.undo();
  await expect(editor.canvas.node('Priorities')).toBeVisible();
});
