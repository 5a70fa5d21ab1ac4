import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compare, node, projectOf, resultsOf, set } from '../../dialects/beehave/testing/build.ts';
import { mainOf, ticksOf } from '../../dialects/btcpp/testing/xml-project.ts';
import { core } from '../../dialects/core/dialect.ts';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import { projectFromScript } from '../../dialects/core/testing/script.ts';
import { dialectOf } from '../../dialects/testing/all.ts';
import { keyUses } from '../../model/keys.ts';
import { allNodes } from '../../model/lookup.ts';
import type { Project } from '../../model/project.ts';
import { type Rename, inverseOf } from '../../model/rename.ts';
import { rootShape } from '../../model/testing/shape.ts';
import { sandboxPending } from '../sandbox/sandbox.ts';
import { Play, character, example, heroProject } from '../testing/play.ts';
import { unknownPlaces } from '../world/places.ts';
import { renameInCode } from './code.ts';
import { renameInExpression } from './expression.ts';
import { applyRename } from './rename.ts';
import { renameInSimulation } from './run-renames.ts';

const key = (from: string, to: string): Rename => ({ kind: 'key', from, to });
const thing = (from: string, to: string): Rename => ({ kind: 'thing', from, to });
const apply = (project: Project, rename: Rename) => applyRename(project, dialectOf(project), rename);
const portsIn = (project: Project) =>
  allNodes(project).flatMap(({ node }) => node.ports?.map(({ name, value }) => `${name}=${value}`) ?? []);

await sandboxPending(example('shooter'));

describe.each(['courier', 'guard', 'robot', 'shooter', 'squad', 'states', 'tag', 'traffic-light'])(
  'in %s',
  (id) => {
    const project = example(id);
    const { characters = [], waypoints = [] } = project.world ?? {};
    const keys = new Set([
      ...project.blackboard.map(({ key }) => key),
      ...keyUses(project, dialectOf(project)).keys(),
    ]);
    const renames = [
      ...[...keys]
        .filter((name) => !project.world || !['target', 'health'].includes(name))
        .map((name) => key(name, 'newName')),
      ...[...characters, ...waypoints].map(({ name }) => thing(name, 'New "name"')),
    ];
    const TICKS = 400;

    test.skipIf(renames.length === 0)(
      'a rename changes no run, whenever it is made, and its inverse takes it back',
      () => {
        const plain = new Play(project);
        plain.ticks(TICKS);
        fc.assert(
          fc.property(fc.nat(TICKS), (tick) => {
            for (const rename of renames) {
              const [renamed, run] = [apply(project, rename), new Play(project)];
              run.ticks(tick);

              renameInSimulation(run.simulation, rename);
              run.simulation.adopt(renamed);
              run.change({ kind: 'behaviours', behaviours: renamed.behaviours }).ticks(TICKS - tick);
              expect([run.events.join(), run.faults], rename.from).toEqual([
                plain.events.join(),
                plain.faults,
              ]);
              expect(apply(renamed, inverseOf([rename])[0]!)).toEqual(project);
            }
          }),
          { seed: 15, numRuns: 2, endOnFailure: true },
        );
      },
    );
  },
);

test('in an expression, a key is not a field, a text or part of another name', () => {
  expect(renameInExpression(`hp<hp2&&a.hp+a[hp]=='hp'`, key('hp', '体力'))).toBe(
    `体力<hp2&&a.hp+a[体力]=='hp'`,
  );
  expect(renameInExpression(`A=='A'||a["A"]=="A "`, thing('A', "Al's"))).toBe(
    String.raw`A=='Al\'s'||a["A"]=="A "`,
  );
});

test('in code, only literals that mean the name follow', () => {
  const code = (keyName: string, place: string) => `const KEY = "${keyName}";
    function tick({ blackboard: board, input, world, log }) {
      log('A', board.get(KEY), { 'A': 1 }); // 'A'
      board.set('${keyName}', '${place}');
      return input.held.has('A') && world.MoveTo(\`${place}\`);
    }`;
  expect(renameInCode('Go', code('A', 'A'), key('A', 'goal'))).toBe(code('goal', 'A'));
  expect(renameInCode('Go', code('A', 'A'), thing('A', 'Gate'))).toBe(code('A', 'Gate'));
  expect(() => renameInCode('Go', `get('A'`, key('A', 'goal'))).toThrow(/code of Go has a syntax error/);
});

test('a key follows in arguments, stubs, characters’ own values and scenarios', () => {
  const using = (name: string): Project => ({
    ...heroProject(
      `sequence Wait($${name}) @set("${name}", "${name} + 1") Low`,
      {},
      { blackboard: [{ key: name, value: 2 }] },
    ),
    behaviours: [{ task: 'Low', kind: 'expression', expression: `${name} < 3` }],
    scenarios: [
      {
        name: 'Test',
        seed: 1,
        stubs: [{ task: 'Low', kind: 'world', action: 'Say', args: [{ key: name }] }],
        inputs: [{ tick: 1, kind: 'write', key: name, value: 'n' }],
        expectations: [{ tick: 1, kind: 'blackboard', when: 'at', expression: `${name} == 'n'` }],
      },
    ],
  });
  expect(apply(using('n'), key('n', 'count'))).toEqual(using('count'));
});

