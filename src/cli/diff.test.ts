import { execFileSync } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { expect, it } from 'vitest';
import { readAtRevision } from './git.ts';
import { GUARD, builtCli } from './testing/built-cli.ts';
import { splitRevision } from './versions.ts';

const { path, write, run } = builtCli();

function commit() {
  const identity = ['-c', 'user.name=A', '-c', 'user.email=a@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Add trees']])
    execFileSync('git', [...identity, ...args], { cwd: path('.'), stdio: 'ignore' });
}

const xml = (body: string) => `<root BTCPP_format="4">${body}</root>`;
const MAIN = xml(
  '<include path="parts/go.xml"/><BehaviorTree ID="MainTree"><SubTree ID="Go"/></BehaviorTree>',
);
const part = (speed: number) => xml(`<BehaviorTree ID="Go"><Drive speed="${speed}"/></BehaviorTree>`);

it('gives the changes and the verdict as JSON, and exits with 1 only if there are changes', async () => {
  await write({ 'a:1.BT.txt': GUARD, 'b.BT.txt': GUARD.replace('Patrol', 'Rest') });
  const changed = await run('diff', 'a:1.BT.txt', 'b.BT.txt', '--json');
  expect(changed.code).toBe(1);
  expect(JSON.parse(changed.out)).toMatchObject({
    changes: [{ kind: 'changed', tree: 'Root', message: expect.stringContaining('replaced Patrol') }],
    behaviour: { verdict: 'differs', tick: 1 },
  });
  expect(await run('diff', 'b.BT.txt', 'b.BT.txt')).toEqual({ code: 0, out: 'No changes.\n', err: '' });
});

it('reads what a file includes from the same revision', async () => {
  await write({ 'bt/main.xml': MAIN, 'bt/parts/go.xml': part(1) });
  commit();
  await write({ 'bt/parts/go.xml': part(2) });
  expect((await run('diff', 'HEAD:bt/main.xml', 'bt/main.xml')).out).toContain('speed changed from 1 to 2');
  await rm(path('bt'), { recursive: true });
  expect((await readAtRevision('HEAD', path('bt/parts/go.xml')))?.text).toBe(part(1));
  expect(await readAtRevision('HEAD', path('bt/other.xml'))).toBeUndefined();
  await expect(readAtRevision('--help', path('bt/main.xml'))).rejects.toThrow('no revision "--help"');
});

it('reads the copies that git makes as if they lay in their place', async () => {
  await write({ 'bt/parts/go.xml': part(1), 'copy/main.xml': MAIN });
  const { out, err } = await run('diff', '--path', 'bt/main.xml', '/dev/null', 'copy/main.xml');
  expect(err).toBe('');
  expect(out).toContain('Tree Go was added');
});

const SCENE = `[gd_scene format=3]
[ext_resource type="Script" path="res://addons/beehave/nodes/beehave_tree.gd" id="1"]
[ext_resource type="Script" path="res://walk.gd" id="2"]
[ext_resource type="PackedScene" path="res://unopened.tscn" id="3"]
[ext_resource type="Resource" path="res://gait.tres" id="gait_id"]
[sub_resource type="Curve" id="curve_id"]
bake_resolution = 5
[node name="Enemy" type="Node"]
[node name="Legs" type="Node" parent="."]
script = ExtResource("1")
[node name="Walk" type="Node" parent="Legs"]
script = ExtResource("2")
gait = ExtResource("gait_id")
curve = SubResource("curve_id")
[node name="Arms" type="Node" parent="."]
script = ExtResource("1")
[node name="Wave" parent="Arms" instance=ExtResource("3")]
[node name="Hand" parent="Arms/Wave" index="0"]
speed = 1
`;

it.each([
  ['new ids for its resources', '_id"', '_other"', 0, 'same'],
  ['another resource', 'gait.tres', 'limp.tres', 1, 'differs'],
  ['an edit to an embedded resource', '= 5', '= 9', 1, 'differs'],
  ['an edit inside an instance in its second tree', 'speed = 1', 'speed = 2', 1, 'differs'],
])('compares a scene with %s', async (_, from, to, length, verdict) => {
  await write({ 'old/a.tscn': SCENE, 'new/a.tscn': SCENE.replaceAll(from, to) });
  const { out } = await run('diff', 'old/a.tscn', 'new/a.tscn', '--json');
  expect(JSON.parse(out)).toMatchObject({ changes: { length }, behaviour: { verdict } });
});

it('tells revisions from paths', () => {
  for (const text of ['a.xml', 'C:\\bt\\a.xml', 'c:/a.xml', './x:y.xml', '/tmp/x:y.xml'])
    expect(splitRevision(text)).toBeUndefined();
  expect(splitRevision('origin/main~2:a:b.xml')).toEqual({ revision: 'origin/main~2', path: 'a:b.xml' });
  expect(splitRevision('main@{9:30}:a.xml')).toEqual({ revision: 'main@{9:30}', path: 'a.xml' });
  expect(splitRevision(':a.xml')).toEqual({ revision: '', path: 'a.xml' });
  expect(splitRevision(':2:a.xml')).toEqual({ revision: ':2', path: 'a.xml' });
});
