import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { CENSUS_CODE, CENSUS_OF_NOTHING } from '../simulation/sandbox/testing/census.ts';
import { builtCli } from './testing/built-cli.ts';

const { write, run } = builtCli();

async function runCode(code: string, ...options: string[]) {
  const project = {
    format: 'tickwood',
    version: 1,
    dialect: 'core',
    trees: [{ name: 'Root', root: { type: 'task', name: 'Think' } }],
    behaviours: [{ task: 'Think', kind: 'code', code }],
  };
  await write({ 'code.tickwood.json': JSON.stringify(project) });
  return run('run', 'code.tickwood.json', '--ticks', '2', ...options);
}

test('task code finds no network, storage, DOM or file system', async () => {
  const { code, out, err } = await runCode(CENSUS_CODE);
  expect({ code, err }).toEqual({ code: 0, err: '' });
  expect(out.match(/(?<=info in tick \d: ).*/g)).toEqual([CENSUS_OF_NOTHING, CENSUS_OF_NOTHING]);
});

test('an endless loop is a fault at its line, and the run goes on', async () => {
  const { code, out, err } = await runCode('function tick() {\n  while (true) {}\n}', '--json');
  expect(code).toBe(1);
  expect(out.match(/"root":"F"/g)).toHaveLength(2);
  expect(err).toMatch(/fault in tick 2: Think: .* steps .*\(line 2\)/);
});

test('a stub replaces task code', async () => {
  expect(await runCode('not code', '--stub', 'Think=R')).toMatchObject({ code: 0, err: '' });
});

test('a stub replaces those of single uses, and writes what the task’s own did', async () => {
  const children = [
    { type: 'task', name: 'A' },
    { id: 'b', type: 'task', name: 'A' },
    { type: 'check', args: ['n == 1'] },
  ];
  const behaviours = [
    { task: 'A', kind: 'pattern', results: 'F', writes: [{ key: 'n', value: 1 }] },
    { task: 'A', node: 'b', kind: 'pattern', results: 'R' },
  ];
  const trees = [{ name: 'Root', root: { type: 'sequence', children } }];
  await write({ 'own.tickwood.json': JSON.stringify({ format: 'tickwood', version: 2, trees, behaviours }) });
  const { out } = await run('run', 'own.tickwood.json', '--ticks', '1', '--json', '--stub', 'A=S');
  expect(JSON.parse(out)).toMatchObject({ calls: ['A', 'A'], root: 'S' });
});

test('a stub for a built-in node that is not simulated counts as used', async () => {
  const tree = '<GoalUpdatedController><Plan/></GoalUpdatedController>';
  await write({
    'robot.xml': `<root BTCPP_format="4"><BehaviorTree ID="Main">${tree}</BehaviorTree></root>`,
  });
  const { err } = await run('run', 'robot.xml', '--stub', 'GoalUpdatedController=S', '--stub', 'Other=S');
  expect(err.match(/(?<=task named )\w+/g)).toEqual(['Other']);
});

function xml(trees: Record<string, string>): string {
  const definitions = Object.entries(trees).map(
    ([id, body]) => `<BehaviorTree ID="${id}">${body}</BehaviorTree>`,
  );
  return `<root BTCPP_format="4">${definitions.join('')}</root>`;
}

async function runTrees(trees: Record<string, string>, ...options: string[]) {
  await write({ 'robot.xml': xml(trees) });
  return run('run', 'robot.xml', '--ticks', '1', ...options);
}

const WASH = { Soak: '<Fill/>', Main: '<Sequence><SubTree ID="Soak"/><Drain/></Sequence>' };

test.each([
  [WASH, [], 0, /Fill, Drain/, /so Main runs/],
  [WASH, ['--tree', 'Soak'], 0, /Fill\n/, /^$/],
  [{ ...WASH, MainTree: '<Spin/>' }, [], 0, /Spin/, /so MainTree runs/],
  [{ ...WASH, Dry: '<Spin/>' }, [], 1, /^$/, /Soak, Main, Dry.*--tree/s],
  [WASH, ['--tree', 'Rinse'], 2, /^$/, /Choose from: Soak, Main/],
  [WASH, ['--setting', 'speed=3'], 2, /^$/, /There are: .*version/],
  [WASH, ['--setting', 'version=9'], 2, /^$/, /Choose from: 4, 3/],
  [WASH, ['--set', 'laps'], 2, /^$/, /a name, = and a value/],
  [
    { Main: '<Repeat num_cycles="{laps}"><Swim/></Repeat>' },
    ['--set', 'laps=2'],
    0,
    /succeeded +Swim, Swim\n/,
    /^$/,
  ],
  [{ Main: `<Swim _failureIf="pool != 'a=b'"/>` }, ['--set', 'pool=a=b'], 0, /succeeded +Swim/, /^$/],
])('chooses the entry and applies the options (%#)', async (trees, options, code, out, err) => {
  expect(await runTrees(trees, ...options)).toEqual({
    code,
    out: expect.stringMatching(out),
    err: expect.stringMatching(err),
  });
});

test('convert writes the options into its output', async () => {
  await write({ 'robot.xml': xml(WASH) });
  await run('convert', 'robot.xml', '-o', 'out.xml', '--tree', 'Soak');
  expect(await run('run', 'out.xml', '--ticks', '1')).toMatchObject({
    out: 'tick 1  succeeded  Fill\n',
    err: '',
  });
});

test('--autopilot leaves a team key alone once --set gives it', async () => {
  const project = JSON.parse(
    await readFile(new URL('../../public/examples/squad.tickwood.json', import.meta.url), 'utf8'),
  );
  await write({
    'alone.tickwood.json': JSON.stringify({ ...project, world: undefined, behaviours: [], scenarios: [] }),
  });
  const args = ['run', 'alone.tickwood.json', '--autopilot', '--ticks', '600'];
  const [free, held] = [await run(...args), await run(...args, '--set', 'alert=calm')];
  expect(free.err).toContain('assumed: alert');
  expect(held.err).not.toContain('assumed: alert');
  expect(held.code).toBe(0);
  expect(held.out).not.toBe(free.out);
});

test('--autopilot supplies an entry and a missing tree, and says so on standard error', async () => {
  await write({ 'slime.BT.txt': 'tree("Slime")\n  sequence\n    IsHungry\n    tree("Eat")\n' });
  expect((await run('run', 'slime.BT.txt')).code).toBe(1);
  const { code, out, err } = await run('run', 'slime.BT.txt', '--autopilot', '--ticks', '300', '--json');
  expect(code).toBe(0);
  expect(err.match(/^assumed: \w+/gm)).toEqual(['assumed: Slime', 'assumed: Eat', 'assumed: IsHungry']);
  expect(out).toContain('"starts":["IsHungry","Eat"]');
});

test('a misspelt value fails check, but the tree runs and converts, as it would run in a game', async () => {
  const blackboard = [{ key: 'alert', value: 'calm', oneOf: ['calm', 'search'] }];
  const trees = [{ name: 'Root', root: { type: 'check', args: ["alert == 'serach'"] } }];
  await write({ 'typo.json': JSON.stringify({ format: 'tickwood', version: 2, trees, blackboard }) });
  const [checked, ...others] = await Promise.all([
    run('check', 'typo.json'),
    run('run', 'typo.json', '--ticks', '1'),
    run('convert', 'typo.json', '-o', 'typo.d.ts'),
  ]);
  expect(checked).toMatchObject({ code: 1, out: expect.stringContaining('error: Check') });
  for (const other of others)
    expect(other).toMatchObject({ code: 0, err: expect.stringContaining('warning: Check') });
});
