import { test as base, expect } from '@playwright/test';
import { Editor } from './editor.ts';

export { expect };

export const test = base.extend<{ editor: Editor; unopenedEditor: Editor }>({
  /** For a test that visits an address of its own. Any console error or page error fails the test. */
  unopenedEditor: async ({ context, page }, provide) => {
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
    await provide(new Editor(page));
    expect(errors, 'errors on the page').toEqual([]);
  },

  /** The editor as on a first visit. Open a script or a new project, so as not to depend on the example. */
  editor: async ({ unopenedEditor }, provide) => {
    await unopenedEditor.visit('./');
    await provide(unopenedEditor);
  },
});
