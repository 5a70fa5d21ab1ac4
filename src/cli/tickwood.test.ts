import { once } from 'node:events';
import { readFile, readdir, symlink, truncate, unlink } from 'node:fs/promises';
import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { LIMITS } from '../model/limits.ts';
import { MockRobot } from './robot/testing/mock-robot.ts';
import { GUARD, builtCli } from './testing/built-cli.ts';

const { path, write, start, run } = builtCli();
const jsonLines = (out: string) =>
  out
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

test.each([
  [['--colour'], 'unknown option'],
  [['--port', '70000'], '0 to 65535'],
  [['check'], 'missing required argument'],
  [['check', 'a', '--port', '1', '--json'], 'unknown option'],
  [['convert', 'a'], '--output'],
  [['convert', 'a', '-o', 'a.png'], '.tickwood.json'],
  [['run', 'a', '--ticks', '1.5'], 'whole number'],
  [['run', 'a', '--ticks', '-1'], '0 or more'],
  [['run', 'a', '--dt', '0,5'], 'seconds'],
  [['run', 'a', '--dt', '1/0'], 'seconds'],
  [['run', 'a', '--seed', ''], 'whole number'],
  [['run', 'a', '--stub', 'A=RX'], 'Chase=RRS'],
  [['run', 'a', '--stub', 'A=R', '--stub', 'A=S'], 'already has a stub'],
  [['--control'], '--control needs --robot'],
  [['--robot', 'tcp://localhost'], 'HOST:PORT'],
])('%j is wrong usage', async (args, cause) => {
  expect(await run(...args)).toEqual({ code: 2, out: '', err: expect.stringContaining(cause) });
});

test('--help lists the commands', async () => {
  expect(await run('--help')).toEqual({
    code: 0,
    out: expect.stringMatching(/check.*convert.*run/s),
    err: '',
  });
});

