import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { PATROL } from '../dialects/beehave/format/testing/samples.ts';
import { GUARD, builtCli } from './testing/built-cli.ts';

const { path, write, run, setEnv } = builtCli();

const tested = (status: string) =>
  JSON.stringify({
    format: 'tickwood',
    version: 1,
    trees: [{ name: 'Root', root: { id: 'Aim', type: 'task', name: 'Aim' } }],
    scenarios: [{ name: 'Aims', expectations: [{ tick: 1, kind: 'status', node: 'Aim', status }] }],
  });
const XML = '<root BTCPP_format="4"><BehaviorTree ID="Main"><Drive/></BehaviorTree></root>';
const BROKEN = 'tree("Root"';

test('check gives each project with its files, and only --strict fails on a file that is passed over', async () => {
  await write({ '.git/HEAD': '', '.gitignore': '/ai/old.txt', 'ai/old.txt': GUARD });
  await write({ 'ai/a.txt': GUARD, 'ai/b.xml': XML, 'ai/c.txt': BROKEN });
  const { code, out } = await run('check', 'ai', '--json', '--setting', 'nav2=jazzy');
  expect([code, JSON.parse(out)]).toMatchObject([
    0,
    {
      projects: [
        { format: 'panda', trees: 2, problems: [], files: [expect.stringMatching(/^ai.a\.txt$/)] },
        { format: 'btcpp', trees: 1 },
      ],
      problems: [{ severity: 'warning', code: 'unopened-file', line: 1 }],
    },
  ]);
  expect(await run('check', 'ai', '--strict')).toMatchObject({
    code: 1,
    out: expect.stringMatching(/\n2 projects: 1 warning. 1 file was passed over.\n$/),
  });
});

test('files that are named beside a folder of several projects make one more', async () => {
  await write({ 'ai/a.txt': GUARD, 'ai/b.txt': GUARD, 'nav.xml': XML });
  const { code, out } = await run('check', 'ai', 'nav.xml', '--json');
  expect([code, JSON.parse(out).projects]).toMatchObject([0, [{ files: ['nav.xml'] }, {}, {}]]);
});

test('a broken entry does not make its library pass', async () => {
  await write({ 'root.txt': BROKEN, 'lib.txt': 'tree("Flee")\n\tRun\n' });
  const { code, out } = await run('check', '.', '--json');
  expect([code, JSON.parse(out).problems]).toMatchObject([
    1,
    [{ code: 'no-entry' }, { code: 'unopened-file' }],
  ]);
});

test('test writes one summary and one report, and needs a scenario somewhere', async () => {
  await write({
    'x/a.json': tested('succeeded'),
    'x/b.json': tested('failed'),
    'y/c.txt': GUARD,
    'y/d.xml': XML,
  });
  const { code, out } = await run('test', '.', '--junit', 'out.xml');
  expect([code, out]).toEqual([
    1,
    expect.stringMatching(/4 projects, 2 without scenarios: 1 passed, 1 failed.\n$/),
  ]);
  expect(await readFile(path('out.xml'), 'utf8')).toContain(
    '<testsuites tests="4" failures="1" skipped="2">',
  );
  expect(await run('test', 'y')).toMatchObject({ code: 1, out: expect.stringContaining('[no-scenarios]') });
});

test('explore takes each project, and run and clashing files say what to name', async () => {
  await write({ 'ai/a.txt': GUARD, 'ai/b.txt': GUARD });
  expect(JSON.parse((await run('explore', 'ai', '--json')).out).projects).toMatchObject([
    { reached: 6 },
    { reached: 6 },
  ]);
  expect(await run('run', 'ai')).toMatchObject({
    code: 1,
    err: expect.stringMatching(/2 projects.*a\.txt; .*b\.txt/),
  });
  expect((await run('check', 'ai/a.txt', 'ai/b.txt')).out).toContain(
    'give their folder instead: ai [duplicate-tree]',
  );
});

test('a game’s own folder still runs its scenes, whatever other trees it holds', async () => {
  await write({ 'project.godot': '', 'patrol.tscn': PATROL.text, 'a.txt': GUARD });
  expect((await run('convert', '.', '-o', 'out.json')).out).toContain('1 tree');
});

test('annotations are escaped, and stay out of the JSON', async () => {
  await write({ 'a,b%.txt': 'tree("Root")\n\ttree("100% ##[error]")\n' });
  setEnv({ GITHUB_ACTIONS: 'true' });
  const annotation = '::error file=a%2Cb%25.txt,line=2,title=unknown-tree::There is no tree named "100%25 ';
  const { out } = await run('check', '.');
  expect(out).toContain(`\n${annotation}`);
  expect(out).not.toContain('##[');
  const asJson = await run('check', '.', '--json');
  expect(JSON.parse(asJson.out).problems[0].message).toContain('100% ##[error]');
  expect(asJson.err).toContain(annotation);
});
