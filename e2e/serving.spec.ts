import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { fileOnDisk } from './drivers/files.ts';
import { expect, test } from './drivers/test.ts';

const built = (path: string) => fileURLToPath(new URL(`../dist/${path}`, import.meta.url));

const SENTRY = 'tree("Root")\n  sequence\n    Watch\n    Running\n';

test('the built app works from a plain file server, under any path', async ({ unopenedEditor: editor }) => {
  const folder = '/games/tools/';
  const sendFile = sirv(built('app'));
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(folder)) return void response.writeHead(404).end();
    request.url = request.url.slice(folder.length - 1);
    sendFile(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}${folder}`;
    const requested: string[] = [];
    editor.page.on('request', (request) => requested.push(request.url()));
    await editor.visit(address);
    await expect(editor.canvas.nodes.first()).toBeVisible();
    await editor.files.openScript(SENTRY);
    await editor.run.playPast(1);
    await editor.run.expectStatuses({ Watch: 'succeeded', Running: 'running' });
    expect(requested.filter((url) => !url.startsWith(address))).toEqual([]);
  } finally {
    server.close().closeAllConnections();
  }
});

test('`tickwood FILE` serves the editor with that file open', async ({ unopenedEditor: editor }) => {
  const file = await fileOnDisk('Sentry.BT.txt', SENTRY);
  await editor.files.served([file], async () => {
    await editor.files.expectOpen('Sentry');
    expect(await editor.files.shape()).toBe('sequence(Watch running)');
    await editor.run.click('Step tick');
    await editor.run.expectStatuses({ Watch: 'succeeded', Running: 'running' });
  });
});
