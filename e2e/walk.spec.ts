// For a long run, which also watches memory: TICKWOOD_WALK=STEPS,SEED npm run test:slow -- walk.spec
import { Editor } from './drivers/editor.ts';
import { fileOnDisk } from './drivers/files.ts';
import { CASTLE, attachTo, castleGame } from './drivers/live.ts';
import { expect, test } from './drivers/test.ts';
import { Walk } from './drivers/walk.ts';

const LONG_RUN = process.env.TICKWOOD_WALK?.split(',').map(Number);
const [STEPS = 50, SEED = 1] = LONG_RUN ?? [];
const ROUND_STEPS = 25;
const ROUNDS = Math.ceil(STEPS / ROUND_STEPS);
const EXAMPLES = ['Guard', 'Robot', 'States', 'Shooter'];

test.describe.configure({ timeout: 60_000 * (ROUNDS + 1) });

async function walkOneRound(walk: Walk) {
  for (let step = 0; step < ROUND_STEPS; step++) {
    const { name, run } = walk.nextAction();
    await test.step(name, run);
  }
}

/** Says how many steps that took. */
async function undoAll(editor: Editor) {
  await editor.canvas.element.focus();
  let steps = 0;
  for (; await editor.button('Undo').isEnabled(); steps++) await editor.undo();
  return steps;
}

test('a random walk loses no edit to undo, redo or a reload', async ({ editor }) => {
  const { canvas, files, page } = editor;
  const walk = new Walk(editor, SEED);
  let edits = 0;
  for (let round = 0; round < ROUNDS; round++) {
    if (round > 0 && round % 2 === 0) await files.openExample(EXAMPLES[(round / 2) % EXAMPLES.length]!);
    const before = await files.exportText();
    await walkOneRound(walk);
    const after = await files.exportText();

    const steps = await undoAll(editor);
    expect(await files.exportText(), 'with everything undone').toEqual(before);
    for (let step = 0; step < steps; step++) await editor.redo();
    edits += steps;

    // At once, so that the last change has had no time to be saved.
    await page.reload();
    await expect(canvas.element).toBeVisible();
    expect(await files.exportText(), 'redone and reloaded').toEqual(after);
  }
  expect(edits, 'edits that were not refused').toBeGreaterThan(0);
});

test('a random walk beside a second tab and a live game loses no edit', async ({
  unopenedEditor: editor,
}) => {
  const { files, page } = editor;
  const path = await fileOnDisk('Castle.tickwood.json', JSON.stringify(CASTLE));
  await files.served([path], async () => {
    const game = await castleGame(new URL(page.url()).port);
    game.start();
    try {
      const other = new Editor(await page.context().newPage());
      await other.visit(page.url());
      const walk = new Walk(editor, SEED + 2);
      for (let round = 0; round < Math.ceil(ROUNDS / 2); round++) {
        await attachTo(editor, 'Guard 7');
        await walkOneRound(walk);
        await expect.poll(() => other.files.exportText()).toBe(await files.exportText());
        await other.enter('Project name', `Round ${round}`);
        await files.expectOpen(`Round ${round}`);
        await undoAll(editor);
        await files.expectOpen(`Round ${round}`);
        expect(await files.shape()).toBe('reactiveFallback(sequence(check Fight) Patrol Sleep)');
        await expect.poll(() => other.files.exportText()).toBe(await files.exportText());
      }
    } finally {
      await game.stop();
    }
  });
});

/** Brings the page back to one state, and measures what it then holds. */
async function measureAtRest(editor: Editor) {
  const { page, run } = editor;
  await run.click('Reset');
  await undoAll(editor);
  for (const pane of ['Script', 'World'])
    if ((await editor.button(pane).getAttribute('aria-pressed')) === 'true')
      await editor.button(pane).click();
  await editor.treeRow('Root').click();
  await editor.openPanel('Tasks');
  await editor.openPanel('Log');
  const browser = await page.context().newCDPSession(page);
  await browser.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await browser.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners } = await browser.send('Memory.getDOMCounters');
  await browser.detach();
  return { heapKB: Math.round((usedSize + backingStorageSize) / 1000), nodes, listeners: jsEventListeners };
}

if (LONG_RUN) {
  test('a random walk with no reload leaves nothing behind', async ({ editor }) => {
    const walk = new Walk(editor, SEED + 1);
    const samples: Awaited<ReturnType<typeof measureAtRest>>[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      await walkOneRound(walk);
      samples.push(await measureAtRest(editor));
    }
    console.table(samples);

    // The first half loads and compiles the code. A leak raises the least that is held, and noise does not.
    const settled = samples.slice(Math.floor(ROUNDS / 2) - 1);
    for (const measure of ['heapKB', 'nodes', 'listeners'] as const) {
      const values = settled.map((sample) => sample[measure]);
      expect(Math.min(...values.slice(-3)), measure).toBeLessThan(Math.max(...values.slice(0, 3)) * 1.15);
    }
  });
}
