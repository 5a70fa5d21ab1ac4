import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { type RequestOptions, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { GUARD, builtCli } from './testing/built-cli.ts';

const { path, write, start, run } = builtCli();

async function serve(...args: string[]) {
  const { stdout, stderr } = start('--no-open', ...args);
  await once(stdout, 'readable');
  const printed = /http:\S+/.exec(stdout.read());
  if (!printed) throw new Error(await text(stderr));
  const address = new URL(printed[0]);
  const ask = async (path: string, options: RequestOptions = {}) => {
    const [response] = await once(request(address, { path, ...options }).end(), 'response');
    return { status: response.statusCode, body: await text(response) };
  };
  return { address, ask };
}

test('serves the app on loopback, tagged as having no files', async () => {
  const { address, ask } = await serve('--port', '0');
  expect(address.hostname).toBe('127.0.0.1');
  for (const page of ['/', '/?example=guard', '/index.html']) {
    expect((await ask(page)).body).toContain('<meta name="tickwood-server" content="empty"></head>');
  }
  expect(await ask('/assets/page.js')).toEqual({ status: 200, body: 'start();' });
  expect(await ask('/api/files')).toEqual({ status: 200, body: '[]' });
});

test('gives its files as they are on disk now, even with problems', async () => {
  await write({
    'ai/Guard.txt': `\uFEFF${GUARD}`,
    'x/巡回.txt': 'tree("A")\n\tnot',
    'y/巡回.txt': 'tree("B")\n\tA',
  });
  const { ask } = await serve('ai/Guard.txt', 'x/巡回.txt', 'y/巡回.txt', '--port', '0');
  expect((await ask('/')).body).toContain('<meta name="tickwood-server" content="files">');
  await write({ 'y/巡回.txt': 'tree("C")\n\tA' });
  expect(JSON.parse((await ask('/api/files')).body)).toEqual([
    { name: 'Guard.txt', path: path('ai/Guard.txt'), text: GUARD, bom: 'utf-8' },
    { name: 'x/巡回.txt', path: path('x/巡回.txt'), text: 'tree("A")\n\tnot' },
    { name: 'y/巡回.txt', path: path('y/巡回.txt'), text: 'tree("C")\n\tA' },
  ]);
  await rm(path('ai/Guard.txt'));
  expect(await ask('/api/files')).toEqual({ status: 500, body: expect.stringContaining('no such file') });
});

test('answers only its own page, and only with the app and the files given', async () => {
  await write({ 'a.txt': GUARD });
  const { address, ask } = await serve('a.txt', '--port', '0');
  const statusWith = async (headers: Record<string, string>) => (await ask('/api/files', { headers })).status;
  expect(await statusWith({ origin: address.origin })).toBe(200);
  expect(await statusWith({ host: `localhost:${address.port}` })).toBe(200);
  for (const origin of ['https://site.example', 'http://127.0.0.1:1', 'null']) {
    expect(await statusWith({ origin })).toBe(403);
  }
  expect(await statusWith({ host: `localhost.site.example:${address.port}` })).toBe(403);
  expect((await ask('/api/files', { method: 'PUT' })).status).toBe(405);
  for (const outside of ['/a.txt', '/../package.json', '/%2e%2e/package.json', '/%', '/%00', '//']) {
    expect([outside, (await ask(outside)).status]).toEqual([outside, 404]);
  }
});

test('moves to a free port only when none was asked for', async () => {
  const first = await serve();
  const second = await serve();
  expect(second.address.port).not.toBe(first.address.port);
  const { code, err } = await run('--no-open', '--port', first.address.port);
  expect([code, err]).toEqual([1, expect.stringContaining('already in use')]);
});

test.each(['missing.txt', 'cut.json'])('does not start with %s', async (file) => {
  await write({ 'cut.json': '{"format"' });
  expect(await run(file, '--no-open', '--port', '0')).toEqual({
    code: 1,
    out: '',
    err: expect.stringContaining(file),
  });
});
