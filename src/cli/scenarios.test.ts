import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { builtCli } from './testing/built-cli.ts';

const { path, write, run } = builtCli();

function project(...scenarios: object[]) {
  const children = ['Aim', 'Fire'].map((name) => ({ id: name, type: 'task', name }));
  const trees = [{ name: 'Root', root: { type: 'fallback', children } }];
  return { 'a.json': JSON.stringify({ format: 'tickwood', version: 1, trees, scenarios }) };
}

const aims = (status: string) => [{ tick: 2, kind: 'status', node: 'Aim', status }];

test('prints each result, the first difference and the nodes that never ran, and writes JUnit XML', async () => {
  await write(
    project(
      { name: 'Good', expectations: aims('succeeded') },
      { name: '<a"b>\0巡回', expectations: aims('failed') },
    ),
  );
  const { code, out } = await run('test', 'a.json', '--junit', 'out.xml');
  expect(code).toBe(1);
  expect(out).toContain('pass  Good (2 ticks)');
  expect(out).toContain('a.json:1: Tick 2: Expected Aim to fail, but it succeeded.');
  expect(out).toContain(
    '2 of 3 nodes ran. These never did:\n      a.json:1: Fire in Root\n1 passed, 1 failed.',
  );
  const xml = await readFile(path('out.xml'), 'utf8');
  expect(xml).toContain('<testsuite name="a" tests="2" failures="1">');
  expect(xml).toContain('name="&#60;a&#34;b&#62;?巡回"><failure message="Tick 2: Expected Aim');
});

test('runs code that only a scenario has, and reports as JSON', async () => {
  const stubs = [{ task: 'Aim', kind: 'code', code: 'function tick() { return false; }' }];
  await write(project({ name: 'Code', stubs, expectations: aims('failed') }));
  const { code, out } = await run('test', 'a.json', '--json');
  expect([code, JSON.parse(out)]).toEqual([
    0,
    {
      passed: true,
      scenarios: [{ name: 'Code', passed: true, ticks: 2, failure: null }],
      coverage: { nodes: 3, ran: 3, neverRan: [] },
    },
  ]);
});

test('fails with nothing to run, and never writes its report over a project', async () => {
  await write(project());
  expect(await run('test', 'a.json')).toMatchObject({
    code: 1,
    err: expect.stringContaining('has no scenarios'),
  });
  expect(await run('test', 'missing.json')).toMatchObject({
    code: 1,
    err: expect.stringContaining('cannot be read'),
  });
  expect(await run('test', '--junit', 'a.json', 'a.json')).toMatchObject({ code: 2 });
});

test('its report replaces an old report, and any other file only by force', async () => {
  await write({ ...project({ name: 'Good', expectations: aims('succeeded') }), 'tree.xml': '<root/>' });
  const testing = (...more: string[]) => run('test', 'a.json', '--junit', 'tree.xml', ...more);
  expect(await testing()).toEqual({
    code: 1,
    out: '',
    err: expect.stringMatching(/not a JUnit report.*--force/s),
  });
  expect(await readFile(path('tree.xml'), 'utf8')).toBe('<root/>');
  expect([(await testing('--force')).code, (await testing()).code]).toEqual([0, 0]);
  expect(await readFile(path('tree.xml'), 'utf8')).toContain('name="Good"');
});
