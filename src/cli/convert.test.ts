import { link, readFile, readdir, symlink } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { SENTRY } from '../dialects/beehave/format/testing/sentry.ts';
import { DELIVERY } from '../dialects/btcpp/format/testing/samples.ts';
import { packedContentOf } from '../files/web-page-parts.ts';
import { readPageContent } from '../files/web-page.ts';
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

const read = (name: string) => readFile(path(name), 'utf8');

test('replaces an untouched skeleton, and a filled-in one only by force', async () => {
  const convert = (...more: string[]) => run('convert', 'a.txt', '-o', 'a.gd', ...more);
  await write({ 'a.txt': GUARD });
  await convert();
  await write({ 'a.txt': GUARD.replace('Patrol', 'Wander'), 'a.gd': `\uFEFF${await read('a.gd')}` });
  expect((await convert()).code).toBe(0);
  const skeleton = await read('a.gd');
  const filled = skeleton.replace('\tpass', '\tstop()');
  await write({ 'a.gd': filled });
  expect(await convert()).toEqual({
    code: 1,
    out: '',
    err: expect.stringMatching(/lost:\n +line \d+: stop\(\)\n.*--force/),
  });
  expect(await read('a.gd')).toBe(filled);
  expect((await convert('--force')).code).toBe(0);
  expect(await read('a.gd')).toBe(skeleton);
});

test.each([
  ['out.json', GUARD, '"name": "Patrol"', '"name": "Patrol", "label": "Mine"'],
  ['out.json', GUARD, '"name": "Patrol"', '"name": "Patrol", "disabled": true'],
  ['out.txt', GUARD.replace('@reactiveFallback', 'fallback'), 'Patrol\n', 'Patrol\n\t\tPatrol\n'],
  ['out.xml', DELIVERY, '</root>', '<BehaviorTree ID="Mine"><AlwaysSuccess/></BehaviorTree>\n</root>'],
])('case %#: %s follows its source until it is edited by hand', async (output, source, from, to) => {
  const convert = async (text: string) => {
    await write({ source: text });
    return (await run('convert', 'source', '-o', output)).code;
  };
  const earlier = source.replace('Attack', 'Bite').replaceAll(/\bSequence\b/g, 'Fallback');
  expect(earlier).not.toBe(source);
  expect([await convert(earlier), await convert(source)]).toEqual([0, 0]);
  const edited = (await read(output)).replace(from, to);
  await write({ [output]: edited });
  expect([await convert(source), await read(output)]).toEqual([1, edited]);
});

test('an untouched output of other files is kept, since it may be the last copy', async () => {
  await write({ 'a.txt': GUARD, 'b.txt': GUARD.replace('Patrol', 'Wander') });
  await run('convert', 'a.txt', '-o', 'out.json');
  expect(await run('convert', 'b.txt', '-o', 'out.json')).toMatchObject({
    code: 1,
    err: expect.stringContaining('Patrol'),
  });
});

test('never puts a project in place of one of its parts, by any name', async () => {
  const tree = (id: string) => `<BehaviorTree ID="${id}">\n<AlwaysSuccess/>\n</BehaviorTree>`;
  const files = {
    'main.xml': `<root BTCPP_format="4" main_tree_to_execute="A">\n<include path="part.xml"/>\n${tree('A')}\n</root>`,
    'part.xml': `<root BTCPP_format="4">\n${tree('B')}\n</root>`,
  };
  await write(files);
  await link(path('part.xml'), path('hard.xml'));
  await symlink('part.xml', path('soft.xml'));
  for (const output of ['main.xml', 'part.xml', 'hard.xml', 'soft.xml'])
    expect(await run('convert', 'main.xml', '-o', output)).toMatchObject({
      code: 1,
      err: expect.stringContaining('one of the files being converted'),
    });
  expect([await read('main.xml'), await read('part.xml')]).toEqual(Object.values(files));
  expect((await run('convert', 'part.xml', '-o', 'part.xml')).code).toBe(0);
});

test('a refused scene gets no scripts beside it, and force keeps a script that is there', async () => {
  await write({ 's.tscn': SENTRY.text });
  await run('convert', 's.tscn', '-o', 's.json');
  expect((await run('convert', 's.json', '-o', 's.tscn')).code).toBe(1);
  expect((await readdir(path('.'))).toSorted()).toEqual(['s.json', 's.tscn']);
  const { out } = await run('convert', 's.json', '-o', 'new/s.tscn');
  const script = /Wrote (.*\.gd)\./.exec(out)![1]!;
  await write({ [script]: 'mine' });
  expect((await run('convert', 's.json', '-o', 'new/s.tscn', '--force')).out).toContain(`Kept ${script}.`);
  expect(await read(script)).toBe('mine');
});

test('options that the output cannot hold are named', async () => {
  await write({ 'a.xml': DELIVERY, 'b.BT.txt': GUARD });
  const options = ['--set', 'laps=2', '--setting', 'nav2=kilted'];
  expect((await run('convert', 'a.xml', '-o', 'lossy.xml', ...options)).err).toMatch(
    /cannot hold --set laps=2.*\n.*cannot hold --setting nav2=kilted/,
  );
  expect((await run('convert', 'a.xml', '-o', 'whole.json', ...options)).err).not.toContain('cannot hold');
}, 30_000);

test('a web page says what it includes, has no folders in it, and replaces no work', async () => {
  await write({ 'ai/a.txt': GUARD, 'b.txt': 'tree("Root")\n\tWait(', 'notes.html': '<p>Notes' });
  const first = await run('convert', path('ai/a.txt'), '-o', 'out.html', '--tree', 'Fight');
  expect(first).toMatchObject({ code: 0, err: expect.stringMatching(/editor\n.* of a.txt\n +--tree Fight/) });
  const text = packedContentOf(await readFile(path('out.html'), 'utf8'))!;
  expect((await readPageContent({ name: '', text })).files).toEqual([{ name: 'a.txt', text: GUARD }]);

  await write({ 'ai/a.txt': `${GUARD}// More` });
  expect((await run('convert', 'ai/a.txt', '-o', 'out.html')).code).toBe(0);
  for (const output of ['out.html', 'notes.html'])
    expect(await run('convert', 'b.txt', '-o', output)).toMatchObject({
      code: 1,
      err: expect.stringContaining('--force'),
    });
  expect(await readFile(path('notes.html'), 'utf8')).toBe('<p>Notes');
  expect((await run('convert', 'b.txt', '-o', 'notes.html', '--force')).code).toBe(0);
});
