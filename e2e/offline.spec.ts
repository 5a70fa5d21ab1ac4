import { once } from 'node:events';
import { cp, readFile, readdir, rename, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { Editor } from './drivers/editor.ts';
import { expect, test } from './drivers/test.ts';
import { exportWebPage } from './drivers/web-page.ts';

test.use({ serviceWorkers: 'allow' });

const BUILT = fileURLToPath(new URL('../dist/app', import.meta.url));

/** A static host that answers for a missing file with its front page, as many do. */
async function startHost() {
  let folder = BUILT;
  const server = createServer((request, response) =>
    sirv(folder, { dev: true, single: true, ignores: false })(request, response),
  );
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    publish: (build: string) => void (folder = build),
    stop: () => server.close().closeAllConnections(),
  };
}

/** The build with another version, other names for its scripts, and a mark on its page. */
async function makeNextBuild() {
  const folder = test.info().outputPath('next');
  await cp(BUILT, folder, { recursive: true });
  const scripts = (await readdir(join(folder, 'assets'))).filter((name) => name.endsWith('.js'));
  for (const name of ['index.html', 'service-worker.js', ...scripts.map((script) => `assets/${script}`)]) {
    let text = await readFile(join(folder, name), 'utf8');
    for (const script of scripts) text = text.replaceAll(script, `${script}.js`);
    if (name === 'index.html') text = text.replace('<html', '<html data-next');
    if (name === 'service-worker.js') text = text.replace('"version":"', '"version":"next');
    await writeFile(join(folder, name), text);
    if (name.startsWith('assets/')) await rename(join(folder, name), join(folder, `${name}.js`));
  }
  return folder;
}

async function visitAndKeep(editor: Editor, address: string) {
  await editor.visit(address);
  await editor.page.waitForFunction(() => navigator.serviceWorker.controller);
}

async function expectScriptOpens(editor: Editor) {
  await editor.button('Script').click();
  await expect(editor.page.getByRole('textbox', { name: 'Script' })).toBeVisible();
}

test('after a first visit the editor works offline, and never asks another host', async ({
  unopenedEditor: editor,
  context,
}) => {
  const { canvas, files, page, run } = editor;
  const asked: string[] = [];
  context.on('request', (request) => asked.push(request.url()));
  const host = await startHost();
  await visitAndKeep(editor, host.address);
  host.stop();
  await page.reload();

  await files.openExample('Robot');
  await files.openProject({
    trees: [{ name: 'Root', root: { type: 'task', name: 'Think' } }],
    behaviours: [{ task: 'Think', kind: 'code', code: 'const tick = () => RUNNING;' }],
  });
  await run.click('Step tick');
  await run.expectStatuses({ Think: 'running' });
  await canvas.select('Think');
  await expect(page.getByRole('textbox', { name: 'Code of Think' })).toBeVisible();
  await expectScriptOpens(editor);
  await exportWebPage(editor);

  const assets = (await readdir(join(BUILT, 'assets'))).map((name) => `assets/${name}`);
  const examples = (await readdir(join(BUILT, 'examples'))).map((name) => `examples/${name}`);
  // A file that was not kept cannot be fetched, which fails this.
  await page.evaluate((names) => Promise.all(names.map((name) => fetch(name))), [...assets, ...examples]);
  expect(asked.filter((url) => !url.replace(/^blob:/, '').startsWith(host.address))).toEqual([]);
});

test('a new build reaches the next visit, and an open tab goes on with its own', async ({
  unopenedEditor: editor,
  context,
}) => {
  const host = await startHost();
  await visitAndKeep(editor, host.address);
  host.publish(await makeNextBuild());

  const later = new Editor(await context.newPage());
  await later.visit(host.address);
  await expect(later.page.locator('html')).toHaveAttribute('data-next');
  const isNextKept = () => later.page.evaluate(async () => !!(await navigator.serviceWorker.ready).waiting);
  await expect.poll(isNextKept, { timeout: 30_000 }).toBe(true);
  await expectScriptOpens(editor);

  host.stop();
  await later.page.reload();
  await expect(later.canvas.treeName).toBeVisible();
  await expect(later.page.locator('html')).toHaveAttribute('data-next');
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
