import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toScript } from '../../../files/convert.ts';
import type { Document } from '../../../files/document.ts';
import { renameTree } from '../../../model/edits/naming.ts';
import { moveBranches, removeBranches } from '../../../model/edits/structure.ts';
import { setNodeFields, updateNode } from '../../../model/edits/update.ts';
import { freshId } from '../../../model/ids.ts';
import { allNodes } from '../../../model/lookup.ts';
import { withPort } from '../../../model/ports.ts';
import type { Project, TreeNode } from '../../../model/project.ts';
import { rootShape } from '../../../model/testing/shape.ts';
import { beehave } from '../dialect.ts';
import { pluginFile } from '../testing/build.ts';
import { beehaveScene } from './format.ts';
import {
  type Edit,
  VERSIONS,
  apply,
  applySound,
  checkRandomEdits,
  editLists,
  filesOf,
  open,
} from './testing/round-trip.ts';
import { CAPTAIN, FORAGER, GUARD, PATROL, SCRIPTS } from './testing/samples.ts';

const find = (project: Project, label: string) =>
  allNodes(project).find(({ node }) => node.label === label)!.node;
const set =
  (label: string, fields: Partial<TreeNode>): Edit =>
  (project) =>
    setNodeFields(project, find(project, label).id, fields);
const setPort =
  (label: string, name: string, value?: string): Edit =>
  (project) =>
    set(label, { ports: withPort(find(project, label).ports, name, value) })(project);
const remove =
  (label: string): Edit =>
  (project) =>
    removeBranches(project, beehave, [find(project, label).id]);
const move =
  (label: string, parent: string, position?: number): Edit =>
  (project) =>
    moveBranches(project, beehave, [find(project, label).id], {
      kind: 'child',
      parent: find(project, parent).id,
      position,
    });
const add =
  (parent: string, fields: Partial<TreeNode>): Edit =>
  (project) =>
    updateNode(project, find(project, parent).id, (node) => ({
      ...node,
      children: [...node.children, { id: freshId(), type: 'task', args: [], children: [], ...fields }],
    }));

const textAfter = (edit: Edit, document: Document = open(GUARD)) => filesOf(apply(document, edit))[0]!.text;

function diff(after: string, before = GUARD.text) {
  const only = (one: string, other: string) =>
    one.split('\n').filter((line) => !other.split('\n').includes(line));
  return [...only(before, after).map((line) => `-${line}`), ...only(after, before).map((line) => `+${line}`)];
}

test('with no edit every byte stays', () => {
  for (const text of [GUARD.text, GUARD.text.replaceAll('\n', '\r\n'), `; note\n${GUARD.text.trimEnd()}`, ''])
    expect(filesOf(open({ ...GUARD, text }))[0]!.text).toBe(text);
});

test('a property changes in its place, and keeps its comment', () => {
  expect(diff(textAfter(setPort('Sees', 'reach', '6.0')))).toEqual([
    '-reach = 4.5 ; metres',
    '+reach = 6.0 ; metres',
  ]);
  expect(diff(textAfter(setPort('Fight', 'weight', '7')))).toEqual([
    '-Weights/Fight = 5',
    '+Weights/Fight = 7',
  ]);
});

test('a rename reaches parents, weights, node paths, tracks, connections and editable paths', () => {
  expect(textAfter(set('Fight', { label: 'Duel' }))).toBe(GUARD.text.replaceAll('Fight', 'Duel'));
  expect(textAfter(set('Pause', { label: 'Lull' }))).toBe(GUARD.text.replaceAll('Pause', 'Lull'));
  expect(textAfter(set('巡回 route', { label: 'a b' }))).toBe(GUARD.text.replaceAll('巡回 route', 'a b'));
});

test('a move takes its comments along, and its paths still lead to the same nodes', () => {
  const reordered = textAfter(move('Fight', 'Choose'));
  expect(diff(reordered)).toEqual([]);
  expect(reordered).toContain('%Pause:wait_time")\n\n; Only when it is safe.\n[node name="Fight"');
  expect(diff(textAfter(move('Rest', 'Fight'))).filter((line) => !line.startsWith('-['))).toEqual([
    '-Weights/Rest = 1',
    '-after = NodePath("../Fight/Pause")',
    '+[node name="Rest" type="Node" parent="Brain/Choose/Fight" node_paths=PackedStringArray("after")]',
    '+after = NodePath("../Pause")',
    '+[connection signal="timeout" from="Alarm" to="Brain/Choose/Fight/Rest" method="queue_free"]',
  ]);
});

