import { expect, test } from './drivers/test.ts';

test.use({ serviceWorkers: 'allow' });

test('after a first visit the editor works offline, and never asks another host', async ({
  unopenedEditor: editor,
  context,
  baseURL,
}) => {
  const { page, run, files } = editor;
  const asked: string[] = [];
  context.on('request', (request) => asked.push(request.url()));
  // The live link would complain, rightly, that its server is out of reach.
  await page.routeWebSocket(/live/, () => undefined);
  await editor.visit('./');
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await context.setOffline(true);
  await context.route('**', (route) => (route.request().serviceWorker() ? route.abort() : route.continue()));
  await page.reload();
  await files.openExample('Shooter');
  await editor.button('Script').click();
  await expect(page.getByRole('textbox', { name: 'Script' })).toBeVisible();
  await run.playPast(30);
  expect(asked.filter((url) => !url.startsWith(baseURL!))).toEqual([]);
});

test('the page runs no script that is not its own', async ({ page }) => {
  await page.goto('./');
  const violated = await page.evaluate(() => {
    const violation = new Promise((resolve) =>
      document.addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective)),
    );
    document.body.append(
      Object.assign(document.createElement('script'), { textContent: 'document.title = "ran"' }),
    );
    return violation;
  });
  expect(violated).toBe('script-src-elem');
  await expect(page).not.toHaveTitle('ran');
});
