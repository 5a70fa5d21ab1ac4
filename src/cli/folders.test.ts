import { mkdir, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CAPTAIN, GUARD, PATROL, SCRIPTS } from '../dialects/beehave/format/testing/samples.ts';
import { FileSet } from './file-set.ts';
import { examine } from './report.ts';
import { ServedFolder } from './served-folder.ts';

async function folderOf(files: { name: string; text: string | Uint8Array }[]) {
  const folder = await mkdtemp(join(tmpdir(), 'tickwood-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const { name, text } of files) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text);
  }
  return folder;
}

const GAME = [
  CAPTAIN,
  GUARD,
  PATROL,
  ...SCRIPTS,
  {
    name: 'level.tscn',
    text: '[gd_scene format=3]\n[ext_resource type="PackedScene" path="res://actors/guard.tscn" id="1"]\n[node name="L" type="Node"]\n[node name="G" parent="." instance=ExtResource("1")]\n',
  },
  { ...GUARD, name: '.godot/guard.tscn' },
  { name: 'addons/beehave/plugin.cfg', text: '[plugin]\n\nname="Beehave"\nversion="2.8.1"\n' },
  {
    name: 'addons/beehave/nodes/composites/sequence.gd',
    text: 'class_name SequenceComposite extends Composite',
  },
  { name: 'addons/beehave/nodes/decorators/mine.gd', text: 'extends Decorator' },
  { name: 'old.gd', text: new Uint8Array([0xff, 0x41]) },
];

test('a game’s folder gives its trees, its own nodes and its version, and says what it passed over', async () => {
  const { opened, findings } = await examine([await folderOf(GAME)]);
  const { trees, tasks, settings, entry } = opened!.document.project;
  expect(trees.map(({ name }) => name).toSorted()).toEqual(['captain', 'guard', 'patrol']);
  expect([entry, settings]).toEqual(['captain', [{ name: 'version', value: '2.8.1' }]]);
  const known = tasks.filter(({ ports }) => ports).map(({ name }) => name);
  expect(known.toSorted()).toEqual(['mine', 'sees_player', 'sense', 'strike', 'twice']);
  expect(findings.find(({ code }) => code === 'unopened-file')?.message).toMatch(
    /"old.gd" was not opened: this is not UTF-8/,
  );
});

test('served files have their paths in the folder, and are saved there', async () => {
  const folder = await folderOf(GAME);
  const set = await new ServedFolder(folder).project(undefined);
  const { files, companion } = await set.read();
  expect(files.map(({ name }) => name)).not.toContain('level.tscn');
  expect(companion).toBe('actors/captain.tickwood.json');
  await set.write([{ file: { ...PATROL, text: `${PATROL.text}; new\n` }, was: PATROL }]);
  expect(await readFile(join(folder, PATROL.name), 'utf8')).toContain('; new');
});

test('links out of the folder are not followed, and a folder without trees says so', async () => {
  const folder = await folderOf([{ name: 'notes.txt', text: '' }]);
  await symlink(await folderOf([GUARD]), join(folder, 'elsewhere'), 'junction');
  expect((await examine([folder])).findings).toMatchObject([{ code: 'no-files', file: folder }]);
});

const ROOT_FILE = { name: 'project.godot', text: 'config_version=5\n' };

test('a lone scene brings what it builds on from its project, and nothing else', async () => {
  const moved = GAME.map((file) => (file === PATROL ? { ...file, name: 'moved/patrol.tscn' } : file));
  const folder = await folderOf([...moved, ROOT_FILE]);
  const { opened, findings } = await examine([join(folder, GUARD.name)]);
  const { trees, tasks, settings, entry } = opened!.document.project;
  expect([entry, ...trees.map(({ name }) => name)]).toEqual(['guard', 'guard', 'patrol']);
  expect(settings).toEqual([{ name: 'version', value: '2.8.1' }]);
  expect(tasks.find(({ name }) => name === 'sees_player')).toMatchObject({
    kind: 'condition',
    ports: [{ name: 'reach' }, { name: 'angle' }],
  });
  expect(findings.find(({ code }) => code === 'missing-files')?.message).toContain(
    '1 file: res://ai/rest.gd.',
  );
});

test('a scene in a linked folder finds its project', async () => {
  const [game, link] = [await folderOf([...GAME, ROOT_FILE]), join(await folderOf([]), 'link')];
  await symlink(join(game, 'actors'), link, 'junction');
  expect((await examine([join(link, 'guard.tscn')])).opened!.document.project.trees).toHaveLength(2);
});

test('a scene that a served one instances from another folder is not saved', async () => {
  const set = new FileSet([join(await folderOf([...GAME, ROOT_FILE]), GUARD.name)]);
  const { files } = await set.read();
  expect(files[0]).toMatchObject({ name: 'guard.tscn', chosen: true });
  const was = files.find(({ name }) => name === 'patrol.tscn')!;
  await expect(set.write([{ was, file: { ...was, text: '' } }])).rejects.toThrow('outside');
});

test.each([GUARD, PATROL])('$name is the entry if it is named beside its folder', async ({ name }) => {
  const folder = await folderOf(GAME);
  const { project } = (await examine([folder, join(folder, name)])).opened!.document;
  expect(name).toContain(`/${project.entry}.tscn`);
});

test('a Godot 3 scene in a folder is passed over, or refused by name if it is the only one', async () => {
  const old = { name: 'old.tscn', text: PATROL.text.replace('format=3', 'format=2') };
  const message = expect.stringMatching(/old.tscn.*Godot 3/);
  expect((await examine([await folderOf([old, PATROL])])).findings).toContainEqual(
    expect.objectContaining({ severity: 'warning', code: 'unopened-file', message }),
  );
  expect((await examine([await folderOf([old])])).findings).toMatchObject([{ severity: 'error', message }]);
});

test('a lone scene reads nothing outside its project, and has one warning for all that it lacks', async () => {
  const instancing = (path: string) => GUARD.text.replace(`res://${PATROL.name}`, path);
  const folder = await folderOf([
    { ...PATROL, name: 'outside/patrol.tscn' },
    { ...ROOT_FILE, name: 'game/project.godot' },
    { name: 'game/above.tscn', text: instancing('res://../outside/patrol.tscn') },
    { name: 'game/linked.tscn', text: instancing('res://link/patrol.tscn') },
  ]);
  await symlink(join(folder, 'outside'), join(folder, 'game/link'), 'junction');
  for (const name of ['game/above.tscn', 'game/linked.tscn']) {
    const { opened, findings } = await examine([join(folder, name)]);
    expect(opened!.document.sources).toHaveLength(1);
    expect(
      findings.filter(({ code }) => /^(unknown-tree|missing-files|unopened-file)$/.test(code)),
    ).toMatchObject([
      { code: 'unknown-tree', message: expect.stringContaining('/patrol.tscn'), line: expect.any(Number) },
      { code: 'unopened-file', message: expect.stringContaining('outside the project') },
    ]);
  }
});
