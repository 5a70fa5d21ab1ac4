import { describe, expect, it } from 'vitest';
import { dialectOf } from '../../dialects/testing/all.ts';
import type { TextFile } from '../../model/text-file.ts';
import { toJson } from '../convert.ts';
import { json, open } from '../testing/documents.ts';
import { diffProjects } from './diff.ts';

function told(old: TextFile[], next: TextFile[]) {
  const [before, after] = [open(old).project, open(next).project];
  return diffProjects(before, after, dialectOf(after)).changes.map(
    ({ kind, message }) => `${kind}: ${message}`,
  );
}

const task = (name: string, fields = {}) => ({ type: 'task', name, ...fields });
const branch = (type: string, children: (string | object)[], fields = {}) => ({
  type,
  ...fields,
  children: children.map((child) => (typeof child === 'string' ? task(child) : child)),
});
const project = (root: object, fields = {}) => [
  json('a.tickwood.json', { trees: [{ name: 'Root', root }], ...fields }),
];
const fallback = (...children: (string | object)[]) => project(branch('fallback', children));
const script = (...lines: string[]) => [{ name: 'a.BT.txt', text: lines.join('\n') }];
const xml = (body: string) => [
  {
    name: 'a.xml',
    text: `<root BTCPP_format="4"><BehaviorTree ID="Main"><Sequence>${body}</Sequence></BehaviorTree></root>`,
  },
];

describe('nodes', () => {
  it('tells a move and a wrapping of one node together', () => {
    const wrapped = branch('cooldown', ['Flee'], { args: [{ float: 5 }] });
    expect(told(fallback('Flee', 'Fight'), fallback('Fight', wrapped))).toEqual([
      'moved: Flee moved from priority 1 to 2, and is now inside Cooldown 5',
    ]);
  });

  it('tells a new type as one change when the only child has that type', () => {
    const over = (type: string) =>
      project(branch(type, [branch('fallback', ['A', 'B', 'C', 'D', 'E', 'F'])]));
    expect(told(over('sequence'), over('fallback'))).toEqual(['changed: Fallback replaced Sequence']);
  });

  it('writes a parameter’s default as a script does', () => {
    const taking = (usual: string) => script(`tree("Root") @params(float v = ${usual})`, '\tGo($v)');
    expect(told(taking('3.0'), taking('4.0'))[0]).toContain('its default changed from 3.0 to 4.0');
  });

  it('counts a swap as one move, however far apart', () => {
    expect(told(fallback('A', 'B', 'C', 'D'), fallback('D', 'B', 'C', 'A'))).toMatchInlineSnapshot(`
      [
        "moved: D swapped places with A",
      ]
    `);
  });

  it('does not take a leaf that a removed and an added branch share for a move', () => {
    const [gone, come] = [branch('sequence', ['A', 'B', 'Rest']), branch('parallel', ['C', 'Rest', 'D'])];
    expect(told(fallback(gone, 'Idle'), fallback('Idle', come))).toMatchInlineSnapshot(`
      [
        "removed: Sequence was removed from priority 1 of Fallback, with A, B and Rest",
        "added: Parallel was added as priority 2 of Fallback, with C, Rest and D",
      ]
    `);
  });

  it('follows a branch that was both moved and edited', () => {
    const attack = (last: string) => branch('sequence', ['Aim', 'Fire', 'Reload', last]);
    const fight = (...children: (string | object)[]) =>
      branch('parallel', ['Shout', ...children], { label: 'Fight' });
    expect(told(fallback(attack('Rest'), fight()), fallback(fight(attack('Hide'))))).toMatchInlineSnapshot(`
      [
        "moved: Sequence [Aim, …] moved from priority 1 of Fallback to position 2 of Fight",
        "changed: Hide (step 4 of Sequence in Fight) replaced Rest",
      ]
    `);
  });

  it('believes stored ids that a node is another one, but not ids that were only renumbered', () => {
    const numbered = (...names: string[]) =>
      project(
        branch(
          'fallback',
          names.map((name, at) => task(name, { id: `n${at}` })),
          { id: 'top' },
        ),
      );
    expect(told(numbered('A', 'B', 'C'), numbered('B', 'C'))).toMatchInlineSnapshot(`
      [
        "removed: A was removed from priority 1 of Fallback",
      ]
    `);
    const one = (name: string) => project(branch('fallback', [task(name, { id: name })], { id: 'top' }));
    expect(told(one('A'), one('B'))).toMatchInlineSnapshot(`
      [
        "removed: A was removed from priority 1 of Fallback",
        "added: B was added as priority 1 of Fallback",
      ]
    `);
  });

  it('gives a weight to its child', () => {
    const random = (weights: number[], ...names: string[]) =>
      project(branch('random', names, { args: weights.map((int) => ({ int })) }));
    expect(told(random([1, 2], 'A', 'B'), random([1, 5, 2], 'A', 'C', 'B'))).toMatchInlineSnapshot(`
      [
        "added: C was added as position 2 of Random",
      ]
    `);
    expect(told(random([1, 2], 'A', 'B'), random([1, 3], 'A', 'B'))).toMatchInlineSnapshot(`
      [
        "changed: B (position 2 of Random): its weight changed from 2 to 3",
      ]
    `);
  });

  it('names the port that changed', () => {
    expect(told(xml('<Go speed="1" to="hall"/>'), xml('<Go to="hall" speed="2" _skipIf="done"/>')))
      .toMatchInlineSnapshot(`
      [
        "changed: Go (step 1 of Sequence): speed changed from 1 to 2; _skipIf was set to done",
      ]
    `);
  });
});

