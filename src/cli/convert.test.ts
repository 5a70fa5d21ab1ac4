import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { DELIVERY } from '../dialects/btcpp/xml/testing/samples.ts';
import { GUARD, builtCli } from './testing/built-cli.ts';

const { path, write, run } = builtCli();

test('XML converts to itself unchanged, and to JSON and back', async () => {
  await write({ 'a.xml': DELIVERY });
  for (const [from, to] of [
    ['a.xml', 'same.xml'],
    ['a.xml', 'b.json'],
    ['b.json', 'c.xml'],
  ])
    expect((await run('convert', from!, '-o', to!)).code).toBe(0);
  expect(await readFile(path('same.xml'), 'utf8')).toBe(DELIVERY);
  expect(JSON.parse((await run('check', 'c.xml', '--json')).out)).toMatchObject({
    format: 'btcpp',
    trees: 2,
    nodes: 8,
  });
}, 30_000);

test('conversion between dialects is refused with the reason', async () => {
  await write({ 'a.xml': DELIVERY, 'b.BT.txt': GUARD });
  for (const [from, to] of [
    ['a.xml', 'out.BT.txt'],
    ['b.BT.txt', 'out.xml'],
  ])
    expect(await run('convert', from!, '-o', to!)).toMatchObject({
      code: 1,
      err: expect.stringContaining('run differently'),
    });
}, 30_000);
