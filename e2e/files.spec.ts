import { fileOnDisk } from './drivers/files.ts';
import { newTask, node, paletteEntry } from './drivers/places.ts';
import { expect, test } from './drivers/test.ts';

const projectWith = (root: object, version = 1) =>
  JSON.stringify({ format: 'tickwood', version, trees: [{ name: 'Root', root }] }, null, 2);

const BAD_FILES = [
  {
    name: 'cut.tickwood.json',
    content: '{\n  "format": "tickwood",\n  "trees": [}',
    says: ['line 3', /JSON/],
  },
  { name: 'future.tickwood.json', content: projectWith({ type: 'fail' }, 99), says: [/version 99/, /newer/] },
  {
    name: 'typo.tickwood.json',
    content: projectWith({ type: 'not', childs: [] }),
    says: ['line 9', /childs/],
  },
  {
    name: 'alone.tickwood.json',
    content: JSON.stringify({ format: 'tickwood', version: 1, scripts: ['alone.BT.txt'], trees: [] }),
    says: ['companion of alone.BT.txt'],
  },
  { name: 'latin.BT.txt', content: Buffer.from('tree("Root")\n  Say("é")\n', 'latin1'), says: [/UTF-8/] },
];

test('a bad file is named with its cause, and the open project is untouched', async ({ editor }) => {
  const { files, mouse, run } = editor;
  await files.openScript('tree("Root")\n  sequence\n    Aim\n');
  await mouse.drag(newTask('Fire'), node('Sequence'));
  await run.click('Step tick');
  const before = await files.exportText();

  for (const { name, content, says } of BAD_FILES) {
    await files.drop(await fileOnDisk(name, content));
    await editor.dismissAlert(name, ...says);
  }
  const good = await fileOnDisk('good.BT.txt', 'tree("Other")\n  Rest\n');
  await files.choose(good, await fileOnDisk('broken.json', '{\n]'));
  await editor.dismissAlert('broken.json, line 2');

  expect(await files.exportText()).toBe(before);
  await run.expectTick(1);
  await editor.button('Undo').click();
  expect(await files.shape()).toBe('sequence(Aim)');
});

test('files dropped together make one project, which Export JSON downloads', async ({ editor }) => {
  const { files, run } = editor;
  await files.drop(
    await fileOnDisk('衛兵.BT.txt', '\uFEFFtree("Root")\r\n\ttree("Combat")\r\n'),
    await fileOnDisk('Combat.BT.txt', 'tree("Combat")\n  Fail\n'),
  );
  await files.expectOpen('衛兵');
  await run.click('Step tick');
  await run.expectStatuses({ Combat: 'failed' });

  const saved = await files.download(() => editor.button('Export JSON').click());
  expect(saved.name).toBe('衛兵.tickwood.json');
  expect(JSON.parse(saved.text)).toMatchObject({ trees: [{ name: 'Root' }, { name: 'Combat' }] });
});

test('an unfinished tree says why it cannot run, and can be saved, opened and finished', async ({
  editor,
}) => {
  const { canvas, files, mouse, run } = editor;
  await files.newProject();
  await run.click('Play');
  await editor.dismissAlert('cannot run yet', /Root.*empty/);

  await mouse.drag(paletteEntry('Not'), node('Root'));
  await run.click('Play');
  await editor.dismissAlert('cannot run yet', /Not .*child/);
  await run.expectTick(0);

  const unfinished = await files.exportText();
  await files.newProject();
  await files.drop(await fileOnDisk('unfinished.tickwood.json', unfinished));
  await editor
    .panel('Problems')
    .getByText(/Not .*child/)
    .click();
  await expect(canvas.node('Not')).toHaveAttribute('data-selected');

  await mouse.drag(newTask('IsSafe'), node('Not'));
  await expect(editor.panel('Problems')).toContainText('No problems');
  await run.click('Step tick');
  await run.expectStatuses({ IsSafe: 'succeeded', Not: 'failed' });
});

test('Ctrl+S saves what is still being typed', async ({ editor }) => {
  const { canvas, files } = editor;
  await files.openScript('tree("Root")\n  Aim\n');
  await canvas.select('Aim');
  await editor.field('Task name').fill('Look');
  const saved = await files.download(() => editor.press('ControlOrMeta+S'));
  expect(saved).toEqual({ name: 'Project1.BT.txt', text: 'tree("Root")\n  Look\n' });
});

test('the error about a file goes away once the mended file opens', async ({ editor }) => {
  const { files } = editor;
  await files.drop(await fileOnDisk('Mended.BT.txt', Buffer.from('tree("Root")\n  Say("é")\n', 'latin1')));
  await expect(editor.alerts).toContainText('Mended.BT.txt');
  await files.drop(await fileOnDisk('Mended.BT.txt', 'tree("Root")\n  Say(1)\n'));
  await files.expectOpen('Mended');
  await expect(editor.alerts).toHaveCount(0);
});
