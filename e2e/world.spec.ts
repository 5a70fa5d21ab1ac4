import { audit } from './drivers/audit.ts';
import { boxOf } from './drivers/canvas.ts';
import { expect, test } from './drivers/test.ts';

/** A pixel is about two of the world's units. */
const near = (x: number, y: number) => ({ x: expect.closeTo(x, -1), y: expect.closeTo(y, -1) });

test('Guard: the player comes near, Patrol is halted and the chase begins', async ({ editor }) => {
  const { run, world } = editor;
  await run.playByHand();
  await run.advance(0.5);
  await run.expectStatuses({ HasTarget: 'failed', Patrol: 'running' });
  expect((await world.placeOf('Guard')).y).toBe(100);

  await world.click({ x: 300, y: 250 });
  await run.advance(1.6);
  await run.expectStatuses({ HasTarget: 'succeeded', MoveToTarget: 'running', Patrol: 'halted' });
  await expect(editor.field('Value of target')).toHaveValue('"Player"');
  expect((await world.placeOf('Guard')).y).toBeGreaterThan(100);

  await run.advance(2);
  await run.expectStatuses({ Attack: 'running' });
  const guard = await boxOf(world.element.getByText('Guard'));
  const player = await boxOf(world.element.getByText('Player'));
  expect(Math.abs(guard.y - player.y), 'the names keep apart').toBeGreaterThan(10);
});

test('Tag: catching the square swaps the roles', async ({ editor }) => {
  const { files, page, run, world } = editor;
  await files.openExample('Tag');
  await run.playByHand();
  await run.advance(0.2);
  await expect(world.character('Player')).toHaveAttribute('data-colour', 'red');
  await expect(world.speech).toHaveText('Catch me!');

  await world.pointAt({ x: 250, y: 200 });
  await page.mouse.down();
  const isIt = async () => (await world.character('Computer').getAttribute('data-colour')) === 'red';
  for (let turn = 0; turn < 40 && !(await isIt()); turn++) {
    await world.pointAt(await world.placeOf('Computer'));
    await run.advance(0.4);
  }
  await run.advance(0.1);
  await expect(world.character('Computer')).toHaveAttribute('data-colour', 'red');
  await expect(world.character('Player')).toHaveAttribute('data-colour', 'blue');
  await expect(world.speech).toHaveText('My turn!');
});

test('the world follows the cursor, and a click on a character debugs its tree', async ({ editor }) => {
  const { canvas, run, world } = editor;
  await run.click('Step tick', 'Step tick', 'Step tick');
  const earlier = await world.placeOf('Guard');
  await run.click('Step tick');
  await expect.poll(() => world.placeOf('Guard')).not.toEqual(earlier);
  while ((await run.tick()) > 3) await run.click('Step back');
  await expect.poll(() => world.placeOf('Guard')).toEqual(earlier);
  await run.click('Reset');
  await expect.poll(() => world.placeOf('Guard')).toEqual({ x: 100, y: 100 });

  await run.click('Step tick');
  await world.character('Player').click();
  await expect(canvas.treeName).toHaveText('Player');
  await expect(editor.panel('Blackboard')).toContainText('Value now for Player');
  await world.character('Guard').click();
  await run.expectStatuses({ Patrol: 'running' });
});

test('a world is built by placing things, and a ready-made task walks through it', async ({ editor }) => {
  const { files, page, run, world } = editor;
  await files.openScript('tree("Root")\n  Go\n');
  await editor.button('World').click();
  await editor.button('Add a world', page).click();

  await editor.button('Add waypoint', page).click();
  await editor.enter('Name in the world', 'Home');
  const at = {
    x: Number(await editor.field('X').inputValue()),
    y: Number(await editor.field('Y').inputValue()),
  };
  await world.drag(at, { x: 60, y: 300 });
  await world.drag({ x: 500, y: 320 }, { x: 550, y: 50 });
  await editor.button('Add wall', page).click();
  await editor.enter('X', '400');
  await editor.button('Add character', page).click();
  await expect(world.character('npc2')).toBeVisible();
  await editor.undo();
  expect((await files.exportProject()).world).toMatchObject({
    characters: [{ name: 'npc' }, { name: 'player', at: near(550, 50) }],
    waypoints: [{ name: 'A' }, { name: 'B' }, { name: 'Home', at: near(60, 300) }],
    walls: [{ at: { x: 400 } }],
  });

  await editor.canvas.select('Go');
  await editor.button('World', editor.inspector).click();
  await editor.inspector
    .getByLabel(/^Type of/)
    .first()
    .selectOption('text');
  await editor.enter('place', 'Home');
  await run.playByHand();
  await run.advance(3);
  await run.expectStatuses({ Go: 'succeeded' });
  expect((await world.placeOf('npc')).y).toBeGreaterThan(280);
});

test('keys pressed in the world reach input nodes and steer, and edit nothing', async ({ editor }) => {
  const { files, page, run, world } = editor;
  await files.openScript('tree("Root")\n  sequence\n    WaitKeyDown("D")\n    Running\n');
  await editor.button('World').click();
  await editor.button('Add a world', page).click();
  await editor.canvas.select('Running');
  await run.playByHand();
  await run.advance(0.2);
  await run.expectStatuses({ WaitKeyDown: 'running', Running: 'idle' });

  await page.keyboard.down('d');
  await run.advance(0.3);
  await page.keyboard.up('d');
  await run.expectStatuses({ WaitKeyDown: 'succeeded', Running: 'running' });
  expect((await world.placeOf('player')).x).toBeGreaterThan(520);
  await editor.press('Delete', 'Escape');
  await expect(editor.canvas.element).toBeFocused();
  await expect(editor.canvas.nodes).toHaveCount(3);
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing in the world, the gallery or task code: ${colorScheme}`, async ({ editor }) => {
    const { canvas, inspector, page, world } = editor;
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
    await world.character('Guard').click();
    await audit(page, 'the world, with a character');
    await canvas.select('Attack');
    await audit(page, 'a ready-made task', '[aria-label=Inspector]');
    await editor.button('Code', inspector).click();
    await editor.button('Edit the code in a larger window', inspector).click();
    await expect(page.getByRole('textbox', { name: 'Code of Attack' })).toBeVisible();
    await audit(page, 'task code', '[role=dialog]');
    await editor.press('Escape');
    await editor.button('Examples').click();
    await audit(page, 'the gallery', '[role=dialog]');
  });
}
