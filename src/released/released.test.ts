// The files in version-1/ were written by Tickwood 0.1.0. Never regenerate them: users have files like these.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readRecording } from '../debugger/file/read.ts';
import { runScenario } from '../debugger/scenarios/judge.ts';
import { finish, scenarioSandboxPending } from '../debugger/scenarios/replay.ts';
import { picture, recorded, stateOf } from '../debugger/testing/debug-run.ts';
import { core } from '../dialects/core/dialect.ts';
import { decodeFile } from '../files/encoding.ts';
import { openFiles } from '../files/open.ts';
import { filesToSave } from '../files/save.ts';
import { Status, compile } from '../index.ts';
import { writeProjectJson } from '../model/json/write.ts';
import { locate } from '../model/lookup.ts';
import type { Project } from '../model/project.ts';

const bytesOf = (name: string) => readFileSync(new URL(`version-1/${name}`, import.meta.url));
const fileOf = (name: string) => decodeFile(name, bytesOf(name));
const SENTRY = await Promise.all(['Sentry.BT.txt', 'Sentry.tickwood.json'].map(fileOf));
const [GUARD, SAVED_AGENT] = await Promise.all(['Guard.tickwood.json', 'Sentry.agent.json'].map(fileOf));
const sentry = () => openFiles(SENTRY, [core]).document;

async function scenarioResults(project: Project) {
  await scenarioSandboxPending(project);
  return project.scenarios.map((scenario) => [
    scenario.name,
    finish(runScenario(project, core, scenario)).failure ?? 'passed',
  ]);
}

test('a project keeps everything that its file says, and passes its scenarios', async () => {
  const file = GUARD;
  const { project } = openFiles([file], [core]).document;
  const { format: _format, version: _version, ...content } = JSON.parse(file.text);
  expect(project).toMatchObject(content);
  expect(JSON.parse(writeProjectJson(project))).toEqual(JSON.parse(file.text));
  expect(await scenarioResults(project)).toEqual([
    ['Patrols when left alone', 'passed'],
    ['Chases and attacks the player', 'passed'],
    ['Flees when shot, then heals', 'passed'],
  ]);
});

test("a script gets all of its companion's extras, and saving changes neither file", async () => {
  const document = sentry();
  const { project } = document;
  const shown = project.layout.nodes.map(({ id, ...layout }) => {
    const { name, type } = locate(project, id)!.node;
    return [name ?? type, layout];
  });
  expect(Object.fromEntries(shown)).toEqual({
    Sleep: { at: { x: 40, y: 300 } },
    Walk: { at: { x: 12, y: 34 } },
    cooldown: { folded: true },
  });
  expect(project).toMatchObject({
    trees: [
      { name: 'Root', loose: [{ type: 'task', name: 'Sleep' }] },
      { name: 'Rounds', loose: [] },
    ],
    blackboard: [{ key: 'laps', value: 0 }],
    behaviours: [
      { task: 'Shout', kind: 'pattern', results: 'S' },
      { task: 'Walk', kind: 'timed', result: 'S', seconds: 0.5 },
    ],
    layout: { notes: [{ tree: project.trees[0]!.id, text: 'Ask about the 巡回 route' }] },
  });
  expect(await scenarioResults(project)).toEqual([['Shouts, then walks', 'passed']]);
  expect(filesToSave(document, core, SENTRY)).toEqual(SENTRY);
});

test('a recording shows, at every tick, what a run of its project does', async () => {
  const recording = await readRecording(new File([bytesOf('Sentry.tickwood-recording')], 'run'), [core]);
  const { recording: rerun } = recorded(sentry().project, 130);
  expect(recording.lastTick).toBe(130);
  expect(picture(recording.frameAt(recording.endOf(70)))).toBe(
    'fallback:R cooldown:F Rounds:R sequence:R set:S wait:S Walk:R',
  );
  for (let tick = 1; tick <= 130; tick++)
    expect(stateOf(recording.frameAt(recording.endOf(tick)))).toEqual(
      stateOf(rerun.frameAt(rerun.endOf(tick))),
    );
});

test('a saved agent goes on with its wait, cooldown, task state and blackboard', () => {
  const program = compile<unknown[]>(writeProjectJson(sentry().project), {
    Shout: (calls, { state }) => calls.push(state) > 0,
    Walk: (calls, { clock }) => calls.push(`Walk at ${clock}`) > 0,
  });
  const agent = program.restore([], JSON.parse(SAVED_AGENT.text));
  expect(agent.save()).toMatchObject({ name: 'Gate guard', clock: 1, random: 7 });
  expect(Object.fromEntries(agent.blackboard.entries())).toEqual({ laps: 1, seen: ['thief'] });
  // Half of the wait is left, and the cooldown ends at 600.25.
  expect([0.25, 0.25, 598.5, 1, 1].map((dt) => agent.tick(dt) === Status.Running)).toEqual([
    true,
    false,
    true,
    false,
    false,
  ]);
  expect(agent.actor).toEqual(['Walk at 1.5', 'Walk at 601', { shouts: 1 }]);
});
