import { expect, test } from 'vitest';
import { node, projectOf } from '../dialects/beehave/testing/build.ts';
import { mainOf } from '../dialects/btcpp/testing/xml-project.ts';
import { disabling, rootOf } from '../dialects/core/testing/rig.ts';
import { projectFromScript } from '../dialects/core/testing/script.ts';
import { dialectOf } from '../dialects/testing/all.ts';
import { traceRun } from '../simulation/trace.ts';
import type { Project } from './project.ts';
import { validate } from './validate.ts';

const warningsOf = (project: Project) =>
  validate(project, dialectOf(project)).filter(({ code }) => code === 'missed-priority');

function callsOf(project: Project): string[] {
  const run = traceRun(project, dialectOf(project), { seed: 1, dt: 0.25 });
  return Array.from({ length: 2 }, () => run.next().value.calls.join(' '));
}

test.each([
  ['core', rootOf('fallback\n\tsequence HasTarget MoveToTarget Attack\n\tPatrol')],
  [
    'btcpp',
    mainOf('<Fallback><Sequence><HasTarget/><MoveToTarget/><Attack/></Sequence><Patrol/></Fallback>'),
  ],
  [
    'beehave',
    projectOf(node('selector', {}, node('sequence', {}, 'HasTarget', 'MoveToTarget', 'Attack'), 'Patrol')),
  ],
])('the tutorials’ enemy gets the warning in %s, and the fix lets it attack', (_, typed) => {
  expect(warningsOf(typed)).toMatchObject([
    {
      severity: 'warning',
      message: expect.stringContaining('HasTarget is not asked again while Patrol runs'),
    },
  ]);
  const stubs = Object.entries({ HasTarget: 'FS', Patrol: 'R' });
  const project: Project = {
    ...typed,
    behaviours: stubs.map(([task, results]) => ({ task, kind: 'pattern', results })),
  };
  expect(callsOf(project)).toEqual(['HasTarget Patrol', 'Patrol']);
  const fixed = warningsOf(project)[0]!.fix!.apply(project);
  expect(callsOf(fixed)).toEqual(['HasTarget Patrol', 'HasTarget MoveToTarget Attack']);
  expect(validate(fixed, dialectOf(fixed))).toEqual([]);
});

const STUBS = { Guard: 'R', Step: 'RRS' };
const fallbackOf = (...branches: string[]) => rootOf(['fallback', ...branches].join('\n\t'), STUBS);

test.each([
  ['sequence HasTarget Attack', 'Guard'],
  ['while IsHurt Flee', 'repeat mute Step'],
  ['sequence @check("hp < 3") Flee', 'sequence Look Running'],
])('%s above %s gets it', (...branches) => expect(warningsOf(fallbackOf(...branches))).toHaveLength(1));

test.each([
  ['sequence HasTarget Attack', 'Step'],
  ['sequence HasTarget Attack', 'Rest'],
  ['IsHome', 'Guard'],
  ['sequence Search Attack', 'Patrol'],
  ['sequence HasTarget Attack', 'while IsCalm Patrol'],
  ['sequence HasTarget Attack', '@timeout(2.0) Patrol'],
  ['sequence HasTarget Attack', 'repeat sequence Patrol not HasTarget'],
  ['sequence @check("alert") Attack', 'sequence @set("alert", "true") Patrol'],
])('%s above %s is left alone', (...branches) => expect(warningsOf(fallbackOf(...branches))).toEqual([]));

test('there is none where the fix would repeat an action, or for a disabled branch', () => {
  expect(warningsOf(fallbackOf('sequence HasTarget Attack', 'Search', 'Patrol'))).toEqual([]);
  expect(warningsOf(disabling(fallbackOf('sequence HasTarget Attack', 'Patrol', 'Rest'), 'Patrol'))).toEqual(
    [],
  );
});

test('it looks through references, but not round a cycle', () => {
  const script =
    'tree "Root"\n\tfallback\n\t\ttree "Fight"\n\t\ttree "Calm"\ntree "Fight"\n\tsequence HasTarget Attack\ntree "Calm"\n\t';
  expect(warningsOf(projectFromScript(`${script}Patrol`))).toHaveLength(1);
  expect(warningsOf(projectFromScript(`${script}not tree "Calm"`))).toEqual([]);
});
