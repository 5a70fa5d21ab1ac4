import { type Locator, expect } from '@playwright/test';
import type { Editor } from './editor.ts';

/** A node's `data-status`, or `halted` for an idle node that is marked so. */
export type Status = 'running' | 'succeeded' | 'failed' | 'idle' | 'halted';

type Control = 'Play' | 'Pause' | 'Step tick' | 'Step node' | 'Step back' | 'Reset';

export class Run {
  readonly #editor: Editor;
  readonly #counter: Locator;
  /** The title of the node that the cursor is on. */
  readonly current: Locator;
  /** The words beside the tick number, such as "at a breakpoint". */
  readonly state: Locator;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#counter = editor.page.locator('[data-tick]');
    this.current = editor.canvas.element.locator('[data-current] .card-title');
    this.state = editor.toolbar.locator('.run-state');
  }

  /** Clicks the run controls, one after another. */
  async click(...controls: Control[]) {
    for (const control of controls) await this.#editor.button(control).click();
  }

  async tick() {
    return Number(await this.#counter.getAttribute('data-tick'));
  }

  async expectTick(tick: number) {
    await expect(this.#counter).toHaveAttribute('data-tick', String(tick));
  }

  /** Plays on a clock that moves only by `advance`, so that a busy machine cannot change what happens. */
  async playByHand() {
    const { clock } = this.#editor.page;
    await clock.install({ time: 0 });
    await clock.pauseAt('2000-01-01');
    await this.#editor.field('Speed').selectOption('5× real time');
    await this.click('Play');
  }

  /** Lets about this many seconds of the run pass. */
  async advance(seconds: number) {
    await this.#editor.page.clock.runFor((seconds * 1000) / 5);
  }

  async playPast(tick: number) {
    await this.click('Play');
    await expect.poll(() => this.tick()).toBeGreaterThan(tick);
  }

  /** Every node on the canvas, by title. */
  async statuses() {
    const entries = await this.#editor.canvas.nodes.evaluateAll((nodes) =>
      nodes.map((node) => {
        const { status, halted } = node.dataset;
        const title = node.querySelector('.card-title')!.textContent;
        return [title, status === 'idle' && halted !== undefined ? 'halted' : status];
      }),
    );
    return Object.fromEntries(entries) as Record<string, Status>;
  }

  /** Waits until the named nodes have these statuses, all at once. */
  async expectStatuses(expected: Record<string, Status>) {
    await expect.poll(() => this.statuses()).toMatchObject(expected);
  }

  async expectBreakAt(title: string) {
    await expect(this.state).toHaveText('at a breakpoint');
    await expect(this.current).toHaveText(title);
    await expect(this.#editor.button('Play')).toBeEnabled();
  }

  /** The node's margin: a button that is pressed while the node has a breakpoint. */
  margin(title: string) {
    return this.#editor.button('Breakpoint', this.#editor.canvas.node(title));
  }

  /** Switches a stub's result on the node itself. */
  async setStub(title: string, result: 'Success' | 'Failure' | 'Running') {
    const stub = this.#editor.canvas.node(title).filter({ has: this.#editor.page.locator('.card-setting') });
    await stub.locator('.card-title').hover();
    const button = this.#editor.button(result, stub);
    await button.click();
    await expect(button).toHaveAttribute('aria-pressed', 'true');
  }

  /** The name that a person would give to the colour of the node's border. */
  async borderColour(title: string) {
    const colour = await this.#editor.canvas.node(title).evaluate((node) => {
      // Painting it turns any CSS colour notation into red, green and blue.
      const paint = new OffscreenCanvas(1, 1).getContext('2d')!;
      paint.fillStyle = getComputedStyle(node).borderTopColor;
      paint.fillRect(0, 0, 1, 1);
      return [...paint.getImageData(0, 0, 1, 1).data];
    });
    const channels = colour.slice(0, 3);
    const [least, middle, most] = channels.toSorted((one, other) => one - other) as [number, number, number];
    if (colour[3]! > 0 && most - least < 20) return 'gray';
    return most - middle > 60 ? ['red', 'green', 'blue'][channels.indexOf(most)] : colour.join();
  }
}
