import { type Locator, expect } from '@playwright/test';
import { advanceRandom, randomAt } from '../../src/engine/random.ts';
import type { Editor } from './editor.ts';
import { type Point, emptyCanvas, paletteEntry } from './places.ts';

/** In every dialect that the walk meets. */
const PARENTS = ['Sequence', 'Fallback', 'Parallel', 'Repeat', 'Timeout'];
const NAMES = ['Aim', 'Flee', '巡回', '__proto__', '<script>', 'a"b'];
const TYPED = ['timeout 4', 'wait $delay', 'check (a) || (b)', 'random 3 1'];
const PANELS = 'Palette Outline Tasks Live Blackboard Timeline Breakpoints Scenarios Problems Log'.split(' ');

/** A user with no plan. Any action may be refused or have nothing to act on, and each ends with no box open. */
export class Walk {
  readonly #editor: Editor;
  #state: number;

  readonly #actions: Record<string, () => Promise<unknown>> = {
    add: () => this.#onNode(this.#pick(['Tab', 'Enter']), this.#pick([...PARENTS, ...NAMES])),
    'add from the palette': async () => {
      await this.#editor.openPanel('Palette');
      await this.#drag(await paletteEntry(this.#pick(PARENTS))(this.#editor));
    },
    delete: () => this.#onNode('Delete'),
    move: () => this.#onNode(`Alt+Arrow${this.#pick(['Up', 'Down', 'Left', 'Right'])}`),
    drag: async () => this.#drag(await this.#somewhere()),
    rename: () => this.#onNode('F2', this.#pick(NAMES)),
    wrap: () => this.#onNode(this.#pick(['w', 't']), this.#pick(PARENTS)),
    extract: () => this.#onNode('x', this.#pick(NAMES)),
    rearrange: () => this.#onNode(this.#pick(['u', 'd', 'i', 'e', 'Shift+D', 'ControlOrMeta+D'])),
    stub: () => this.#onNode(this.#pick(['s', 'f', 'r', 'Alt+s', 'Alt+f'])),
    'expand or fold': () => this.#onNode('e'),
    'box-select and act': async () => {
      const { mouse, keyboard } = this.#editor.page;
      const [from, to] = [await emptyCanvas(0.9)(this.#editor), await this.#somewhere()];
      await keyboard.down('Shift');
      await mouse.move(from.x, from.y);
      await mouse.down();
      await mouse.move(to.x, to.y, { steps: 2 });
      await mouse.up();
      await keyboard.up('Shift');
      await this.#editor.press(this.#pick(['Delete', 'd', 'ControlOrMeta+D', 'ControlOrMeta+X']));
    },
    'cut or copy, and paste': async () => {
      await this.#onNode(this.#pick(['ControlOrMeta+X', 'ControlOrMeta+C']));
      await this.#onNode('ControlOrMeta+V');
    },
    'add with values': () => this.#onNode(this.#pick(['Tab', 't']), this.#pick(TYPED)),
    'rename a task': async () => {
      if (!(await this.#clickAny((await this.#editor.openPanel('Tasks')).locator('.list-row')))) return;
      await this.#renameInspected();
    },
    'rename a key': async () => {
      if (!(await this.#clickAny((await this.#editor.openPanel('Blackboard')).locator('.key-name .link'))))
        return;
      await this.#renameInspected();
    },
    'change a value': async () => {
      const fields = (await this.#editor.openPanel('Blackboard')).getByLabel(/^Value of/);
      if (await this.#clickAny(fields)) await this.#replaceText(this.#pick(['0', '20', 'true']));
    },
    'double-click a fix': async () =>
      this.#clickAny((await this.#editor.openPanel('Problems')).locator('.problem > .button'), 2),
    'keep stubs': () =>
      this.#clickAny(this.#editor.button('Keep stubs in project', this.#editor.canvas.element)),
    undo: () => this.#editor.undo(),
    redo: () => this.#editor.redo(),
    'play or pause': () => this.#mendAndPress('F8'),
    step: () => this.#mendAndPress('.', this.#pick(['.', 'n', 'v', 'g'])),
    'step back': () => this.#onNode(this.#pick([',', '<', 'Shift+V', 'Shift+G', 'Shift+F8', 'Shift+R'])),
    rewind: async () => {
      const slider = this.#editor.page.getByRole('slider', { name: 'Time' });
      const [box] = await slider.evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
      if (box) await this.#editor.page.mouse.click(box.x + box.width * this.#next(), box.y + box.height / 2);
    },
    breakpoint: () => this.#onNode('F9'),
    'switch tree': async () => {
      const rows = this.#editor.treeRow();
      await rows.nth(Math.floor(this.#next() * (await rows.count()))).click();
    },
    'switch panel': () => this.#editor.openPanel(this.#pick(PANELS)),
    'toggle a pane': () => this.#editor.button(this.#pick(['Script', 'World'])).click(),
  };

  constructor(editor: Editor, seed: number) {
    this.#editor = editor;
    this.#state = seed;
  }

  /** Chooses what to do next. */
  nextAction() {
    const [name, act] = this.#pick(Object.entries(this.#actions));
    const run = async () => {
      await this.#editor.canvas.element.focus();
      await act();
      // A refusal is an answer. An error is a fault that the page caught.
      expect(await this.#editor.page.locator('.notice[data-tone=error]').allTextContents()).toEqual([]);
    };
    return { name, run };
  }

  #next() {
    this.#state = advanceRandom(this.#state);
    return randomAt(this.#state);
  }

  #pick<Choice>(choices: readonly Choice[]) {
    return choices[Math.floor(this.#next() * choices.length)]!;
  }

  /** Says whether there was one. */
  async #clickAny(elements: Locator, clickCount = 1) {
    const count = await elements.count();
    if (count > 0) await elements.nth(Math.floor(this.#next() * count)).click({ clickCount });
    return count > 0;
  }

  async #replaceText(text: string) {
    await this.#editor.press('ControlOrMeta+A');
    await this.#editor.page.keyboard.insertText(text);
    await this.#editor.press('Enter', 'Escape');
  }

  async #renameInspected() {
    await this.#editor.inspector.getByLabel(/^Name of the/).click();
    await this.#replaceText(this.#pick(NAMES));
  }

  /** A node that nothing covers or, where there is none, the empty canvas. */
  async #somewhere() {
    const points = await this.#editor.canvas.element.locator('.card-title').evaluateAll((titles) =>
      titles.flatMap((title) => {
        const box = title.getBoundingClientRect();
        const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
        return title.closest('.card')!.contains(document.elementFromPoint(x, y)) ? [{ x, y }] : [];
      }),
    );
    const point: Point | undefined = this.#pick(points);
    return point ?? emptyCanvas(0.9)(this.#editor);
  }

  /** Random edits soon make a tree that cannot run, so this first goes back to one that can. */
  async #mendAndPress(...chords: string[]) {
    const editor = this.#editor;
    const blocker = editor.canvas.element.getByRole('button', { name: /^Cannot run yet/ });
    while ((await blocker.isVisible()) && (await editor.button('Undo').isEnabled())) await editor.undo();
    await editor.press(...chords);
  }

  async #drag(from: Point) {
    const { mouse } = this.#editor.page;
    const to = await this.#somewhere();
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(to.x, to.y + this.#pick([0, 0, -22, 22]), { steps: 2 });
    await this.#editor.mouse.release();
  }

  /** Selects a node, presses the key, and answers the box that it may open. */
  async #onNode(chord: string, answer?: string) {
    const { canvas, page } = this.#editor;
    const { x, y } = await this.#somewhere();
    await page.mouse.click(x, y);
    await this.#editor.press(chord);
    if (answer !== undefined && (await page.locator('.chooser-input, .rename-box').count()) > 0) {
      await page.keyboard.insertText(answer);
      await this.#editor.press('Enter');
    }
    await canvas.element.focus();
    await this.#editor.press('1');
  }
}
