import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { GUARD, PATROL, SCRIPTS } from '../dialects/beehave/format/testing/samples.ts';
import { pathsInFolder } from '../files/served.ts';
import { FileSet } from './file-set.ts';
import { ServedFolder } from './served-folder.ts';

const USES_FLEE = 'tree("Root")\n\ttree("Flee")\n';
const FLEE = { name: 'Flee.txt', text: 'tree("Flee")\n\tDash\n' };
const FILES = { 'a/AI.txt': USES_FLEE, 'b/AI.txt': USES_FLEE, [FLEE.name]: FLEE.text, 'notes.txt': 'mine' };
const xml = (name, rest = '') =>
  `<root BTCPP_format="4">${rest}<BehaviorTree ID="${name}"><AlwaysSuccess/></BehaviorTree></root>`;

function serve(files) {
  const folder = mkdtempSync(join(tmpdir(), 'tickwood-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const write = (more) => {
    for (const [name, text] of Object.entries(more)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
  };
  write(files);
  const served = new ServedFolder(folder);
  const project = (name) => served.project(pathsInFolder(folder, name));
  const namesIn = async (name) => (await (await project(name)).read()).files.map((file) => file.name);
  const listed = async () => (await served.list()).projects.map(({ name }) => name);
  return { folder, served, write, project, namesIn, listed };
}

test('lists projects with their problems, and follows the disk', async () => {
  const { folder, served, write, listed } = serve({ ...FILES, 'cut.tickwood.json': '{"format"' });
  expect(await listed()).toEqual(['a/AI.txt', 'b/AI.txt']);
  write({ 'new/deep/nav.xml': xml('Nav'), 'a/AI.txt': 'tree("Root")\n\ttree("Gone")\n' });
  rmSync(join(folder, 'b'), { recursive: true });
  await vi.waitFor(async () =>
    expect(await served.list()).toMatchObject({
      projects: [
        { name: 'Flee.txt' },
        { name: 'a/AI.txt', problems: { errors: 1, first: expect.stringContaining('Gone') } },
        { name: 'new/deep/nav.xml', format: expect.stringContaining('XML'), problems: { errors: 0 } },
      ],
      skipped: [expect.stringContaining('cut.tickwood.json')],
    }),
  );
});

test('writes only the files of the project that is asked for', async () => {
  const { folder, project } = serve(FILES);
  for (const name of ['notes.txt', '../a/AI.txt', 'none.txt'])
    await expect(project(name)).rejects.toMatchObject({ status: 404 });
  const files = await project('a/AI.txt');
  for (const name of ['notes.txt', 'b/AI.txt']) {
    const writes = [{ file: { name, text: '' }, was: { name, text: FILES[name] } }];
    await expect(files.write(writes)).rejects.toMatchObject({ status: 403 });
  }
  await files.write([{ file: { name: 'a/AI.tickwood.json', text: '{}' } }]);
  expect(readFileSync(join(folder, 'a/AI.tickwood.json'), 'utf8')).toBe('{}');
});

test('of two saves to a file that two projects share, one is refused, and both then read the other', async () => {
  const { project } = serve(FILES);
  const sets = [await project('a/AI.txt'), await project('b/AI.txt')];
  const saves = sets.map((set, at) =>
    set.write([{ was: FLEE, file: { ...FLEE, text: `${FLEE.text}//${at}` } }]),
  );
  expect(await Promise.allSettled(saves)).toMatchObject([
    { status: 'fulfilled' },
    { reason: { status: 409 } },
  ]);
  for (const set of sets) expect((await set.read()).files[1].text).toBe(`${FLEE.text}//0`);
});

test('a project is not given the companion that another keeps beside a shared file', async () => {
  const companion = JSON.stringify({ format: 'tickwood', version: 1, scripts: ['Flee.txt', 'Own.txt'] });
  const { namesIn } = serve({ ...FILES, 'Own.txt': USES_FLEE, 'Flee.tickwood.json': companion });
  expect(await namesIn('a/AI.txt')).toEqual(['a/AI.txt', 'Flee.txt']);
  expect(await namesIn('Own.txt')).toEqual(['Own.txt', 'Flee.txt', 'Flee.tickwood.json']);
});

test('an open project keeps its files through a mistake, and takes in one that joins', async () => {
  const { folder, write, namesIn, listed } = serve(FILES);
  await namesIn('a/AI.txt');
  write({ 'a/AI.txt': 'tree("Root")\n\tSay(\n' });
  expect([await listed(), await namesIn('a/AI.txt')]).toEqual([['b/AI.txt'], ['a/AI.txt', 'Flee.txt']]);
  write({ 'a/AI.txt': USES_FLEE, 'a/Near.txt': FLEE.text });
  await listed();
  expect(await namesIn('a/AI.txt')).toEqual(['a/AI.txt', 'a/Near.txt']);
  rmSync(join(folder, 'a/Near.txt'));
  await listed();
  expect(await namesIn('a/AI.txt')).toEqual(['a/AI.txt', 'Flee.txt']);
});

test('the folder’s own path gives its Godot project, whatever else it holds', async () => {
  const game = Object.fromEntries([GUARD, PATROL, ...SCRIPTS].map(({ name, text }) => [name, text]));
  const { folder, served } = serve({ ...FILES, ...game });
  delete game['actors/player.gd'];
  const { paths, files } = await (await served.project(folder)).read();
  expect([paths, files.map(({ name }) => name).toSorted()]).toEqual([folder, Object.keys(game).toSorted()]);
});

test('a game stays open when the scene that named it is deleted', async () => {
  const game = Object.fromEntries([GUARD, PATROL, ...SCRIPTS].map(({ name, text }) => [name, text]));
  const { folder, namesIn, listed } = serve({ ...FILES, ...game });
  await namesIn(GUARD.name);
  rmSync(join(folder, GUARD.name));
  await listed();
  expect((await namesIn(GUARD.name))[0]).toBe(PATROL.name);
});

test('files are read again only when one of them changes, or a missing one appears', async () => {
  const { folder, write } = serve({ 'main.xml': xml('Main', '<include path="sub/more.xml"/>') });
  const files = new FileSet([join(folder, 'main.xml')]);
  const first = await files.read();
  expect(await files.read()).toBe(first);
  for (const text of [xml('One'), xml('Other')]) {
    write({ 'sub/more.xml': text });
    expect((await files.read()).files[1].text).toBe(text);
  }
});
