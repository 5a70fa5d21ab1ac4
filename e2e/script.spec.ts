import { AxeBuilder } from '@axe-core/playwright';
import { boxOf } from './drivers/canvas.ts';
import type { Editor } from './drivers/editor.ts';
import { InputMethod } from './drivers/input-method.ts';
import { emptyCanvas, node, offsetFrom } from './drivers/places.ts';
import { expect, test } from './drivers/test.ts';

const GUARD = `tree("Root")
  sequence
    Aim // steady
    Fire
    tree("Rest")

tree("Rest")
  Wait 1.0
`;

class ScriptPane {
  readonly #editor: Editor;
  readonly element;
  readonly options;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.element = editor.page.getByRole('region', { name: 'Script pane' });
    this.options = this.element.getByRole('listbox').getByRole('option');
  }

  static async open(editor: Editor, text: string) {
    await editor.files.openScript(text);
    await editor.button('Script').click();
    const script = new ScriptPane(editor);
    await script.expectText(text.replace('\uFEFF', '').replaceAll('\r', ''));
    return script;
  }

  line(text: string) {
    return this.element.locator('.cm-line', { hasText: text }).first();
  }

  async typeAfter(line: string, text: string) {
    await this.line(line).click();
    await this.#editor.press('End');
    await this.#editor.page.keyboard.type(text);
  }

  async clickGutter(line: string) {
    const { x, width } = await boxOf(this.element.locator('.breakpoint-gutter'));
    const { y, height } = await boxOf(this.line(line));
    await this.#editor.page.mouse.click(x + width / 2, y + height / 2);
  }

  async expectText(text: string) {
    await expect.poll(() => this.element.locator('.cm-line').allTextContents()).toEqual(text.split('\n'));
  }
}

async function paste({ page }: Editor, text: string) {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('ControlOrMeta+V');
}

test('each side follows the other, with one selection and one history', async ({ editor }) => {
  const { canvas, files } = editor;
  const asOnWindows = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const script = await ScriptPane.open(editor, asOnWindows(GUARD));
  await script.line('Wait').click();
  await expect(canvas.treeName).toHaveText('Rest');
  await expect(canvas.selected).toHaveText('Wait');

  await script.typeAfter('Fire', '\n');
  await editor.page.keyboard.insertText('Duck');
  await expect(canvas.selected).toHaveText('Duck');
  const typed = GUARD.replace('Fire', 'Fire\n    Duck');
  await canvas.select('Fire');
  await expect(script.element.locator('.selected-word')).toHaveText('Fire');
  await editor.press('Delete');
  await script.expectText(typed.replace('    Fire\n', ''));

  await script.line('Aim').click();
  await editor.undo();
  await script.expectText(typed);
  expect((await files.download(() => files.save())).text).toBe(asOnWindows(typed));
  await editor.press('Escape');
  await editor.undo();
  await expect(script.line('Duck')).toHaveCount(0);
  await editor.redo();
  await expect(canvas.node('Duck')).toBeVisible();
});

test('typing leaves the other nodes their ids, positions and breakpoints', async ({ editor }) => {
  const { canvas, run, files, mouse } = editor;
  const script = await ScriptPane.open(editor, GUARD);
  await mouse.drag(node('Rest'), offsetFrom(emptyCanvas(), { x: 60, y: 0 }));
  await run.margin('Fire').click();
  const { x } = await canvas.positionOf('Rest');
  expect(x).not.toBe((await canvas.positionOf('Fire')).x);
  const before = await files.exportProject();

  // On its way, the new word is the same as its neighbour.
  await script.typeAfter('Aim', '\nFireTwice');
  await canvas.expectOrder('Aim', 'FireTwice', 'Fire');
  await expect(run.margin('Fire')).toHaveAttribute('aria-pressed', 'true');
  await expect(run.margin('FireTwice')).toHaveAttribute('aria-pressed', 'false');
  const after = await files.exportProject();
  after.trees[0]!.root!.children!.splice(1, 1);
  expect(after).toEqual(before);
  await expect.poll(() => canvas.positionOf('Rest')).toMatchObject({ x });

  await script.line('Aim').click();
  await editor.press('ControlOrMeta+F');
  await editor.page.keyboard.type('Rest');
  await editor.button('all', script.element).click();
  await editor.press('Escape');
  await editor.page.keyboard.insertText('Nap');
  await expect(editor.treeRow('Nap')).toBeVisible();
  await expect.poll(() => canvas.positionOf('Nap')).toMatchObject({ x });
});

