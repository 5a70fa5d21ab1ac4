import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { LIMITS } from '../model/limits.ts';
import { FileSet } from './file-set.ts';
import { examine } from './report.ts';

let folder = '';
beforeEach(async () => void (folder = await mkdtemp(join(tmpdir(), 'tickwood-'))));
afterEach(() => rm(folder, { recursive: true }));

const path = (name: string) => join(folder, name);

async function write(name: string, text: string) {
  await mkdir(dirname(path(name)), { recursive: true });
  await writeFile(path(name), text);
}

const xml = (tree: string, ...includes: string[]) =>
  `<root BTCPP_format="4" main_tree_to_execute="Main">
${includes.map((include) => `<include path="${include}"/>\n`).join('')}<BehaviorTree ID="${tree}"><A/></BehaviorTree></root>`;

test('opens each included file once, and says which it passes over', async () => {
  await write('main.xml', xml('Main', 'sub/a.xml', 'gone.xml', path('far.xml'), 'notes.txt', 'package.xml'));
  await write('sub/a.xml', xml('A1', '../main.xml', './b.xml', 'b.xml'));
  await write('sub/b.xml', xml('B1', 'a.xml'));
  await write('far.xml', xml('Far'));
  await write('notes.txt', xml('Notes'));
  await write('package.xml', '<package/>');
  const { opened, findings } = await examine([path('main.xml')]);
  expect(opened!.document.project.trees.map(({ name }) => name)).toEqual(['Main', 'A1', 'B1']);
  expect(findings.map(({ severity, code, line }) => `${severity} ${code} ${line}`)).toEqual(
    [3, 4, 5, 6].map((line) => `warning unopened-file ${line}`),
  );
});

test('a missing entry is an error unless an absent file could hold it', async () => {
  await write('alone.xml', xml('Other'));
  await write('part.xml', xml('Other', 'gone.xml'));
  expect((await examine([path('alone.xml')])).findings[0]).toMatchObject({
    code: 'no-entry',
    severity: 'error',
  });
  expect((await examine([path('part.xml')])).findings[0]).toMatchObject({
    code: 'no-entry',
    severity: 'warning',
  });
});

test('refuses too many includes', async () => {
  await write('main.xml', xml('Main', ...Array<string>(LIMITS.namedFiles + 1).fill('main.xml')));
  expect((await examine([path('main.xml')])).findings).toMatchObject([{ code: 'too-large' }]);
});

test('an included file is saved only within the folders of those given', async () => {
  await write('robot/main.xml', xml('Main', 'sub/near.xml', '../far.xml', 'link.xml'));
  for (const name of ['robot/sub/near', 'far', 'linked']) await write(`${name}.xml`, xml(name));
  await symlink(path('linked.xml'), path('robot/link.xml'));
  const set = new FileSet([path('robot/main.xml')]);
  const [, near, ...outside] = (await set.read()).files;
  expect(outside).toHaveLength(2);
  for (const was of outside)
    await expect(set.write([{ was, file: { ...was, text: '' } }])).rejects.toThrow('outside');
  await set.write([{ was: near, file: { ...near!, text: xml('Saved') } }]);
  expect(await readFile(path('robot/sub/near.xml'), 'utf8')).toBe(xml('Saved'));
});
