import { expect, test } from 'vitest';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import { loadDialects } from '../../dialects/loader.ts';
import { createProject } from '../../model/project.ts';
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