describe('--robot', () => {
  test('says how to add zeromq, which is not in the bundle', async () => {
    const { code, err } = await run('--robot', '127.0.0.1', '--port', '0', '--no-open');
    expect([code, err]).toEqual([
      1,
      expect.stringMatching(/zeromq, which is not installed\. Run "npm install/),
    ]);
  });

  test.skipIf(process.platform === 'win32').for(['SIGINT', 'SIGTERM', 'SIGHUP'] as const)(
    'frees a blocked robot before it ends by %s',
    async (signal, { onTestFinished }) => {
      await symlink(resolve('node_modules'), path('../node_modules'));
      const robot = await new MockRobot().listen();
      onTestFinished(() => (robot.close(), unlink(path('../node_modules'))));
      const child = start('--robot', `127.0.0.1:${robot.port}`, '--control', '--port', '0', '--no-open');
      const { host, origin } = new URL(/http:\S+/.exec(String(await once(child.stdout, 'data')))![0]);
      const editor = new WebSocket(`ws://${host}/live/editor`, { origin }).on('error', () => {});
      const say = (message: object) => editor.send(JSON.stringify(message));
      editor.on('message', (data: Buffer) => {
        const { type, games } = JSON.parse(String(data));
        if (type === 'held') child.kill(signal);
        if (!games?.[0]?.agents[0]) return;
        say({ type: 'attach', game: games[0].id });
        say({ type: 'watch', agent: games[0].agents[0].id });
        say({ type: 'stops', stops: [{ node: 0, skip: 0 }] });
      });
      const exit = once(child, 'exit');
      await expect.poll(() => robot.hooks.size, { timeout: 10_000 }).toBe(1);
      expect([await robot.reach(1), await exit, robot.hooks.size]).toEqual(['SKIPPED', [null, signal], 0]);
    },
  );
});

describe('check', () => {
  test('counts a sound project, once however often its file is named', async () => {
    await write({ 'Guard.txt': GUARD });
    expect(await run('check', 'Guard.txt', './Guard.txt')).toEqual({
      code: 0,
      out: 'Guard (panda): 2 trees, 6 nodes, no problems.\n',
      err: '',
    });
    const { out } = await run('check', 'Guard.txt', '--json');
    expect(JSON.parse(out)).toEqual({ format: 'panda', trees: 2, nodes: 6, problems: [] });
  });

  test('takes a blank script as one with no trees, as Panda does', async () => {
    await write({ 'a.txt': '\n', 'b.txt': GUARD });
    expect(await run('check', 'a.txt', 'b.txt')).toMatchObject({ code: 0, err: '' });
  });

  test('places each problem in its own file', async () => {
    const json = '{"format": "tickwood", "version": 1, "trees": [{"name": "B", "root":\n{"type": "not"}}]}';
    await write({ 'a.txt': 'tree("A")\n\tsequence\n\t\ttree("B")\n\t\ttree("C")\n', 'b.json': json });
    const { code, out } = await run('check', 'a.txt', 'b.json', '--json');
    expect(code).toBe(1);
    expect(JSON.parse(out).problems).toMatchObject([
      { severity: 'error', code: 'unknown-tree', file: 'a.txt', line: 4 },
      { severity: 'error', code: 'child-count', file: 'b.json', line: 2 },
      { severity: 'error', code: 'no-entry', file: 'a.txt', line: null },
    ]);
    expect((await run('check', 'a.txt', 'b.json')).out).toMatch(/^a\.txt:4: error: .*"C".*3 errors\.\n$/s);
  });

  test.each([
    ['missing.txt', null, 'unreadable', null],
    ['.', null, 'encoding', null],
    ['huge.txt', null, 'too-large', null],
    ['latin1.txt', null, 'encoding', 2],
    ['other.json', null, 'unknown-format', 1],
    ['cut.json', 'tickwood', 'syntax', 2],
  ])('answers in JSON alone for %s', async (file, format, code, line) => {
    const latin1 = Buffer.from('tree("Root")\n\tCafé', 'latin1');
    await write({ 'huge.txt': '', 'latin1.txt': latin1, 'other.json': '{}', 'cut.json': '{\n"format"' });
    await truncate(path('huge.txt'), LIMITS.fileBytes + 1);
    const result = await run('check', file, '--json');
    expect(result).toMatchObject({ code: 1, err: '' });
    const problem = { severity: 'error', code, message: expect.any(String), file, line };
    expect(JSON.parse(result.out)).toEqual({ format, trees: 0, nodes: 0, problems: [problem] });
  });

  test("keeps users' text from steering the terminal", async () => {
    await write({
      'a.json': '{"format": "tickwood", "version": 1, "entry": "\\u001b[2J\\u009b", "trees": []}',
    });
    expect((await run('check', 'a.json')).out).toContain('"\\u001b[2J\\u009b"');
    expect(JSON.parse((await run('check', 'a.json', '--json')).out).problems[0].message).toContain(
      '\x1b[2J\x9b',
    );
  });
});

describe('convert', () => {
  test('writes JSON that runs as the script does, and nothing else', async () => {
    await write({ 'Guard.txt': GUARD });
    expect(await run('convert', 'Guard.txt', '-o', 'out.tickwood.json')).toMatchObject({ code: 0, err: '' });
    expect((await readdir(path('.'))).toSorted()).toEqual(['Guard.txt', 'out.tickwood.json']);
    expect(await readFile(path('out.tickwood.json'), 'utf8')).toContain('[{"int": 2}, {"float": 0.5}]');
    const stub = ['--stub', 'HasTarget=FS'];
    expect(await run('run', 'out.tickwood.json', ...stub)).toEqual(await run('run', 'Guard.txt', ...stub));
  });

  test('converts part of a project, and says what is missing', async () => {
    await write({ 'a.txt': 'tree("A")\n\ttree("B")\n' });
    const { code, err } = await run('convert', 'a.txt', '-o', 'a.json');
    expect(code).toBe(0);
    expect(err).toMatch(/warning.*unknown-tree.*warning.*no-entry/s);
  });

  test('gives a script its own bytes, and JSON a script that runs the same', async () => {
    const script = '\uFEFF// 巡回\r\ntree "Root"\r\n   sequence  // go\r\n      Wait 1.50\r\n\r\n      Aim';
    await write({ 'a.txt': script });
    expect((await run('convert', 'a.txt', '-o', 'b.BT.txt')).code).toBe(0);
    expect(await readFile(path('b.BT.txt'), 'utf8')).toBe(script);
    await run('convert', 'a.txt', '-o', 'a.json');
    expect((await run('convert', 'a.json', '-o', 'c.TXT')).code).toBe(0);
    expect(await run('run', 'c.TXT', '--dt', '1')).toEqual(await run('run', 'a.txt', '--dt', '1'));
  });

  test('names the node that a script cannot hold, and writes nothing', async () => {
    await write({ 'a.txt': GUARD });
    const { code, err } = await run('convert', 'a.txt', '-o', 'b.txt');
    expect([code, err]).toEqual([1, expect.stringMatching(/^a\.txt:2: error: .*reactive ?fallback/i)]);
    expect(await readdir(path('.'))).toEqual(['a.txt']);
  });

  test('writes code for the tasks', async () => {
    await write({ 'a.txt': GUARD });
    expect((await run('convert', 'a.txt', '-o', 'Tasks.cs')).code).toBe(0);
    expect(await readFile(path('Tasks.cs'), 'utf8')).toMatch(/\[Task\]\s+.*Attack\(int \w+, float \w+\)/);
  });

  test('leaves the output alone after an error', async () => {
    await write({ 'a.txt': 'tree("Root")\n\tsequence\n', 'a.json': 'before' });
    expect(await run('convert', 'a.txt', '-o', 'a.json')).toMatchObject({ code: 1, out: '' });
    expect(await readFile(path('a.json'), 'utf8')).toBe('before');
  });

  test('says why it cannot write, and leaves nothing behind', async () => {
    await write({ 'a.txt': GUARD, 'a.json/inside': '' });
    const { code, err } = await run('convert', 'a.txt', '-o', 'a.json');
    expect([code, err]).toEqual([1, expect.stringMatching(/^a\.json: The file cannot be written: .+\.\n$/)]);
    expect((await readdir(path('.'))).toSorted()).toEqual(['a.json', 'a.txt']);
  });
});

describe('run', () => {
  const ambush = ['run', 'a.txt', '--ticks', '3', '--stub', 'HasTarget=FFS', '--stub', 'Patrol=r'];

  test('prints one JSON line a tick', async () => {
    await write({ 'a.txt': GUARD });
    expect(jsonLines((await run(...ambush, '--json')).out)).toEqual([
      { tick: 1, calls: ['HasTarget', 'Patrol'], starts: ['HasTarget', 'Patrol'], halts: [], root: 'R' },
      { tick: 2, calls: ['HasTarget', 'Patrol'], starts: ['HasTarget'], halts: [], root: 'R' },
      {
        tick: 3,
        calls: ['HasTarget', 'Attack'],
        starts: ['HasTarget', 'Attack'],
        halts: ['Patrol'],
        root: 'S',
      },
    ]);
  });

  test('prints a table for people', async () => {
    await write({ 'a.txt': GUARD });
    expect((await run(...ambush)).out).toBe(`tick 1  running    HasTarget, Patrol
tick 2  running    HasTarget, Patrol
tick 3  succeeded  HasTarget, Attack  (halted Patrol)
`);
  });

  test('follows --dt and --seed', async () => {
    await write({
      'wait.txt': 'tree("Root")\n\tWait(0.25)',
      'dice.txt': 'tree("Root")\n\trandom\n\t\tA\n\t\tB',
    });
    const { out } = await run('run', 'wait.txt', '--dt', '1/8', '--ticks', '3', '--json');
    expect(jsonLines(out).map(({ root }) => root)).toEqual(['R', 'R', 'S']);
    const [first, again, other] = await Promise.all(
      ['5', '5', '6'].map((seed) => run('run', 'dice.txt', '--seed', seed)),
    );
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  test('reports a stub that no tree uses', async () => {
    await write({ 'a.txt': GUARD });
    const { code, err } = await run('run', 'a.txt', '--stub', 'patrol=R');
    expect([code, err]).toEqual([0, expect.stringMatching(/task named patrol.*write Patrol/)]);
  });

  test('refuses a project with errors', async () => {
    await write({ 'a.txt': 'tree("Root")\n\ttree("Gone")' });
    expect(await run('run', 'a.txt', '--json')).toEqual({
      code: 1,
      out: '',
      err: expect.stringContaining('a.txt:2'),
    });
  });

  test('reports a fault with its line, runs on and exits with 1', async () => {
    await write({ 'a.txt': 'tree("Root")\n\t@check("health < 3")' });
    const { code, out, err } = await run('run', 'a.txt', '--ticks', '2', '--json');
    expect(code).toBe(1);
    expect(jsonLines(out).map(({ root }) => root)).toEqual(['F', 'F']);
    expect(err).toContain('a.txt:2: fault in tick 1: In "health < 3"');
  });

  test('stops quietly when its reader leaves', async () => {
    await write({ 'a.txt': GUARD });
    const child = start('run', 'a.txt', '--ticks', '1000000000000');
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [0, null]]);
  });
});
