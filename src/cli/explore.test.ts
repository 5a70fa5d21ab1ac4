import { beforeEach, expect, test } from 'vitest';
import { builtCli } from './testing/built-cli.ts';

const { write, run } = builtCli();

const SCRIPT = 'tree("Root")\n\tfallback\n\t\tsequence IsNear Attack\n\t\tWait(1.0)\n\t\tFlee\n';

const withRule = (never: string) =>
  write({
    'foe.tickwood.json': JSON.stringify({
      format: 'tickwood',
      version: 2,
      scripts: ['foe.BT.txt'],
      trees: [],
      rules: [{ name: 'Rule', never }],
    }),
  });

beforeEach(() => write({ 'foe.BT.txt': SCRIPT }));

test('it counts nodes, and places the dead ones', async () => {
  const { code, out } = await run('explore', 'foe.BT.txt', '--json');
  expect({ code, ...JSON.parse(out) }).toEqual({
    code: 0,
    nodes: 6,
    reached: 5,
    never: [
      {
        node: expect.any(String),
        file: 'foe.BT.txt',
        line: 5,
        reason: expect.stringContaining('never fails'),
      },
    ],
    undecided: [],
    rules: [],
  });
});

test('--save writes scenarios that pass and reach as much, and may be repeated', async () => {
  for (const _ of [1, 2])
    expect((await run('explore', 'foe.BT.txt', '--save', 'all.tickwood.json')).code).toBe(0);
  const { code, out } = await run('test', 'all.tickwood.json', '--json');
  expect({ code, ...JSON.parse(out) }).toMatchObject({ code: 0, coverage: { nodes: 6, ran: 5 } });
});

test.each([
  ["running('Attack') && failed('IsNear')", 0, 'holds'],
  ["running('Attack') && health < 30", 1, 'is broken in tick 1. health is 29, Attack keeps running'],
  ["running('Atack')", 0, 'is undecided'],
])('the rule %s exits with %i', async (never, exit, verdict) => {
  await withRule(never);
  const { code, out } = await run('explore', 'foe.BT.txt');
  expect([code, out]).toEqual([exit, expect.stringContaining(`Rule "Rule" ${verdict}.`)]);
});

test('a rule with a mistake is an error', async () => {
  await withRule('running(Attack)');
  expect(await run('explore', 'foe.BT.txt')).toMatchObject({
    code: 1,
    out: '',
    err: expect.stringContaining('[bad-rule]'),
  });
});
