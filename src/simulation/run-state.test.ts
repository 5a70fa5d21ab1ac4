import { inVersion } from '../dialects/beehave/testing/build.ts';
import { mainOf } from '../dialects/btcpp/testing/xml-project.ts';
import { coreProjects } from '../dialects/core/testing/arbitraries.ts';
import { dialectOf } from '../dialects/testing/all.ts';
import { Status } from '../engine/status.ts';
import type { Project } from '../model/project.ts';
import { sandboxPending } from './sandbox/sandbox.ts';
import { Simulation } from './simulation.ts';
import { beehaveProjects, btcppProjects, teamProjects } from './testing/arbitraries.ts';
import { Play, example, heroProject } from './testing/play.ts';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

function simulate(project: Project, seed = 1) {
  const events: unknown[] = [];
  const simulation = new Simulation(
    project,
    dialectOf(project),
    {
      enter: (node, starting) => events.push(['enter', node, starting]),
      result: (node, status) => events.push(['result', node, status]),
      task: (node, event) => events.push([event, node]),
      detail: (detail) => events.push(detail),
    },
    { seed, dt: 0.1 },
  );
  const ticks = (length: number) => {
    for (let tick = 0; tick < length; tick++) simulation.tick();
    return events.splice(0);
  };
  return { simulation, ticks };
}

function expectCloneToContinue(project: Project, before: number, elsewhere: number): void {
  const [run, other] = [simulate(project), simulate(project, 2)];
  run.ticks(before);
  other.ticks(elsewhere);
  other.simulation.restore(structuredClone(run.simulation.snapshot()));
  expect(other.ticks(20)).toEqual(run.ticks(20));
}

describe.each([
  ['core', coreProjects],
  ['core, with a team of two', teamProjects],
  ['btcpp', btcppProjects],
  ['beehave', beehaveProjects],
  ...['2.7.5', '2.8.3', '2.9.1'].map((version): [string, fc.Arbitrary<Project>] => [
    `beehave ${version}`,
    beehaveProjects.map((project) => inVersion(project, version)),
  ]),
])('in %s', (_, arbitrary) => {
  const settings = { seed: 1, numRuns: 100, endOnFailure: true };

  test('another simulation that loads a clone of a snapshot continues identically', () => {
    fc.assert(fc.property(arbitrary, fc.nat(15), fc.nat(15), expectCloneToContinue), settings);
  });
});

test('a clone continues identically with a world and with task code', async () => {
  const code = `function tick(task) {
    (task.state.seen ??= []).push(task.random());
    task.blackboard.set('seen', task.state.seen);
    return task.world.Wander();
  }`;
  const coded: Project = { ...heroProject('A'), behaviours: [{ task: 'A', kind: 'code', code }] };
  await sandboxPending(coded);
  expect(new Play(coded).ticks(2)).toBe('RR');
  for (const project of [coded, example('guard'), example('shooter')]) expectCloneToContinue(project, 40, 7);
});

test('a forced result overrules a precondition', () => {
  const { simulation, ticks } = simulate(mainOf('<A _failureIf="true"/>'));
  simulation.tick([{ after: 1, change: { kind: 'force', status: Status.Succeeded } }]);
  expect(ticks(0).at(-1)).toEqual(['result', 0, Status.Succeeded]);
});