test('keywords, tasks and trees are completed, and Enter alone completes nothing', async ({ editor }) => {
  const script = await ScriptPane.open(editor, GUARD);
  const complete = async (typed: string, first: string, ...keys: string[]) => {
    await editor.page.keyboard.insertText(typed);
    await expect(script.options.first()).toContainText(first);
    await editor.press(...keys);
  };
  await script.typeAfter('Fire', '\n');
  await complete('mut', 'mute', 'Tab', 'Space');
  await complete('Ai', 'Aim', 'ArrowDown', 'Enter', 'Enter');
  await complete('Fir', 'Fire', 'Enter');
  await complete('tree("Re', 'Rest', 'Tab', 'Enter');
  await editor.page.keyboard.insertText('tree("")');
  await editor.press('ArrowLeft', 'ArrowLeft');
  await complete('Re', 'Rest', 'Tab');
  await script.expectText(
    GUARD.replace('Fire', 'Fire\n    mute Aim\n    Fir\n    tree("Rest")\n    tree("Rest")'),
  );
});

test('broken text is underlined and kept beside the last good tree, through a reload', async ({ editor }) => {
  const { canvas, page } = editor;
  const script = await ScriptPane.open(editor, GUARD);
  const expectBroken = async () => {
    await script.expectText(GUARD.replace('Fire', 'Fire(3'));
    await expect(script.element.locator('.cm-lintRange-error')).toHaveText(['Fire(3']);
    await expect(script.element.getByRole('status')).toContainText('Line 4');
    await canvas.expectOrder('Aim', 'Fire', 'Rest');
  };
  await script.typeAfter('Fire', '(3');
  await canvas.select('Aim');
  await editor.press('Delete');
  await editor.dismissAlert('The script has an error');
  await expectBroken();
  await expect(editor.files.status).toContainText('kept in browser');
  await page.reload();
  await expectBroken();

  await editor.button('Go back to the last good text', script.element).click();
  await script.expectText(GUARD);
  await editor.undo();
  await script.typeAfter('Fire', ')');
  await expect(canvas.node('Fire')).toContainText('3');
  await expect(script.element.locator('.cm-lintRange-error')).toHaveCount(0);
});

test('the gutter stops a run, and words take its colours, accessibly', async ({ editor }) => {
  const { run, page } = editor;
  const script = await ScriptPane.open(
    editor,
    'tree("Root")\n  sequence\n    not Fail\n    Aim\n    Running\n    Never',
  );
  const words = (status: string) => script.element.locator(`.word.${status}`);
  await script.clickGutter('Aim');
  await run.click('Play');
  await run.expectBreakAt('Aim');
  await expect(words('current')).toHaveText('Aim');
  await expect(script.element.locator('.has-breakpoint')).toHaveCount(1);
  await run.margin('Aim').click();
  await expect(script.element.locator('.has-breakpoint')).toHaveCount(0);

  await run.playPast(2);
  await expect(words('running')).toHaveText(['sequence', 'Running']);
  await expect(words('succeeded')).toHaveText(['not', 'Aim']);
  await expect(words('failed')).toHaveText(['Fail']);
  await expect(words('idle')).toHaveText(['Never']);
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    for (const [channel, status] of ['failed', 'succeeded', 'running'].entries()) {
      const colour = await words(status)
        .first()
        .evaluate((word) => getComputedStyle(word).color);
      const channels = colour.match(/[\d.]+/g)!.map(Number);
      expect(channels.indexOf(Math.max(...channels)), `${status} is ${colour}`).toBe(channel);
    }
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  }
});

test('pasted lines make nodes and pasted definitions make trees, with none dropped', async ({ editor }) => {
  const { canvas, files } = editor;
  await files.newProject();
  await canvas.treeName.click();
  await paste(editor, 'tree("Rest")\n\tNap\ntree("Root")\n\tsequence tree("Rest")\n');
  await expect(editor.treeRow()).toHaveCount(2);
  await canvas.select('Sequence');
  await paste(editor, '\t\tnot Hide\r\n\t\tDuck\r\n');
  await expect(canvas.selected).toHaveText(['Not', 'Duck']);
  await paste(editor, 'Duck(1,');
  await editor.dismissAlert('never closed');
  await paste(editor, 'tree("Flee")\n\tRun\n');
  await expect(canvas.treeName).toHaveText('Flee');
  expect(await files.shape()).toBe('sequence(Rest not(Hide) Duck)');
});

test('an input method composes in place, and its keys stay its own', async ({ editor }) => {
  const script = await ScriptPane.open(editor, GUARD);
  const inputMethod = await InputMethod.attach(editor.page);
  await script.typeAfter('Fire', '("")');
  await editor.press('ArrowLeft', 'ArrowLeft');
  for (const text of ['じ', 'じゅん', 'じゅんかい']) await inputMethod.compose(text);
  await inputMethod.press('Tab', 'Escape', 'ArrowDown');
  await inputMethod.compose('巡回');
  await inputMethod.confirm('巡回');
  await script.expectText(GUARD.replace('Fire', 'Fire("巡回")'));
  await expect(editor.canvas.node('Fire')).toContainText('巡回');
});
