import { type Locator, expect } from '@playwright/test';
import type { Editor } from './editor.ts';
import type { Place } from './places.ts';

const STEPS = 4;

/** Real mouse drags between the places of `places.ts`. */
export class Mouse {
  readonly #editor: Editor;
  readonly #overlay: Locator;
  /** The words beside the pointer that say what a release would do, or why it would be refused. */
  readonly hint: Locator;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#overlay = editor.page.locator('.drag-overlay');
    this.hint = editor.page.locator('.drag-label');
  }

  async drag(from: Place, to: Place) {
    await this.hold(from, to);
    await this.release();
  }

  /** Drags, and keeps the button down. */
  async hold(from: Place, to: Place) {
    const { mouse } = this.#editor.page;
    const [start, end] = [await from(this.#editor), await to(this.#editor)];
    await mouse.move(start.x, start.y);
    await mouse.down();
    await mouse.move(end.x, end.y, { steps: STEPS });
    await expect(this.#overlay).toBeAttached();
  }

  async release() {
    await this.#editor.page.mouse.up();
    await expect(this.#overlay).not.toBeAttached();
  }

  /** Expects the drag that is held to light up this kind of target, at the place, and to say so. */
  async expectTarget(kind: 'node' | 'gap' | 'wire', place: Place, hint: string) {
    await expect(this.hint).toHaveText(hint);
    await expect(this.#overlay).not.toHaveAttribute('data-refused');
    const marker = this.#overlay.locator(`.drop-${kind}`);
    // Not `toBeVisible`, to which a level wire has no height and so is hidden.
    await expect(marker).toHaveCSS('visibility', 'visible');
    const box = await marker.evaluate((shape) => shape.getBoundingClientRect().toJSON() as DOMRect);
    const { x, y } = await place(this.#editor);
    const distance = Math.max(box.left - x, x - box.right, box.top - y, y - box.bottom);
    expect(distance, 'pixels from the marker to the place').toBeLessThan(5);
  }

  /** Expects the drag to give the reason while it is held, and again on release. */
  async expectRefused(from: Place, to: Place, reason: string) {
    await this.hold(from, to);
    await expect(this.hint).toContainText(reason);
    await expect(this.#overlay).toHaveAttribute('data-refused');
    await this.release();
    await this.#editor.dismissAlert(reason);
  }
}
