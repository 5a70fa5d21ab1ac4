import { expect, test } from 'vitest';
import { openFiles } from '../../../files/open.ts';
import { filesToSave } from '../../../files/save.ts';
import { formProblemsOf } from '../../../files/scripts.ts';
import { allNodes, countNodes, treeNamed } from '../../../model/lookup.ts';
import { describeError } from '../../../model/problem.ts';
import { rootShape, shapeOf } from '../../../model/testing/shape.ts';
import { DIALECTS } from '../../testing/all.ts';
import { beehave } from '../dialect.ts';
import { beehaveScene } from './format.ts';
import { open } from './testing/round-trip.ts';
import { CAPTAIN, GUARD, PATROL, SCRIPTS } from './testing/samples.ts';
import { parseValue } from '../../shared/godot-values.ts';

const changed = (from: string, to: string, file = GUARD) => ({ ...file, text: file.text.replace(from, to) });
const labelled = (file: typeof GUARD, label: string) =>
  allNodes(open(file).project).find(({ node }) => node.label === label)!.node;

test('a game scene gives its tree, with names, comments, properties and initial values', () => {
  const { project } = open(GUARD);
  expect(rootShape(project)).toBe(
    'beehave_tree[selector_random[sequence[sees_player, cooldown[strike]], patrol, rest]]',
  );
  expect(labelled(GUARD, 'Fight')).toMatchObject({
    comment: 'Two lines,\n[node name="Not one"]',
    ports: [{ name: 'weight', value: '5' }],
  });
  expect(labelled(GUARD, 'Strike').ports).toEqual([{ name: 'self.weight', value: '0.5' }]);
  expect(labelled(GUARD, '巡回 route').ports).toEqual([
    { name: 'Walk:speed', value: '3.0' },
    { name: 'weight', value: '2' },
  ]);
  expect(project.blackboard).toEqual([
    { key: 'hp', value: 10 },
    { key: 'home', value: 'Vector2(1, 2)' },
    { key: 'tags', value: ['a ] b'] },
  ]);
  expect(project.tasks.every(({ description }) => description!.includes('guess'))).toBe(true);
});

test('scenes and scripts inform each other in any order, and need no companion', () => {
  const files = [GUARD, PATROL, ...SCRIPTS];
  for (const order of [files, files.toReversed()]) {
    const { document, format } = openFiles(order, DIALECTS);
    const { entry, tasks } = document.project;
    expect([format, entry]).toEqual(['beehave', 'guard']);
    expect(tasks.find(({ name }) => name === 'sees_player')).toEqual({
      name: 'sees_player',
      kind: 'condition',
      description: 'Looks ahead.',
      parameters: [],
      ports: [
        { name: 'reach', default: '2.0' },
        { name: 'angle', type: 'int', default: '90' },
      ],
    });
    expect(tasks.find(({ name }) => name === 'twice')?.kind).toBe('decorator');
    expect(tasks.map(({ name }) => name)).not.toContain('player');
    expect(filesToSave(document, beehave, order)).toHaveLength(files.length);
  }
});

test('only the entry’s blackboard gives initial values', () => {
  const other = { ...changed('"hp": 10', '"hp": 3, "rage": 1'), name: 'ogre.tscn' };
  expect(open(other, GUARD).project.blackboard).toEqual(open(GUARD).project.blackboard);
});

test('an instance finds its scene by uid under any name', () => {
  const { project } = open(GUARD, { ...PATROL, name: 'Copy of it.tscn' });
  expect(rootShape(project)).toContain('Copy of it');
});

test('an inherited scene shows its own branch alone, and the whole tree beside its base', () => {
  expect(rootShape(open(CAPTAIN).project)).toBe('selector[shout, shout]');
  const { project } = open(GUARD, CAPTAIN);
  expect(project.entry).toBe('captain');
  expect(shapeOf(treeNamed(project, 'captain')!.root)).toContain(
    'sequence[sees_player, selector[shout, shout], cooldown',
  );
});

test('a property above its script is lost, as in Godot', () => {
  const file = changed(
    'script = ExtResource("4")\nwait_time = 1.0',
    'wait_time = 1.0\nscript = ExtResource("4")',
  );
  expect(labelled(file, 'Pause').ports).toBeUndefined();
});

test('scenes that instance each other, and scripts that extend each other, open', () => {
  const loop = changed(
    'type="Node" parent="."]\nscript = ExtResource("3")',
    'parent="." instance=ExtResource("3")]',
    PATROL,
  );
  const scripts = [
    { name: 'a.gd', text: 'class_name A extends B' },
    { name: 'b.gd', text: 'class_name B extends A' },
  ];
  const { project } = open(
    CAPTAIN,
    GUARD,
    changed('res://ai/rest.gd', 'res://actors/captain.tscn', loop),
    ...scripts,
  );
  expect(countNodes(project)).toBeGreaterThan(10);
});