test("a character follows in the values of a scenario's events", () => {
  const sending = (name: string) => [
    { tick: 1, kind: 'event' as const, event: 'Sentry', agent: name, value: { from: name } },
    { tick: 2, kind: 'event' as const, event: 'noise' },
  ];
  const scenario = { name: 'Test', seed: 1, stubs: [], inputs: sending('Sentry'), expectations: [] };
  const { scenarios } = apply({ ...example('squad'), scenarios: [scenario] }, thing('Sentry', 'Lookout'));
  expect(scenarios[0].inputs).toStrictEqual(sending('Lookout'));
});

test('a waypoint follows where it is a place, and not where it is a control or a word', () => {
  const waypoints = [{ name: 'A', at: { x: 0, y: 0 } }];
  const project = heroProject('sequence MoveTo("A") Patrol("Hero", "A") Say("A") IsKeyDown("A")', {
    waypoints,
  });
  expect(rootShape(apply(project, thing('A', 'Gate')))).toBe(
    'sequence[MoveTo("Gate"), Patrol("Hero", "Gate"), Say("A"), isKeyDown("A")]',
  );
});

test.each([
  [key('a', 'b'), /already a key named "b"/],
  [key('a', 'two words'), /cannot be written in a < b/],
  [key('a', 'true'), /cannot be written/],
  [key('a', 'health'), /world reads and writes/],
  [key('c', 'd'), /nothing to rename/],
  [thing('Hero', 'Foe'), /already named "Foe"/],
  [thing('Hero', 'pointer'), /means the mouse/],
])('%j is refused', (rename, reason) => {
  const project = heroProject('@check("a < b")', { characters: [character('Foe', 0, 0)] });
  expect(() => apply(project, rename)).toThrow(reason);
});

test('a robot’s key follows in ports, scripts and the connections of subtrees', () => {
  const more = '<BehaviorTree ID="Sub"><ScriptCondition code="n == 2 &amp;&amp; @n == 2"/></BehaviorTree>';
  const project = mainOf(
    `<Sequence><Script code="n := 2; s := 'n'"/><Go n="{=}" to="{n}" text="n" _skipIf="n != 2"/>
    <SubTree ID="Sub" n="{=}"/><SubTree ID="Unopened" n="{n}"/><UnsetBlackboard key="n"/></Sequence>`,
    { more },
  );
  const renamed = apply(project, key('n', 'm'));
  expect(portsIn(renamed)).toEqual([
    "code=m := 2; s := 'n'",
    'n={m}',
    'to={m}',
    'text=n',
    '_skipIf=m != 2',
    'm={=}',
    'n={m}',
    'key=m',
    'code=m == 2 && @m == 2',
  ]);
  expect([project, renamed].map((one) => ticksOf(one, 1))).toEqual([['Go Unopened S'], ['Go Unopened S']]);
  expect(() => apply(project, key('n', '_n'))).toThrow(/cannot be written/);
});

test('a beehave key follows in expressions, and takes the stub of one along', () => {
  const sceneWith = (name: string) =>
    projectOf(
      node(
        'sequence',
        {},
        set(`"${name}"`, '"hp"'),
        compare(`get_value("${name}", "hp")`, 0, '"hp"'),
        compare(`len(get_value('${name}'))`, 0, '2'),
      ),
      { stubs: { [`len(get_value('${name}')) == 2`]: 'FS' } },
    );
  const renamed = apply(sceneWith('hp'), key('hp', 'life'));
  expect(portsIn(renamed)).toEqual(portsIn(sceneWith('life')));
  expect(resultsOf(renamed, 2)).toBe('FS');
});

test('a name that the world does not have is a problem', () => {
  const expectations = [
    { tick: 1, kind: 'blackboard', when: 'at', agent: 'Gone', expression: 'true' },
  ] as const;
  const project = {
    ...heroProject('sequence MoveTo("Gate") MoveTo("pointer") Flee("Hero") Say("Gate")'),
    scenarios: [{ name: 'Test', seed: 1, stubs: [], inputs: [], expectations }],
  };
  expect(unknownPlaces(project, core).map(({ message }) => message)).toEqual([
    'MoveTo: the world has no character or waypoint named "Gate".',
    'Scenario "Test": no character named "Gone" runs a tree.',
  ]);
  expect(unknownPlaces(rootOf('MoveTo("Gate")'), core)).toEqual([]);
});

test('a path of fields is a use of its key, unless a key has that whole name', () => {
  const project = {
    ...projectFromScript('tree "Root"\n\tsequence @set("a.b", "1") Go($a.b.c, $a.own, $a.own.x)'),
    blackboard: [{ key: 'a.own', value: null }],
  };
  const argsIn = (of: Project) => allNodes(of).flatMap(({ node }) => node.args);
  expect([...keyUses(project, core).keys()]).toEqual(['a', 'a.own']);
  expect(argsIn(apply(project, key('a', 'z')))).toEqual([
    'z.b',
    '1',
    { key: 'z.b.c' },
    { key: 'a.own' },
    { key: 'a.own.x' },
  ]);
  expect(argsIn(apply(project, key('a.own', 'z')))).toEqual([
    'a.b',
    '1',
    { key: 'a.b.c' },
    { key: 'z' },
    { key: 'z.x' },
  ]);
  expect(() => apply(project, key('a', 'y.z'))).toThrow('would be read as a field');
});

test("a stand-in's values follow a key", () => {
  const ports = [{ name: 'num_cycles', value: '{laps}' }];
  const project: Project = {
    ...mainOf('<Mine><Swim/></Mine>', { keys: { laps: 2 } }),
    behaviours: [{ task: 'Mine', kind: 'actsLike', type: 'Repeat', ports }],
  };
  expect(ticksOf(apply(project, key('laps', 'lengths')), 1)).toEqual(['Swim Swim S']);
});
