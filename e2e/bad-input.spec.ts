import {
  AWKWARD_NAMES,
  CUT_SHORT,
  DOUBLING,
  NESTED,
  UNREADABLE,
} from '../src/bad-input/testing/bad-files.ts';
import { fileOnDisk } from './drivers/files.ts';
import { expect, test } from './drivers/test.ts';

test('a file past a limit is refused, and the open project stays', async ({ editor }) => {
  const { files } = editor;
  await files.openScript('tree("Root")\n  Aim\n');
  const before = await files.exportText();
  for (const { name, content, says } of [...NESTED, ...UNREADABLE]) {
    await files.drop(await fileOnDisk(name, content));
    await editor.dismissAlert(name, says);
  }
  expect(await files.exportText()).toBe(before);
});

for (const { name, content, says } of CUT_SHORT) {
  test(`${name} is shown with its mistake`, async ({ editor }) => {
    await editor.files.drop(await fileOnDisk(name, content));
    await expect(editor.page.getByText(says).first()).toBeVisible();
  });
}

for (const { name, content, says } of DOUBLING) {
  test(`${name} opens, and says why it cannot run`, async ({ editor }) => {
    await editor.files.drop(await fileOnDisk(name, content));
    await editor.files.expectOpen('twice');
    await editor.run.click('Play');
    await editor.dismissAlert('cannot run', says);
    expect((await editor.files.exportProject()).trees).toHaveLength(41);
  });
}

test('awkward names stay text in every panel, and after a reload', async ({ editor }) => {
  const { canvas, files, page, run } = editor;
  const children = AWKWARD_NAMES.map((name) => ({ type: 'tree', name }));
  const trees = AWKWARD_NAMES.map((name) => ({
    name,
    root: {
      type: 'sequence',
      label: name,
      children: [
        { type: 'task', name },
        { type: 'set', args: [name, JSON.stringify(name)] },
      ],
    },
  }));
  await files.openProject({ trees: [{ name: 'Root', root: { type: 'sequence', children } }, ...trees] });
  for (const name of AWKWARD_NAMES) {
    await editor.enter('New key', name);
    await editor.enter(`Start of ${name}`, '1');
  }
  await run.click('Step tick');
  for (const name of AWKWARD_NAMES) {
    await expect(canvas.node(name)).toHaveAttribute('data-status', 'succeeded');
    await expect(editor.treeRow(name)).toBeVisible();
    await expect(editor.field(`Value of ${name}`)).toHaveValue(JSON.stringify(name));
  }
  for (const title of ['Outline', 'Tasks', 'Timeline']) {
    const panel = await editor.openPanel(title);
    for (const name of AWKWARD_NAMES) await expect(panel).toContainText(name);
  }

  const before = await files.exportText();
  expect(JSON.parse(before).blackboard).toEqual(AWKWARD_NAMES.map((key) => ({ key, value: 1 })));
  await page.reload();
  await files.expectOpen('Project1');
  expect(await files.exportText()).toBe(before);
});
