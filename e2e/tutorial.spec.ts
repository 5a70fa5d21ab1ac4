// Walks docs/tutorial.md. With RETAKE_PICTURES=1 it also writes the manual's pictures to docs/images.
import { execFileSync } from 'node:child_process';
import { mkdir, symlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Locator } from '@playwright/test';
import { manualPage, promisedOutput, samplesOf } from '../src/testing/manual.ts';
import { boxOf } from './drivers/canvas.ts';
import type { Editor } from './drivers/editor.ts';
import { fileOnDisk } from './drivers/files.ts';
import { emptyCanvas, paletteEntry } from './drivers/places.ts';
import { expect, test } from './drivers/test.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const tutorial = manualPage('tutorial');

/** The smallest part of the window that holds all these elements, with a margin. */
async function areaAround(parts: Locator[], margin = 0) {
  const boxes = await Promise.all(parts.map(boxOf));
  const x = Math.min(...boxes.map((box) => box.x)) - margin;
  const y = Math.min(...boxes.map((box) => box.y)) - margin;
  const right = Math.max(...boxes.map((box) => box.x + box.width)) + margin;
  const bottom = Math.max(...boxes.map((box) => box.y + box.height)) + margin;
  return { x, y, width: right - x, height: bottom - y };
}

/** Without parts, it is of the whole window. */
async function takePicture({ page }: Editor, name: string, parts?: Locator[], margin?: number) {
  if (!process.env.RETAKE_PICTURES) return;
  await page.mouse.move(0, 0);
  // Lets the view glide to rest, and tooltips close.
  await page.waitForTimeout(600);
  const clip = parts && (await areaAround(parts, margin));
  await page.screenshot({ path: join(ROOT, `docs/images/${name}.png`), clip });
}

/** Runs the code in a folder that has the built package installed, and gives the lines that it prints. */
async function runGame(code: string) {
  const game = await fileOnDisk('game.mjs', code);
  const cwd = dirname(game);
  await mkdir(join(cwd, 'node_modules'));
  await symlink(ROOT, join(cwd, 'node_modules/tickwood'), 'junction');
  return execFileSync(process.execPath, [game], { cwd, encoding: 'utf8' }).trim().split('\n');
}

test('the tutorial leads from an empty project to a running game', async ({ editor }) => {
  const { canvas, files, mouse, page, run } = editor;
  const tree = [
    canvas.treeName,
    ...['health < 30', 'Flee', 'SeesPlayer', 'Patrol'].map((title) => canvas.node(title)),
  ];

  await test.step('Build the tree', async () => {
    await files.newProject();
    await editor.enter('Project name', 'Sentry');
    await mouse.drag(paletteEntry('Reactive fallback'), emptyCanvas());
    await editor.press('Tab');
    for (const [, text, key] of tutorial.matchAll(/\| `(.+)` +\| (\S+) +\|/g)) {
      await expect(page.locator('.chooser-input')).toBeFocused();
      await page.keyboard.insertText(text!);
      await editor.press(key!);
    }
    await editor.enter('New key', 'health = 100');
    await expect(editor.field('Start of health')).toHaveValue('100');
    await expect(canvas.nodes).toHaveCount(8);
    await takePicture(editor, 'tutorial-tree', tree, 18);
  });

  const attacking = await test.step('Run it', async () => {
    for (const task of ['Flee', 'Attack', 'Patrol']) await run.setStub(task, 'Running');
    await run.setStub('SeesPlayer', 'Failure');
    await expect(page.getByRole('tab', { name: 'Problems', exact: true })).toBeVisible();
    await run.playPast(30);
    await run.expectStatuses({ 'health < 30': 'failed', SeesPlayer: 'failed', Patrol: 'running' });
    await run.setStub('SeesPlayer', 'Success');
    await run.expectStatuses({ SeesPlayer: 'succeeded', Attack: 'running', Patrol: 'halted' });
    await takePicture(editor, 'tutorial-run', tree, 18);
    const tick = (await run.tick()) + 10;
    await expect.poll(() => run.tick()).toBeGreaterThan(tick);
    return tick;
  });

  await test.step('Stop at a breakpoint', async () => {
    await run.margin('Flee').click();
    await editor.enter('Value of health', '20');
    await run.expectBreakAt('Flee');
    await takePicture(editor, 'tutorial-breakpoint', tree, 18);
  });

  await test.step('Rewind, and ask why', async () => {
    const explanation = page.getByRole('region', { name: 'Explanation' });
    const timeline = await editor.openPanel('Timeline');
    await editor.field('Time').fill(String(attacking));
    await run.expectStatuses({ Attack: 'running', Flee: 'idle' });
    await canvas.select('Flee');
    await expect(explanation).toHaveText(/"(Not reached: .+)"/.exec(tutorial)![1]!);
    await takePicture(editor, 'tutorial-rewind', [explanation, timeline]);
  });

  await test.step('Run it in a game', async () => {
    const { name, text } = await files.download(() => editor.button('Export JSON').click());
    await fileOnDisk(name, text);
    const code = samplesOf('tutorial', 'js');
    expect(await runGame(code)).toEqual(promisedOutput(code));
  });

  await test.step('Let it find the bugs', async () => {
    await editor.explorer.reach('Flee');
    await expect(editor.explorer.route).toContainText(/"(To reach .+)"/.exec(tutorial)![1]!);
    await files.openExample('Guard');
    await editor.explorer.breakGuardsRule();
    await takePicture(editor, 'tutorial-rule', [editor.explorer.route, editor.panel('Explore')]);
  });
});

test("the README's picture: Guard is paused at a breakpoint in mid-chase", async ({ editor }) => {
  const { canvas, run, world } = editor;
  const timeline = await editor.openPanel('Timeline');
  await run.margin('Attack').click();
  await run.playPast(0);
  await world.click({ x: 300, y: 220 });
  await run.expectBreakAt('Attack');
  await editor.field('Time').fill(String((await run.tick()) - 40));
  await run.margin('Attack').click();
  await run.margin('MoveToTarget').click();
  await run.click('Step tick');
  await run.expectBreakAt('MoveToTarget');
  await editor.button('Show the whole run', timeline).click();
  await canvas.select('Patrol');
  await run.expectStatuses({ 'health < 30': 'failed', HasTarget: 'succeeded', Patrol: 'halted' });
  await takePicture(editor, 'editor');
});
