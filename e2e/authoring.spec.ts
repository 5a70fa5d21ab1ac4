import { boxOf } from './drivers/canvas.ts';
import { Editor } from './drivers/editor.ts';
import { InputMethod } from './drivers/input-method.ts';
import { emptyCanvas, inletOf, node, offsetFrom, outletOf } from './drivers/places.ts';
import { expect, test } from './drivers/test.ts';

const SOLDIER = `tree("Root")
  fallback
    sequence
      Aim
      Fire
      Reload
    Rest
`;

test('fight or patrol is built in at most 12 gestures, then run and debugged, with no mouse', async ({
  editor,
}) => {
  const { canvas, files, page, run } = editor;
  await editor.press('ControlOrMeta+K');
  await editor.answer('new project');
  await expect(canvas.nodes).toHaveCount(0);

  const gestures = 'Tab rf Tab seq Tab HasTarget Tab Attack Shift+Tab Patrol Enter'.split(' ');
  expect(gestures.length).toBeLessThanOrEqual(12);
  for (const gesture of gestures)
    await (/Tab|Enter/.test(gesture) ? editor.press(gesture) : page.keyboard.type(gesture));
  await expect(canvas.selected).toHaveText('Patrol');

  await editor.press('r', 'ArrowUp', 'ArrowRight', 'f', 'ArrowDown', 'r', 'F9', '.');
  await run.expectStatuses({ HasTarget: 'failed', Attack: 'idle', Patrol: 'running' });
  await editor.press('ArrowUp', 's', 'Space');
  await run.expectBreakAt('Attack');
  await run.expectTick(2);
  await editor.press(',');
  await expect(run.current).toHaveText('HasTarget');
  await editor.press('n', '.');
  await run.expectStatuses({ HasTarget: 'succeeded', Attack: 'running', Patrol: 'halted' });
  await editor.press('Shift+R');
  await run.expectTick(0);
  expect(await files.shape()).toBe('reactiveFallback(sequence(HasTarget Attack) Patrol)');
});

test('keys walk, reorder, add, wrap, change, unwrap, disable and rename', async ({ editor }) => {
  const { canvas, files, run } = editor;
  await files.openScript(SOLDIER);
  await canvas.select('Fallback');
  const walk = [
    ['Right', 'Sequence'],
    ['Down', 'Rest'],
    ['Up', 'Sequence'],
    ['Right', 'Aim'],
    ['Left', 'Sequence'],
  ] as const;
  for (const [arrow, title] of walk) {
    await editor.press(`Arrow${arrow}`);
    await expect(canvas.selected).toHaveText(title);
  }

  await editor.press('ArrowRight', 'Alt+ArrowDown');
  await canvas.expectOrder('Fire', 'Aim', 'Reload');
  await editor.press('Alt+ArrowLeft');
  expect(await files.shape()).toBe('fallback(sequence(Fire Reload) Aim Rest)');

  await canvas.select('Aim');
  await editor.press('Alt+ArrowRight', 'Enter');
  await editor.answer('Shout');
  await editor.press('Shift+ArrowUp', 'w');
  await editor.answer('parallel');
  await editor.press('t');
  await editor.answer('race');
  expect(await files.shape()).toBe('fallback(sequence(Fire Reload race(Aim Shout)) Rest)');

  await canvas.select('Race');
  await editor.press('u', 'd', '.');
  await expect(canvas.nodeWithTrimmings('Aim')).toContainText('disabled');
  await run.expectStatuses({ Sequence: 'succeeded', Reload: 'succeeded', Aim: 'idle', Shout: 'idle' });
  await editor.press('d', '.');
  await run.expectStatuses({ Aim: 'succeeded', Shout: 'succeeded' });

  await editor.press('F2', 'x', 'Escape');
  await expect(canvas.selected).toHaveText(['Aim', 'Shout']);
  await canvas.title('Rest').dblclick();
  await editor.answer('Sleep');
  expect(await files.shape()).toBe('fallback(sequence(Fire Reload Aim Shout) Sleep)');
});