test('a deleted node takes its weight, connections, overrides and resources with it', () => {
  expect(textAfter(remove('Rest'))).not.toMatch(/rest/i);
  expect(textAfter(remove('巡回 route'))).not.toMatch(/巡回|patrol|Walk|editable/);
});

test('another script makes the custom type stale', () => {
  expect(diff(textAfter(set('Fight', { type: 'selector' })))).toEqual([
    '-[ext_resource type="Script" path="res://addons/beehave/nodes/composites/sequence.gd" id="3"]',
    '-script = ExtResource("3")',
    '-metadata/_custom_type_script = "uid://cseq"',
    '+[ext_resource type="Script" path="res://addons/beehave/nodes/composites/selector.gd" id="10_selector"]',
    '+script = ExtResource("10_selector")',
  ]);
});

test('a copy gets a free name and no unique id, and its paths are made its own', () => {
  const text = textAfter((project) =>
    add('Fight', { ...find(project, 'Rest'), id: freshId(), label: 'Sees' })(project),
  );
  expect(text).toContain(
    '[node name="Sees2" type="Node" parent="Brain/Choose/Fight" node_paths=PackedStringArray("after")]\nscript = ExtResource("9")\nafter = NodePath("../Pause")',
  );
});

test('a new node without a label is named after its type', () => {
  expect(textAfter(add('Fight', { type: 'selector' }))).toContain('[node name="Selector" ');
});

test('a new leaf uses its open script, or else carries a skeleton', () => {
  expect(textAfter(add('Fight', { name: 'sense' }), open(GUARD, ...SCRIPTS))).toContain(
    'path="res://ai/sense.gd"',
  );
  const text = textAfter(add('Fight', { name: 'dodge' }));
  expect(text).toContain('resource_name = "dodge"');
  expect(rootShape(open({ ...GUARD, text }).project)).toContain('cooldown[strike], dodge]');
});

test('among inherited nodes, an added one is placed by index', () => {
  const text = textAfter(move('Shout2', 'Fight', 0), open(CAPTAIN, GUARD));
  expect(text).toContain('[node name="Shout2" type="Node" parent="Brain/Choose/Fight" index="0"]');
  expect(text).toContain('[node name="Rally" type="Node" parent="Brain/Choose/Fight" index="2"]');
});

test.each<[RegExp, Edit, Document]>([
  [/"Strike" holds "Swing", a Timer/, remove('Strike'), open(GUARD)],
  [/Godot allows none of/, set('Rest', { label: 'a/b' }), open(GUARD)],
  [/cannot hold a disabled node/, set('Rest', { disabled: true }), open(GUARD)],
  [/Godot cannot read far as reach/, setPort('Sees', 'reach', 'far'), open(GUARD)],
  [/property named "script"/, setPort('Sees', 'script', 'null'), open(GUARD)],
  [/does not declare/, setPort('Sees', 'icon', 'ExtResource("77")'), open(GUARD)],
  [/Open its script too/, setPort('Sees', 'eye', 'NodePath("..")'), open(GUARD)],
  [/would lose its script rest.gd/, set('Rest', { name: 'nap' }), open(GUARD)],
  [/"elsewhere" is none that is open/, add('Fight', { type: 'instance', name: 'elsewhere' }), open(GUARD)],
  [
    /where nap.gd is/,
    add('Fight', { name: 'nap' }),
    open(GUARD, { name: 'nap.gd', text: 'extends ActionLeaf' }),
  ],
  [
    /named after its scene/,
    (project) => renameTree(project, beehave, project.trees[0]!.id, 'x'),
    open(GUARD),
  ],
  [/"Sees" comes from guard.tscn/, remove('Sees'), open(CAPTAIN, GUARD)],
  [/captain.tscn relies on the path of "Fight"/, set('Fight', { label: 'Duel' }), open(GUARD, CAPTAIN)],
  [/guard.tscn relies on the path of "Walk"/, remove('Walk'), open(PATROL, GUARD)],
  [
    /"Rest" points at that node with its property after/,
    remove('Pause'),
    open({ ...GUARD, text: GUARD.text.replaceAll(/.*(Swing|tracks).*\n/g, '') }),
  ],
])('an edit is refused: %s', (reason, edit, document) => {
  expect(() => apply(document, edit)).toThrow(reason);
});