describe('renames', () => {
  it('tells a key with all its uses once, beside another edit', () => {
    const uses = (key: string, more = '') =>
      xml(`<Find goal="{${key}}"/><Go goal="{${key}}"/><Script code="${key} := 0"/>${more}`);
    expect(told(uses('goal'), uses('target', '<Rest/>'))).toMatchInlineSnapshot(`
      [
        "added: Rest was added as step 4 of Sequence",
        "changed: Key goal was renamed to target",
      ]
    `);
  });

  it('follows a key and a task into declarations, stubs and rules', () => {
    const named = (key: string, name: string) =>
      project(branch('sequence', [{ type: 'check', args: [`${key} < 3`] }, name]), {
        blackboard: [{ key, value: 5 }],
        behaviours: [{ task: name, kind: 'pattern', results: 'RS' }],
        rules: [{ name: 'Safe', never: `running('${name}') && ${key} > 3` }],
      });
    expect(told(named('hp', 'Flee'), named('health', 'Run'))).toMatchInlineSnapshot(`
      [
        "changed: Task Flee was renamed to Run",
        "changed: Key hp was renamed to health",
      ]
    `);
  });

  it('does not call it a rename if some uses keep the name', () => {
    expect(told(fallback('A', 'A', 'A'), fallback('B', 'A', 'B'))).toHaveLength(2);
  });

  it('follows a local through its tree', () => {
    const named = (key: string) => [
      json('a.tickwood.json', {
        version: 2,
        trees: [{ name: 'Root', locals: [{ key, value: 0 }], root: { type: 'check', args: [`${key} < 3`] } }],
      }),
    ];
    expect(told(named('n'), named('tries'))).toMatchInlineSnapshot(`
      [
        "changed: Local n was renamed to tries",
      ]
    `);
  });
});

it('sees no change in formatting, layout or the format', () => {
  const plain = script('tree("Root")', '\tsequence', '\t\tA(1)', '\t\tB');
  expect(
    told(plain, script('// Guard\r', 'tree "Root"\r', '  sequence\r', '    A 1\r', '\r', '    B\r')),
  ).toEqual([]);
  expect(told(xml('<Go a="1" b="2"/>'), xml(`\n  <Action ID="Go" b='2' a="1"></Action>`))).toEqual([]);
  const document = open(plain);
  const layout = { direction: 'down' as const, nodes: [], notes: [] };
  const text = toJson({ ...document, project: { ...document.project, layout } }, dialectOf(document.project));
  expect(told(plain, [{ name: 'b.tickwood.json', text }])).toEqual([]);
});

it('tells the changes outside the trees', () => {
  const trees = ['Root', 'Other'].map((name) => ({ name, root: task(`In${name}`) }));
  const old = json('a.tickwood.json', {
    trees,
    blackboard: [{ key: 'hp', value: 5 }],
    behaviours: [{ task: 'InRoot', kind: 'pattern', results: 'RS' }],
    rules: [{ name: 'Safe', never: 'hp < 0' }],
  });
  const next = json('a.tickwood.json', {
    trees,
    entry: 'Other',
    tasks: [{ name: 'InRoot', kind: 'condition' }],
    blackboard: [
      { key: 'hp', value: 7 },
      { key: 'ammo', value: 2 },
    ],
    behaviours: [{ task: 'InRoot', kind: 'pattern', results: 'F' }],
    scenarios: [{ name: 'Starts', seed: 1, stubs: [], inputs: [], expectations: [] }],
  });
  expect(told([old], [next])).toMatchInlineSnapshot(`
    [
      "changed: The entry changed from Root to Other",
      "added: The declaration of InRoot was added",
      "changed: Key hp: its starting value changed from 5 to 7",
      "added: Key ammo was added, with the value 2",
      "changed: The behaviour of InRoot: its results changed from "RS" to "F"",
      "added: Scenario "Starts" was added",
      "removed: Rule "Safe" was removed",
    ]
  `);
});

it('takes neither a scene’s name nor a path that Godot makes up for a change', () => {
  const scene = (name: string, number: number) => [
    {
      name,
      text: `[gd_scene format=3]
[ext_resource type="Script" path="res://addons/beehave/nodes/beehave_tree.gd" id="1"]
[node name="Mind" type="Node" node_paths=PackedStringArray("blackboard")]
script = ExtResource("1")
blackboard = NodePath("@Node@${number}")
`,
    },
  ];
  expect(open(scene('old.tscn', 1)).project.trees.map(({ name }) => name)).toEqual(['old']);
  expect(told(scene('old.tscn', 1), scene('new.tscn', 2))).toEqual([]);
});
