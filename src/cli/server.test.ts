import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chmod, lstat, readFile, readdir, rm, stat, symlink } from 'node:fs/promises';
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
  const ask = async (path: string, options: RequestOptions = {}, body?: string) => {
    const [response] = await once(request(address, { path, ...options }).end(body), 'response');
    return { status: response.statusCode, body: await text(response) };
  };
  const put = (writes: unknown, headers = {}) =>
    ask('/api/files', { method: 'PUT', headers }, JSON.stringify(writes));
  const files = async () => JSON.parse((await ask('/api/files')).body);
  return { address, ask, put, files };
}

test('serves the app on loopback, tagged as having no files', async () => {
  const { address, ask } = await serve('--port', '0');
  expect(address.hostname).toBe('127.0.0.1');
  for (const page of ['/', '/?example=guard', '/index.html']) {
    expect((await ask(page)).body).toContain('<meta name="tickwood-server" content="empty"></head>');
  }
  expect(await ask('/assets/page.js')).toEqual({ status: 200, body: 'start();' });
  expect(JSON.parse((await ask('/api/files')).body).files).toEqual([]);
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
  expect(JSON.parse((await ask('/api/files')).body).files).toEqual([
    { name: 'Guard.txt', text: GUARD, bom: 'utf-8' },
    { name: 'x/巡回.txt', text: 'tree("A")\n\tnot' },
    { name: 'y/巡回.txt', text: 'tree("C")\n\tA' },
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
  expect((await ask('/index.html', { method: 'PUT' })).status).toBe(405);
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

const change = (name: string, was: string | undefined, text: string) => ({
  file: { name, text },
  was: was === undefined ? undefined : { name, text: was },
});
const contentOf = (name: string) => readFile(path(name), 'utf8');

test('writes through a link, keeping the mode and the encoding, and leaves nothing behind', async () => {
  await write({ 'real/a.txt': Buffer.from(`\uFEFF${GUARD}`, 'utf16le') });
  await chmod(path('real/a.txt'), 0o640);
  await symlink(path('real/a.txt'), path('a.txt'));
  const { put, files } = await serve('a.txt', '--port', '0');
  const [was] = (await files()).files;
  expect((await put([{ was, file: { ...was, text: `${GUARD}// 巡回` } }])).status).toBe(204);
  expect(await readFile(path('real/a.txt'))).toEqual(Buffer.from(`\uFEFF${GUARD}// 巡回`, 'utf16le'));
  expect((await lstat(path('a.txt'))).isSymbolicLink()).toBe(true);
  expect((await stat(path('a.txt'))).mode & 0o777).toBe(0o640);
  expect(await readdir(path('real'))).toEqual(['a.txt']);
});

test('writes nothing for another site, another file, a stale page or a bad request', async () => {
  await write({ 'a.txt': GUARD, 'b.txt': 'tree("B")\n\tB', 'other.txt': 'mine' });
  const { address, ask, put } = await serve('a.txt', 'b.txt', '--port', '0');
  const good = change('a.txt', GUARD, 'new');
  expect((await put([good], { origin: 'https://site.example' })).status).toBe(403);
  expect((await put([good], { host: `site.example:${address.port}` })).status).toBe(403);
  for (const name of ['other.txt', './a.txt', path('other.txt'), 'b.tickwood.json']) {
    expect((await put([good, change(name, 'mine', 'new')])).status).toBe(403);
  }
  expect((await put([good, change('b.txt', 'older', 'new')])).status).toBe(409);
  expect((await put([change('a.txt', undefined, 'new')])).status).toBe(409);
  expect((await put({ files: 1 })).status).toBe(400);
  const tooLong = { method: 'PUT', headers: { 'content-length': 2 ** 30, connection: 'close' } };
  expect((await ask('/api/files', tooLong)).status).toBe(413);
  expect([await contentOf('a.txt'), await contentOf('other.txt')]).toEqual([GUARD, 'mine']);
  expect(await readdir(path('.'))).toHaveLength(3);
});

test('makes the companion beside a whole project of the same name, and finds it again', async () => {
  await write({ 'Guard.BT.txt': GUARD });
  await run('convert', 'Guard.BT.txt', '-o', 'Guard.tickwood.json');
  const { put, files } = await serve('Guard.BT.txt', '--port', '0');
  const companion = 'Guard.companion.tickwood.json';
  expect(await files()).toMatchObject({ files: [{ name: 'Guard.BT.txt' }], companion });
  const behaviours = [{ task: 'HasTarget', kind: 'pattern', results: 'R' }];
  const text = JSON.stringify({
    format: 'tickwood',
    version: 1,
    scripts: ['Guard.BT.txt'],
    trees: [],
    behaviours,
  });
  expect((await put([change(companion, undefined, text)])).status).toBe(204);
  expect((await files()).files).toMatchObject([{ name: 'Guard.BT.txt' }, { name: companion, text }]);
  expect((await run('run', 'Guard.BT.txt', '--ticks', '1')).out).toContain('running');
  expect(await run('convert', 'Guard.BT.txt', '-o', companion)).toMatchObject({ code: 1 });
  expect((await run('check', companion)).out).toContain('companion of Guard.BT.txt');
});

test('starts with a script that needs mending, on which the other commands fail', async () => {
  await write({ 'a.txt': 'tree("Root")\n\tSay(\n' });
  expect((await (await serve('a.txt', '--port', '0')).files()).files).toHaveLength(1);
  for (const command of [['check'], ['run'], ['convert', '-o', 'b.txt']]) {
    expect((await run(...command, 'a.txt')).code).toBe(1);
  }
});

test('writes nothing for a page that read like files from another folder', async () => {
  await write({ 'one/a.txt': GUARD, 'two/a.txt': GUARD });
  const [one, two] = [await serve('one/a.txt', '--port', '0'), await serve('two/a.txt', '--port', '0')];
  const headers = { 'if-match': (await fetch(new URL('api/files', one.address))).headers.get('etag') };
  expect((await two.put([change('a.txt', GUARD, 'new')], headers)).status).toBe(409);
  expect((await one.put([change('a.txt', GUARD, 'new')], headers)).status).toBe(204);
  expect([await contentOf('one/a.txt'), await contentOf('two/a.txt')]).toEqual(['new', GUARD]);
});

test('keeps a page’s backup for any port that serves any of its files, and away from them', async () => {
  await write({ 'a.txt': GUARD, 'b.txt': 'tree("B")\n\tB', 'c.txt': GUARD });
  const start = (...files: string[]) => serve(...files, '--port', '0');
  const [first, reordered, fewer, other] = await Promise.all([
    start('a.txt', 'b.txt'),
    start('b.txt', 'a.txt'),
    start('a.txt'),
    start('c.txt'),
  ]);
  const backup = { paths: (await first.files()).paths, id: 'abc', record: { name: '巡回' } };
  const put = (body: unknown) => first.ask('/api/backups', { method: 'PUT' }, JSON.stringify(body));
  const backupsOf = async ({ ask }) => JSON.parse((await ask('/api/backups')).body);
  expect((await put({ ...backup, id: '../abc' })).status).toBe(400);
  const answers = await Promise.all([backup, backup, backup].map(put));
  expect(answers.map(({ status }) => status)).toEqual([204, 204, 204]);
  expect(await Promise.all([reordered, fewer, other].map(backupsOf))).toEqual([[backup], [backup], []]);
  expect(await readdir(path('.'))).toEqual(['a.txt', 'b.txt', 'c.txt']);
  await put({ ...backup, record: undefined });
  expect(await backupsOf(reordered)).toEqual([]);
});

test('gives only its own files at the last commit, or says why it cannot', async () => {
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: path('repo'),
      stdio: 'pipe',
    });
  await write({ 'repo/Guard.txt': GUARD, 'repo/Other.txt': GUARD });
  const { ask } = await serve('repo/Guard.txt', '--port', '0');
  const committed = async () => JSON.parse((await ask('/api/commit')).body);
  git('init');
  expect(await committed()).toEqual({ error: 'The git repository has no commit yet.' });
  git('add', 'Other.txt');
  git('commit', '-m', 'Other');
  expect(await committed()).toEqual({ error: 'That commit does not have Guard.txt.' });
  git('add', '.');
  git('commit', '-m', 'Guard');
  await write({ 'repo/Guard.txt': 'tree("Root")\n\tFlee' });
  expect((await committed()).files).toEqual([{ name: 'Guard.txt', text: GUARD }]);
  expect((await ask('/api/commit', { method: 'PUT' }, '[]')).status).toBe(405);
});

test('the last commit has the files that the project included then', async () => {
  const xml = (inner: string) => `<root BTCPP_format="4">${inner}</root>`;
  const main = '<BehaviorTree ID="Main"><SubTree ID="Dock"/></BehaviorTree>';
  const old = {
    'robot/main.xml': xml(`<include path="parts/dock.xml"/>${main}`),
    'robot/parts/dock.xml': xml('<BehaviorTree ID="Dock"><Charge/></BehaviorTree>'),
  };
  await write(old);
  for (const args of ['init', 'add .', '-c user.name=Test -c user.email=test@example.com commit -m Trees'])
    execFileSync('git', args.split(' '), { cwd: path('robot'), stdio: 'pipe' });
  await write({ 'robot/main.xml': xml(main), 'robot/parts/dock.xml': '' });
  const { ask } = await serve('robot/main.xml', '--port', '0');
  expect(JSON.parse((await ask('/api/commit')).body).files).toMatchObject([
    { name: 'main.xml', text: old['robot/main.xml'] },
    { name: 'parts/dock.xml', text: old['robot/parts/dock.xml'] },
  ]);
});
