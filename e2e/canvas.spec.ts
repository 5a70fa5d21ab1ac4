import {
  emptyCanvas,
  gap,
  inletOf,
  middleOf,
  newTask,
  node,
  offsetFrom,
  outletOf,
  paletteEntry,
  wire,
} from './drivers/places.ts';
import { expect, test } from './drivers/test.ts';

const SOLDIER = `tree("Root")
  fallback
    sequence
      Aim
      Fire
    not Hide
    Rest
`;
const SOLDIER_SHAPE = 'fallback(sequence(Aim Fire) not(Hide) Rest)';

test.beforeEach(({ editor }) => editor.files.openScript(SOLDIER));

test('a palette drop shows its target first: a node, a gap, a wire or empty canvas', async ({ editor }) => {
  const { canvas, files, mouse, run } = editor;

  await mouse.hold(newTask('Reload'), node('Sequence'));
  await mouse.expectTarget('node', node('Sequence'), 'Add to Sequence');
  await mouse.release();
  expect(await files.shape()).toBe('fallback(sequence(Aim Fire Reload) not(Hide) Rest)');

  await mouse.hold(paletteEntry('Succeed'), gap('after', 'Aim'));
  await mouse.expectTarget('gap', gap('after', 'Aim'), 'Place after Aim');
  await mouse.release();
  expect(await files.shape()).toBe('fallback(sequence(Aim succeed Fire Reload) not(Hide) Rest)');
  await canvas.expectOrder('Aim', 'Succeed', 'Fire', 'Reload');

  await mouse.hold(paletteEntry('Mute'), wire('Fallback', 'Sequence'));
  await mouse.expectTarget('wire', wire('Fallback', 'Sequence'), 'Insert as the parent of Sequence');
  await mouse.release();
  expect(await files.shape()).toBe('fallback(mute(sequence(Aim succeed Fire Reload)) not(Hide) Rest)');

  await mouse.hold(newTask('Spare'), emptyCanvas(0.2));
  await mouse.expectTarget('gap', emptyCanvas(0.2), 'Leave here as a loose branch');
  await mouse.release();
  expect(await files.shape()).toBe(
    'fallback(mute(sequence(Aim succeed Fire Reload)) not(Hide) Rest) + Spare',
  );
  await expect(canvas.nodeWithTrimmings('Spare')).toContainText('not run');
  await run.click('Step tick');
  await run.expectStatuses({ Fallback: 'succeeded', Reload: 'succeeded', Spare: 'idle' });
});

test('the palette is grouped, and finds nodes by their other names', async ({ editor }) => {
  const palette = editor.panel('Palette');
  const groupOf = (title: string) =>
    palette.getByRole('group').filter({ has: editor.button(title, editor.page) });
  await expect(editor.button('Fallback', groupOf('Sequence'))).toBeVisible();
  await expect(editor.button('Fallback', groupOf('Not'))).toHaveCount(0);

  const titles = { Selector: 'Fallback', Inverter: 'Not', Succeeder: 'Mute', Repeater: 'Repeat' };
  for (const [query, title] of Object.entries(titles)) {
    await editor.field('Search nodes').fill(query);
    await expect(palette.getByRole('button').first()).toHaveAccessibleName(title);
    await expect(editor.button('Sequence', palette)).toHaveCount(0);
  }
});

test('dragging a branch reorders it, gives it a new parent or moves it, until Tidy', async ({ editor }) => {
  const { canvas, files, mouse } = editor;

  await mouse.hold(node('Fire'), gap('before', 'Aim'));
  await mouse.expectTarget('gap', gap('before', 'Aim'), 'Place before Aim');
  await mouse.release();
  expect(await files.shape()).toBe('fallback(sequence(Fire Aim) not(Hide) Rest)');
  await canvas.expectOrder('Fire', 'Aim');

  await mouse.hold(node('Not'), node('Sequence'));
  await mouse.expectTarget('node', node('Sequence'), 'Add to Sequence');
  await mouse.release();
  expect(await files.shape()).toBe('fallback(sequence(Fire Aim not(Hide)) Rest)');

  // The picture's order is the order of execution, so passing a sibling reorders even far from any gap.
  await mouse.drag(node('Sequence'), emptyCanvas());
  expect(await files.shape()).toBe('fallback(Rest sequence(Fire Aim not(Hide)))');
  await canvas.expectOrder('Rest', 'Sequence');

  const positions = () => Promise.all(['Rest', 'Not', 'Hide'].map((title) => canvas.positionOf(title)));
  const [tidy, tidyFile] = [await positions(), await files.exportProject()];
  const zoom = await canvas.zoom();
  await mouse.drag(node('Not'), offsetFrom(node('Not'), { x: 30 * zoom, y: 60 * zoom }));
  const [rest, ...branch] = await positions();
  expect(rest).toEqual(tidy[0]);
  expect(branch).toEqual(tidy.slice(1).map(({ x, y }) => ({ x: x + 30, y: y + 60 })));
  expect((await files.exportProject()).trees).toEqual(tidyFile.trees);

  await editor.button('Tidy', canvas.element).click();
  await expect.poll(positions).toEqual(tidy);
  expect(await files.exportProject()).toEqual(tidyFile);
});

