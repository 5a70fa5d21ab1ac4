// The samples in the manual's pages on files, tasks and scenarios, run as a reader would run them.
import { expect, test } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { DIALECTS } from '../dialects/testing/all.ts';
import { readProjectJson } from '../model/json/read.ts';
import type { Project } from '../model/project.ts';
import { sandboxPending } from '../simulation/sandbox/sandbox.ts';
import { Play, character, exampleText, heroProject } from '../simulation/testing/play.ts';
import { traceRun } from '../simulation/trace.ts';
import { samplesOf } from '../testing/manual.ts';
import { runScenario } from './scenarios/judge.ts';
import { finish } from './scenarios/replay.ts';

const read = (text: string) => readProjectJson({ name: 'sample.tickwood.json', text }, DIALECTS);

test('the sample file attacks while healthy, and flees when hurt', () => {
  const run = new Play(read(samplesOf('file-formats', 'json')));
  const started = () => run.events.splice(0).filter((event) => event.startsWith('+'));
  expect(run.ticks(1)).toBe('S');
  expect(started().at(-1)).toBe('+Root.4');
  expect(run.write('health', 10).ticks(1)).toBe('S');
  expect(started().at(-1)).toBe('+Root.5');
  expect(run.faults).toEqual([]);
});

test('the sample scenario passes on the Guard example', () => {
  const sample = JSON.parse(`{${samplesOf('scenarios', 'json')}}`);
  const project = read(JSON.stringify({ ...JSON.parse(exampleText('guard')), ...sample }));
  const failures = project.scenarios.map((scenario) => finish(runScenario(project, core, scenario)).failure);
  expect(failures).toEqual([undefined]);
});

async function chase(tree: string, target: string | null): Promise<Project> {
  const project: Project = {
    ...heroProject(tree, { characters: [character('Thief', 550, 100)] }),
    blackboard: [{ key: 'target', value: target }],
    behaviours: [{ task: 'Chase', kind: 'code', code: samplesOf('tasks', 'js') }],
  };
  await sandboxPending(project);
  return project;
}

test('the sample task chases its target for three seconds, and fails without one', async () => {
  const run = new Play(await chase('Chase', 'Thief'));
  expect(run.ticks(181)).toMatch(/^R{179,180}F/);
  expect(run.body('Hero').x).toBeCloseTo(400, -1);
  expect(run.write('target', null).ticks(1)).toBe('F');
  expect(run.faults).toEqual([]);
});

test('the sample task logs its halt', async () => {
  const trace = traceRun(await chase('race\n\tChase\n\tWait(2)', 'Thief'), core);
  const logs = [1, 2, 3].flatMap(() => trace.next().value.logs.map(({ text }) => text));
  expect(logs).toEqual([expect.stringMatching(/^Gave up after 0\.0\d+ seconds$/)]);
});