test('the mouse drops a wire to search, selects many, pans and zooms', async ({ editor }) => {
  const { canvas, files, mouse, page } = editor;
  await files.openScript(SOLDIER);
  await mouse.drag(outletOf('Fallback'), emptyCanvas());
  await editor.answer('Flee');
  await mouse.drag(inletOf('Rest'), emptyCanvas(0.2));
  await editor.answer('inverter');
  expect(await files.shape()).toBe('fallback(sequence(Aim Fire Reload) not(Rest) Flee)');

  await canvas.select('Aim');
  for (const title of ['Fire', 'Flee', 'Aim']) await canvas.title(title).click({ modifiers: ['Shift'] });
  await expect(canvas.selected).toHaveText(['Fire', 'Flee']);
  await page.keyboard.down('Shift');
  await mouse.drag(offsetFrom(node('Aim'), { x: 0, y: -50 }), offsetFrom(node('Fire'), { x: 20, y: 0 }));
  await page.keyboard.up('Shift');
  await expect(canvas.selected).toHaveText(['Aim', 'Fire']);
  await editor.chooseFromMenu(canvas.title('Fire'), 'Delete');
  await expect(canvas.nodes).toHaveCount(6);
  expect(await files.shape()).toBe('fallback(sequence(Reload) not(Rest) Flee)');

  const [before, zoom] = [await boxOf(canvas.treeName), await canvas.zoom()];
  await canvas.title('Sequence').hover();
  await page.mouse.wheel(-30, 40);
  await expect.poll(async () => (await boxOf(canvas.treeName)).y).toBeCloseTo(before.y - 40, 0);
  expect((await boxOf(canvas.treeName)).x).toBeCloseTo(before.x + 30, 0);
  expect(await canvas.zoom()).toBeCloseTo(zoom);
  // A pinch reaches the page as a wheel with Ctrl.
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -100);
  await page.keyboard.up('Control');
  await expect.poll(() => canvas.zoom()).toBeGreaterThan(zoom * 1.05);
});

test('cut, copy, paste and duplicate, and a copy takes its subtree to another tab', async ({
  editor,
  context,
}) => {
  const { canvas, files } = editor;
  await files.openScript(
    'tree("Root")\n  fallback\n    sequence\n      Aim\n      tree("Combat")\n    Rest\n\ntree("Combat")\n  Fire\n',
  );
  await canvas.select('Aim');
  await editor.press('ControlOrMeta+X');
  await canvas.select('Fallback');
  await editor.press('ControlOrMeta+V', 'ControlOrMeta+D');
  expect(await files.shape()).toBe('fallback(sequence(Combat) Rest Aim Aim)');
  await canvas.select('Sequence');
  await editor.press('ControlOrMeta+C');

  const other = new Editor(await context.newPage());
  await other.visit('./');
  await other.files.newProject();
  await other.press('ControlOrMeta+V');
  expect((await other.files.exportProject()).trees).toMatchObject([
    { name: 'Root', root: { type: 'sequence', children: [{ name: 'Combat' }] } },
    { name: 'Combat', root: { name: 'Fire' } },
  ]);
});

test('a command is the same in the menu, the palette and the sheet, and Cmd stands for Ctrl', async ({
  editor,
}) => {
  const { canvas, files, page } = editor;
  await files.openScript(SOLDIER);
  await editor.chooseFromMenu(canvas.title('Rest'), 'Wrap in…');
  await editor.answer('mute');
  await editor.press('Meta+K');
  await editor.answer('unwrap');
  await editor.press('Meta+D', 'Meta+D', 'Meta+Z', 'Meta+Z', 'Meta+Shift+Z');
  const saved = await files.download(() => editor.press('Meta+S'));
  expect(saved.text.match(/Rest|mute/g)).toEqual(['Rest', 'Rest']);

  await editor.press('?');
  const row = editor.dialog('Keyboard shortcuts').getByRole('listitem').filter({ hasText: 'Unwrap' });
  await expect(row.locator('kbd')).toHaveText('U');
  await editor.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(canvas.element).toBeFocused();
});

test('composing Japanese fires no shortcut and commits nothing early', async ({ editor }) => {
  const { canvas, files, page, run } = editor;
  const inputMethod = await InputMethod.attach(page);
  const box = page.locator('.chooser-input, .rename-box');
  async function write(reading: string, text: string) {
    await expect(box).toBeFocused();
    await inputMethod.compose(reading);
    // F8 and F10 convert the script, and are the debugger's keys too.
    await inputMethod.press('d', ' ', 'ArrowDown', 'Tab', 'F8', 'F10', 'Backspace', 'Escape');
    await expect(box).toHaveValue(reading);
    await inputMethod.compose(text);
    await inputMethod.confirm(text);
    await expect(box).toBeFocused();
    await expect(box).toHaveValue(text);
  }
  await files.openScript(SOLDIER);
  await canvas.select('Rest');

  await editor.press('F2');
  await write('きゅうけい', '休憩');
  await expect(editor.button('Undo')).toBeDisabled();
  await editor.press('Enter', 'Enter');
  await write('じゅんかい', '巡回');
  await expect(canvas.nodes).toHaveCount(6);
  await editor.press('Enter', 'ControlOrMeta+K');
  // A word that finds a command, so that an early Enter would have something to run.
  await write('でぇて', 'delete');
  await editor.press('Escape');

  await run.expectTick(0);
  expect(await files.shape()).toBe('fallback(sequence(Aim Fire Reload) 休憩 巡回)');
});

test('near the right edge, the node search opens on the left of its node', async ({ editor }) => {
  await editor.canvas.select('Attack');
  await editor.press('Enter');
  const [search, card] = [
    await boxOf(editor.page.getByRole('dialog')),
    await boxOf(editor.canvas.node('Attack')),
  ];
  expect(search.x + search.width).toBeLessThan(card.x);
});