test('Escape, or a release off the canvas, abandons a drag', async ({ editor }) => {
  const { canvas, files, mouse } = editor;
  const [file, position] = [await files.exportText(), await canvas.positionOf('Rest')];

  for (const from of [paletteEntry('Succeed'), node('Rest'), inletOf('Rest')]) {
    await mouse.hold(from, node('Sequence'));
    await expect(mouse.hint).toBeVisible();
    await editor.press('Escape');
    await expect(mouse.hint).toBeHidden();
    await mouse.release();
    await mouse.drag(
      from,
      middleOf(({ inspector }) => inspector),
    );
  }

  expect(await files.exportText()).toBe(file);
  expect(await canvas.positionOf('Rest')).toEqual(position);
  await expect(editor.button('Undo')).toBeDisabled();
  await expect(editor.alerts).toHaveCount(0);
});

test('handles wire nodes, and refuse a cycle, a second parent and too many children', async ({ editor }) => {
  const { files, mouse } = editor;
  await mouse.drag(paletteEntry('Mute'), emptyCanvas(0.3));
  await mouse.drag(newTask('Shout'), emptyCanvas(0.6));
  const loose = await files.exportText();

  await mouse.expectRefused(outletOf('Sequence'), inletOf('Fallback'), 'would make a cycle');
  await mouse.expectRefused(outletOf('Mute'), inletOf('Aim'), 'Aim already has a parent, Sequence');
  await mouse.expectRefused(inletOf('Shout'), node('Not'), 'Too many children: Not');
  await mouse.expectRefused(paletteEntry('Succeed'), node('Not'), 'Too many children: Not');
  expect(await files.exportText()).toBe(loose);

  await mouse.hold(outletOf('Mute'), inletOf('Shout'));
  await mouse.expectTarget('node', node('Shout'), 'Connect Shout to Mute');
  await mouse.release();
  expect(await files.shape()).toBe(`${SOLDIER_SHAPE} + mute(Shout)`);

  await mouse.drag(inletOf('Mute'), outletOf('Sequence'));
  expect(await files.shape()).toBe('fallback(sequence(Aim Fire mute(Shout)) not(Hide) Rest)');
});

test('each gesture is one undo step, and one redo step', async ({ editor }) => {
  const { canvas, files, mouse } = editor;
  const gestures = [
    () => mouse.drag(paletteEntry('Mute'), wire('Fallback', 'Rest')),
    () => mouse.drag(newTask('Shout'), emptyCanvas()),
    () => mouse.drag(outletOf('Sequence'), inletOf('Shout')),
    () => mouse.drag(node('Fire'), gap('before', 'Aim')),
    () => mouse.drag(node('Rest'), offsetFrom(node('Rest'), { x: 40, y: 40 })),
    () => editor.button('Tidy', canvas.element).click(),
    async () => {
      await canvas.select('Aim');
      await editor.field('Label').pressSequentially('Take aim');
    },
    async () => {
      await canvas.select('Not');
      await editor.press('Delete');
    },
  ];
  const history = [await files.exportText()];
  for (const gesture of gestures) {
    await gesture();
    history.push(await files.exportText());
    expect(history.at(-1)).not.toBe(history.at(-2));
  }
  expect(await files.shape()).toBe('fallback(sequence(Fire Aim Shout) mute(Rest))');

  for (const file of history.toReversed().slice(1)) {
    await editor.undo();
    expect(await files.exportText()).toBe(file);
  }
  await expect(editor.button('Undo')).toBeDisabled();
  for (const file of history.slice(1)) {
    await editor.redo();
    expect(await files.exportText()).toBe(file);
  }
  await expect(editor.button('Redo')).toBeDisabled();
});

test('an abandoned drag keeps the selection, and a click on empty canvas clears it', async ({ editor }) => {
  const { canvas, mouse, page } = editor;
  await mouse.hold(node('Rest'), offsetFrom(node('Rest'), { x: 0, y: 90 }));
  await editor.press('Escape');
  await mouse.release();
  await expect(canvas.selected).toHaveText('Rest');
  await page.mouse.down();
  await page.mouse.up();
  await expect(canvas.selected).toHaveCount(0);
});
