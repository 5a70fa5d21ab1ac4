import { test as base, expect } from '@playwright/test';
import { Editor } from './editor.ts';

export { expect };

export const test = base.extend<{ editor: Editor; unopenedEditor: Editor; allowsAutopilot: boolean }>({
  /** Without it, the switch is turned off whenever an opened file turns it on, so that tasks are plain stubs. */
  allowsAutopilot: [false, { option: true }],

  /** For a test that visits an address of its own. Any console error or page error fails the test. */
  unopenedEditor: async ({ context, page, allowsAutopilot }, provide) => {
    const errors: string[] = [];
    context.on('weberror', (thrown) => errors.push(thrown.error().stack ?? thrown.error().message));
    context.on('console', (message) => {
      if (message.type() === 'error') errors.push(`${message.text()} (${message.location().url})`);
    });
    // The browser logs nothing of a breach whose exception is caught.
    await context.addInitScript(() =>
      addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI }) =>
        console.error(`${effectiveDirective} forbids ${blockedURI}`),
      ),
    );
    if (!allowsAutopilot) {
      await context.addInitScript(() =>
        new MutationObserver(() =>
          document.querySelector<HTMLElement>('.autopilot-switch[aria-checked="true"]')?.click(),
        ).observe(document, { subtree: true, childList: true, attributeFilter: ['aria-checked'] }),
      );
    }
    await provide(new Editor(page));
    expect(errors, 'errors on the page').toEqual([]);
  },

  /** The editor as on a first visit. Open a script or a new project, so as not to depend on the example. */
  editor: async ({ unopenedEditor }, provide) => {
    await unopenedEditor.visit('./');
    await provide(unopenedEditor);
  },
});
