import { expect, test } from 'vitest';
import { named, node, projectOf } from '../../dialects/beehave/testing/build.ts';
import { btcpp } from '../../dialects/btcpp/dialect.ts';
import { mainOf } from '../../dialects/btcpp/testing/xml-project.ts';
import { core } from '../../dialects/core/dialect.ts';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import { loadDialects } from '../../dialects/loader.ts';
import { changeType } from '../../model/edits/reshape.ts';
import { createProject } from '../../model/project.ts';
import { rootShape, shapeOf } from '../../model/testing/shape.ts';
import { searchCatalogue } from './catalogue.ts';

test.each([
  ['wait 2', 'wait', [{ float: 2 }], true],
  ['check hp == 30', 'check', ['hp == 30'], true],
  ['set combo = combo + 1', 'set', ['combo', 'combo + 1'], true],
  ['set dead=hp == 0', 'set', ['dead', 'hp == 0'], true],
  ['set dead hp <= 0', 'set', ['dead', 'hp <= 0'], true],
  ['set enraged', 'set', ['enraged', 'true'], false],
  ['set enraged =', 'set', ['enraged', 'true'], false],
])('searching for "%s" fills in the arguments', (query, type, args, isFilledIn) => {
  const [best] = searchCatalogue(rootOf('Idle'), query);
  expect(best!.create()).toMatchObject({ type, args });
  expect(best!.isFilledIn).toBe(isFilledIn);
});

test.each([
  ['Roar 2.5', 'Roar', [{ float: 2.5 }]],
  ['MoveTo($target, 3, "far side" true)', 'MoveTo', [{ key: 'target' }, { int: 3 }, 'far side', true]],
  ['Go home', 'Go home', []],
  ['Say "hi', 'Say "hi', []],
])('searching for %s makes a task, with any values as its arguments', (query, name, args) => {
  expect(searchCatalogue(rootOf('Idle'), query)[0]!.create()).toMatchObject({ type: 'task', name, args });
});

test.each([
  ['3', 'SequenceStar', 'SequenceWithMemory'],
  ['4', 'SequenceWithMemory', 'SequenceStar'],
])('a version %s robot is offered %s and not %s', async (value, own, other) => {
  await loadDialects();
  const project = { ...createProject('Robot', 'btcpp', []), settings: [{ name: 'version', value }] };
  const types = searchCatalogue(project, '').map(({ id }) => id);
  expect(types).toContain(own);
  expect(types).not.toContain(other);
});

const bestFor = (project, query) => searchCatalogue(project, query)[0]!.create();

test.each([
  ['check (a) || (b)', 'check("(a) || (b)")'],
  ['check(a == ")")', 'check("a == ")"")'],
  ['check a ==', 'check("a ==")'],
  ['wait $delay', 'wait($delay)'],
  ['wait(2)', 'wait(2.0)'],
  ['waitRandom 1 3', 'waitRandom(1.0, 3.0)'],
  ['wait random 1, 3', 'waitRandom(1.0, 3.0)'],
  ['random 3 1', 'random(3, 1)'],
  ['repeat 3', 'repeat(3)'],
  ['Wait for dawn', 'Wait for dawn'],
  ['Attack', 'Attack'],
  ['Att', 'AttackMelee'],
  ['attack', 'AttackMelee'],
  ['Timeout 3', 'Timeout(3)'],
])('searching for %s gives %s', (query, shape) => {
  expect(shapeOf(bestFor(rootOf('sequence AttackMelee Timeout(1)'), query))).toBe(shape);
});

test('any tree’s name gives a reference, though the palette leaves the entry out', async () => {
  await loadDialects();
  expect(bestFor(rootOf('Idle'), 'Root')).toMatchObject({ type: 'tree', name: 'Root' });
  expect(searchCatalogue(rootOf('Idle'), '').map(({ title }) => title)).not.toContain('Root');
  const scene = projectOf(node('sequence', {}, named('instance', 'flee')));
  expect(bestFor(scene, 'flee')).toMatchObject({ type: 'instance', name: 'flee' });
});

test.each([
  ['Sleep 500', 'Sleep', { msec: '500' }],
  ['Script a := 1; b=2', 'Script', { code: 'a := 1; b=2' }],
  ['SetBlackboard output_key=a value=far side', 'SetBlackboard', { output_key: 'a', value: 'far side' }],
  ['Spin angle={turn}', 'Action', { angle: '{turn}' }],
])('searching for %s fills in ports', async (query, type, values) => {
  await loadDialects();
  const ports = Object.entries(values).map(([name, value]) => ({ name, value }));
  expect(bestFor(mainOf('<Spin angle="1"/>'), query)).toMatchObject({ type, ports });
});

test.each([
  ['timeout 4', 'timeout(4.0)[A]'],
  ['timeout 2', 'timeout(2.0)[A]'],
  ['timeout', 'timeout(10.0)[A]'],
])('changing a Cooldown of 10 to "%s" gives %s', (query, shape) => {
  const project = rootOf('@cooldown(10.0) A');
  const { create, typed } = searchCatalogue(project, query)[0]!;
  expect(rootShape(changeType(project, core, project.trees[0]!.root!.id, create(), typed))).toBe(shape);
});

test.each([
  ['core', 'sequence', 'reactiveSequence', 'fallback', 'reactiveFallback'],
  ['btcpp', 'Sequence', 'ReactiveSequence', 'Fallback', 'ReactiveFallback'],
  ['beehave', 'sequence', 'sequence_reactive', 'selector', 'selector_reactive'],
])('%s offers both meanings of a sequence and a selector side by side', async (dialect, ...types) => {
  await loadDialects();
  const project = createProject('Test', dialect, []);
  const found = (query: string, count = 2) =>
    searchCatalogue(project, query)
      .slice(0, count)
      .map(({ id }) => id);
  for (const at of [0, 2]) expect(found('', 9).join()).toContain(types.slice(at, at + 2).join());
  expect([...found('Sequence'), ...found('Selector')]).toEqual(types);
  expect([...found('BTSelector'), ...found('BTSequence')]).toEqual(types.toReversed());
  expect(found('B', 1)).not.toEqual([types[1]]);
  expect(searchCatalogue(project, 'Selector').slice(0, 2)).toMatchObject([
    { difference: expect.stringContaining('Resumes') },
    { difference: expect.stringContaining('first child') },
  ]);
});

test.each([
  [4, 'Parallel', undefined],
  [3, 'Parallel', ['success_threshold=-1']],
  [3, 'Parallel failure_threshold=2', ['success_threshold=-1', 'failure_threshold=2']],
  [3, 'Parallel success_threshold=1', ['success_threshold=1']],
] as const)('in version %i, "%s" starts with the ports %j', (version, query, expected) => {
  const { ports } = searchCatalogue(mainOf('<A/>', { version }), query)[0]!.create();
  expect(ports?.map(({ name, value }) => `${name}=${value}`)).toEqual(expected);
});

test.each([
  ['Parallel', '1'],
  ['Parallel failure_threshold=2', '1'],
  ['Parallel success_threshold=-1', '-1'],
])('changing a version 3 Parallel to "%s" leaves its threshold at %s', (query, value) => {
  const project = mainOf('<Parallel success_threshold="1"><A/><B/></Parallel>', { version: 3 });
  const template = searchCatalogue(project, query)[0]!.create();
  const changed = changeType(project, btcpp, project.trees[0]!.root!.id, template);
  expect(changed.trees[0]!.root!.ports).toContainEqual({ name: 'success_threshold', value });
});
