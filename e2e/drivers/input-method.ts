import type { CDPSession, Page } from '@playwright/test';

/** The key code of every key that an input method has taken for itself. */
const TAKEN = 229;

/** Composes text through the browser's own input-method channel, as a Japanese keyboard does. */
export class InputMethod {
  readonly #browser: CDPSession;

  private constructor(browser: CDPSession) {
    this.#browser = browser;
  }

  static async attach(page: Page) {
    return new InputMethod(await page.context().newCDPSession(page));
  }

  /** Shows text that is not yet confirmed. */
  async compose(text: string) {
    const caret = { selectionStart: text.length, selectionEnd: text.length };
    await this.#browser.send('Input.imeSetComposition', { text, ...caret });
  }

  /** Keys that steer the composition. The page hears them under their own names, as on macOS. */
  async press(...keys: string[]) {
    for (const key of keys) {
      await this.#browser.send('Input.dispatchKeyEvent', {
        type: 'rawKeyDown',
        key,
        windowsVirtualKeyCode: TAKEN,
      });
      await this.#browser.send('Input.dispatchKeyEvent', { type: 'keyUp', key });
    }
  }

  /** Confirms the text with Enter, which Chromium reports before the composition ends and Safari after. */
  async confirm(text: string) {
    await this.press('Enter');
    await this.#browser.send('Input.insertText', { text });
    await this.press('Enter');
  }
}