test.each([
  ['format=3', 'format=2', /line 1: This is a Godot 3 scene/],
  ['"hp": 10,', '"hp": [10,', /line 22: This \[ has no closing \]/],
  ['use_weights = true', 'use_weights true', /line 33: Expected a property/],
  ['use_weights = true', '<<<<<<< HEAD', /line 33: This is a merge conflict/],
  ['unique_id=12]', 'unique_id=12', /line 31: .*\[node/],
  ['ExtResource("9")', 'ExtResource("99")', /ExtResource\("99"\) is not declared/],
  ['name="Rest"', 'name="Fight"', /Line 39 has a sibling named "Fight"/],
  ['parent="Brain" ', 'parent="Brian" ', /line 31: The parent of "Choose", "Brian", is not declared/],
])('%s changed to %s is an error with its place', (from, to, message) => {
  const file = changed(from, to);
  expect(() => {
    try {
      open(file);
    } catch (error) {
      throw new Error(describeError(error), { cause: error });
    }
  }).toThrow(message);
  expect(beehaveScene.claim(file)).toBe(to === 'format=2' ? 'maybe' : 'sure');
});

test('a string of millions of escapes is refused by name', () => {
  expect(() => open(changed('4.5', `"${'\\n'.repeat(7_000_000)}"`))).toThrow(/too long to read/);
});

test('nesting past the limit is refused', () => {
  const nodes = Array.from(
    { length: 250 },
    (_, depth) => `[node name="a" type="Node" parent="${'a/'.repeat(depth)}."]\nscript = ExtResource("1")\n`,
  );
  expect(() => open({ ...PATROL, text: PATROL.text + nodes.join('') })).toThrow(/limit of 200 levels/);
});

test.each([
  'hp',
  '1 2',
  '"open',
  'Vector2(1)',
  'Vector9(1, 2)',
  '[1 2]',
  '{"a"}',
  '',
  '1\n[node]',
  "'a'",
  '.5',
])('%j is no value', (text) => expect(parseValue(text)).toBeUndefined());

test('highlights are in order, whatever the text', () => {
  for (const text of [GUARD.text, GUARD.text.slice(0, 1500), SCRIPTS[0]!.text]) {
    const ends = [...beehaveScene.language.highlight(text)].flatMap(({ from, to }) => [from, to]);
    expect(ends.length).toBeGreaterThan(0);
    expect(ends).toEqual(ends.toSorted((first, second) => first - second));
  }
});

test('a node that a scene changes, but no open scene makes, is read and saved as it was', () => {
  const captain = changed('name="Rally" type="Node"', 'name="Rally"', CAPTAIN);
  const { project } = open(captain);
  expect(rootShape(project)).toBe('selector[shout, shout]');
  expect(filesToSave(open(captain), beehave, [captain])).toEqual([captain]);
});

test.each(['__proto__', 'constructor'])('a section of the unknown kind %s is saved as it was', (tag) => {
  const file = changed('[editable', `[${tag}`);
  expect(filesToSave(open(file), beehave, [file])).toEqual([file]);
});

test.each([
  ['Vector2(inf, -inf)', 'Vector2(inf, -inf)'],
  ['PackedFloat32Array(1, nan)', [1, 'nan']],
  ['PackedByteArray("AQID")', [1, 2, 3]],
  ['[RID(), RID(7), Callable(), Signal()]', ['RID()', 'RID(7)', 'Callable()', 'Signal()']],
  ['Dictionary[String, int]({\n"a": 1 ; one, or {two}\n})', { a: 1 }],
  ['Resource("res://a.tres")', 'Resource("res://a.tres")'],
])('%s is a value', (text, value) => expect(parseValue(text)).toEqual(value));

test('an initial value that cannot be read stays text, and the rest are kept', () => {
  const { blackboard } = open(
    changed('"hp": 10,', '"new": Quantum(1, {2: 3}), &"far": inf, "no": null, "hp": 10,'),
  ).project;
  expect(blackboard.slice(0, 4)).toEqual([
    { key: 'new', value: 'Quantum(1, {2: 3})' },
    { key: 'far', value: Number.MAX_VALUE },
    { key: 'no', value: null },
    { key: 'hp', value: 10 },
  ]);
});

test.each([
  [[CAPTAIN], ['captain.tscn lacks 2 files: res://actors/guard.tscn, res://ai/shout.gd.']],
  [
    [PATROL, { name: 'walk.gd', text: 'extends ActionLeaf' }],
    ['patrol.tscn lacks 1 file: res://ai/rest.gd.'],
  ],
  [[PATROL, ...['walk.gd', 'rest.gd'].map((name) => ({ name, text: 'extends ActionLeaf' }))], []],
])('a scene says once which files it lacks: %#', (files, expected) => {
  const problems = formProblemsOf(open(...files), beehave);
  expect(problems.map(({ message }) => message.split(' So ')[0])).toEqual(expected);
});