test('only a new scene warns that instances become copies', () => {
  const document = open(GUARD, PATROL);
  expect(beehaveScene.portability(document.project)).toEqual([]);
  expect(toScript(document, beehave, beehaveScene, 'new.tscn').problems).toMatchObject([
    { code: 'not-portable' },
  ]);
});

test('a project without a scene exports one, with its branches copied in and a script for each leaf', () => {
  const { project } = open(GUARD, PATROL, ...SCRIPTS);
  const { file, sideFiles } = toScript({ project, sources: [] }, beehave, beehaveScene, 'new.tscn');
  expect(sideFiles!.map(({ name }) => name)).toEqual(['sees_player.gd', 'strike.gd', 'walk.gd', 'rest.gd']);
  const reopened = open(file!, ...sideFiles!).project;
  expect(rootShape(reopened)).toBe(rootShape(project).replace('patrol', 'sequence[walk, rest]'));
  expect(find(reopened, 'Walk').ports).toEqual([{ name: 'speed', value: '3.0' }]);
  expect(reopened.tasks.find(({ name }) => name === 'sees_player')?.kind).toBe('condition');
});

test.each([
  ['a game scene', [GUARD]],
  ['a scene with CRLF', [{ ...GUARD, text: GUARD.text.replaceAll('\n', '\r\n') }]],
  ['a bare branch', [PATROL]],
  ['an inherited scene alone', [CAPTAIN]],
  ['scenes that use each other', [CAPTAIN, GUARD, PATROL, ...SCRIPTS]],
])('%s survives random edits', (_, files) => checkRandomEdits(files, 80));

test.each(VERSIONS)(
  'edits that leave no error write only what beehave $version has',
  ({ version, lacks }) => {
    const start = open(FORAGER, pluginFile(version));
    const texts = fc
      .sample(editLists, { numRuns: 25, seed: 9 })
      .map((list) => filesOf(applySound(start, list))[0]!.text);
    expect(new Set(texts).size).toBeGreaterThan(12);
    expect(lacks.filter((part) => texts.some((text) => text.includes(part)))).toEqual([]);
    expect(texts.filter((text) => /^"?Weights\/.*\n(.+\n)*use_weights = true/m.test(text))).toEqual([]);
  },
);

test.each([
  ['Weights/Often = 9', 'use_weights = true\nWeights/Often = 9\n'],
  ['Weights/Often = 9\nuse_weights = false', 'use_weights = true\nWeights/Often = 9\n'],
])('use_weights is written above the weights in %j', (stored, expected) => {
  const start = open({ ...FORAGER, text: FORAGER.text.replace('Weights/Often = 9', stored) });
  expect(filesOf(apply(start, setPort('Pick', 'use_weights', 'true')))[0]!.text).toBe(
    FORAGER.text.replace('Weights/Often = 9\n', expected),
  );
});

test('weights above use_weights are lost, as in Godot, and stay lost', () => {
  const start = open({ ...FORAGER, text: FORAGER.text.replace('= 9', '= 9\nuse_weights = true') });
  expect(find(start.project, 'Often').ports).toBeUndefined();
  expect(filesOf(apply(start, setPort('Pick', 'use_weights')))[0]!.text).not.toContain('Weights/');
  expect(filesOf(apply(start, setPort('Often', 'weight', '4')))[0]!.text).toContain(
    'true\nWeights/Often = 4',
  );
});

test('a new property is written in the order of the script’s exports', () => {
  const text = GUARD.text.replace('reach = 4.5', 'angle = 30');
  const edited = apply(open({ ...GUARD, text }, ...SCRIPTS), setPort('Sees', 'reach', '1.0'));
  expect(filesOf(edited)[0]!.text).toContain('reach = 1.0\nangle = 30');
});

test('a leaf that holds a Timer cannot become a composite', () => {
  expect(() => apply(open(GUARD), set('Strike', { type: 'sequence', name: undefined }))).toThrow(
    'holds "Swing"',
  );
});

test('a tree’s first step goes before a node that is no step', () => {
  const text = `${FORAGER.text.split('[node name="Pick"')[0]}[node name="Clock" type="Timer" parent="."]\n`;
  const edited = apply(open({ ...FORAGER, text }), add('Brain', { type: 'sequence', label: 'Steps' }));
  expect(filesOf(edited)[0]!.text).toMatch(/"Steps"[^]*"Clock"/);
});
