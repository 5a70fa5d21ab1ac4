import { expect, test } from 'vitest';
import { rootOf } from '../dialects/core/testing/rig.ts';
import type { TaskBehaviour } from '../model/task-behaviour.ts';
import { Play, character, heroProject } from './testing/play.ts';

const task = 'Job';
const play = (behaviour: TaskBehaviour, project = rootOf('Job'), seed = 1) =>
  new Play({ ...project, behaviours: [behaviour] }, { dt: 0.25, seed });

test('a pattern cycles', () => {
  expect(play({ task, kind: 'pattern', results: 'RSF' }).ticks(5)).toBe('RSFRS');
});

test('a timed stub takes as long as a Wait, each time that it starts', () => {
  const waiting = new Play(rootOf('Wait(0.5)'), { dt: 0.25 }).ticks(9);
  expect(play({ task, kind: 'timed', seconds: 0.5, result: 'S' }).ticks(9)).toBe(waiting);
  expect(play({ task, kind: 'timed', seconds: 0, result: 'F' }).ticks(2)).toBe('FF');
});

test('a timed stub starts over after a halt', () => {
  const run = play({ task, kind: 'timed', seconds: 0.5, result: 'S' }, rootOf('while @check("go") Job'));
  const results = [
    run.write('go', true).ticks(2),
    run.write('go', false).ticks(1),
    run.write('go', true).ticks(3),
  ];
  expect(results).toEqual(['RR', 'F', 'RRS']);
});

test('a chance follows its odds and its seed', () => {
  const rolls = (chance: number, seed = 1) =>
    play({ task, kind: 'chance', chance }, undefined, seed).ticks(2000);
  const share = (chance: number) => rolls(chance).replaceAll('F', '').length / 2000;
  expect([0, 0.3, 1].map(share)).toEqual([0, expect.closeTo(0.3, 1), 1]);
  expect(rolls(0.5)).toBe(rolls(0.5));
  expect(rolls(0.5, 2)).not.toBe(rolls(0.5));
});

test('an expression reads the blackboard, and a faulty one fails its node', () => {
  const run = play({ task, kind: 'expression', expression: 'ammo > 0' });
  expect([run.ticks(1), run.write('ammo', 1).ticks(1), run.write('ammo', 0).ticks(1)]).toEqual([
    'F',
    'S',
    'F',
  ]);
  expect(run.faults).toEqual([expect.stringMatching(/^Job: /)]);
  const broken = play({ task, kind: 'expression', expression: 'ammo >' });
  expect([broken.ticks(1), broken.faults.length]).toEqual(['F', 1]);
});

test("a ready-made task takes the node's arguments, then the behaviour's, then its defaults", () => {
  const isNear = (body: string, ...args: (string | { int: number })[]) =>
    play(
      { task, kind: 'world', action: 'IsNear', args },
      heroProject(body, { characters: [character('Foe', 180, 100)] }),
    ).ticks(1);
  expect(isNear('Job', 'Foe')).toBe('S');
  expect(isNear('Job("Foe")', 'Hero', { int: 50 })).toBe('F');
  expect(isNear('Job("Foe", 90)', 'Hero', { int: 50 })).toBe('S');
});

test.each([
  ['Heal', rootOf('Job'), 'no character there runs this tree'],
  ['Fly', heroProject('Job'), 'no ready-made task named "Fly"'],
])('%s cannot run, and says why', (action, project, message) => {
  const run = play({ task, kind: 'world', action, args: [] }, project);
  expect([run.ticks(1), run.faults]).toEqual(['F', [expect.stringContaining(message)]]);
});
