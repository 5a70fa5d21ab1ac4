import { expect, test } from 'vitest';
import { mainOf } from '../../dialects/btcpp/testing/xml-project.ts';
import { projectFromScript } from '../../dialects/core/testing/script.ts';
import { DIALECTS, dialectOf } from '../../dialects/testing/all.ts';
import type { Project } from '../../model/project.ts';
import { loadAutopilot } from '../../simulation/autopilot/load.ts';
import { readRecording } from '../file/read.ts';
import { writeRecording } from '../file/write.ts';
import { eventsOfTick } from '../scan.ts';
import { SimulatedRun } from '../simulated-run.ts';
import { captureScenario } from './capture.ts';
import { runScenario } from './judge.ts';
import { finish } from './replay.ts';

const { withAutopilot } = await loadAutopilot();

const ROBOT = mainOf(`<Sequence>
  <RetryUntilSuccessful num_attempts="-1"><ScriptCondition code="door == 3"/></RetryUntilSuccessful>
  <Script code="laps += 1"/>
  <Mine><Act choice_out="{choice}"/><Left _while="choice == 'left'"/></Mine>
  <Fallback><IsAt spot="a"/><IsAt spot="b"/><SubTree ID="Elsewhere"/></Fallback>
</Sequence>`);

const SLIME = projectFromScript(`tree("Slime")
  random
    while IsHungry
      Act
    tree("Elsewhere")
`);

function recorded(
  project: Project,
  ticks: number,
  run = new SimulatedRun(withAutopilot(project), dialectOf(project)),
) {
  while (run.recording.lastTick < ticks) run.extend(withAutopilot(project));
  return run;
}

const eventsOf = ({ recording }: SimulatedRun) =>
  Array.from({ length: recording.lastTick }, (_, at) => eventsOfTick(recording, recording.endOf(at + 1)));

const PROJECTS = [ROBOT, SLIME];

test.each(PROJECTS)('a $dialect run on autopilot is the same after a rewind', (project) => {
  const run = recorded(project, 400);
  const events = eventsOf(run);
  for (const tick of [250, 130, 7]) {
    run.rewrite({ tick, count: 1 });
    expect(eventsOf(recorded(project, 400, run))).toEqual(events);
  }
});

test.each(PROJECTS)('a $dialect run on autopilot becomes a test that needs none', (project) => {
  const run = recorded(project, 300);
  const stubs = [{ task: 'Act', kind: 'pattern', results: 'RS' }] as const;
  const end = run.recording.endOf(300);
  run.rewrite(end, run.behavioursChange(end, withAutopilot(project), stubs));
  const capture = captureScenario(recorded(project, 500, run), 500, project, dialectOf(project), 'Test');
  const { scenario, isFaithful } = finish(capture);
  expect(isFaithful).toBe(true);
  expect(JSON.stringify(scenario)).not.toContain('autopilot');
  expect(finish(runScenario(project, dialectOf(project), scenario)).failure).toBeUndefined();
});

test.each([
  [false, true],
  [true, false, true],
])('a run with the autopilot switched (%s, %s…) becomes a test of what was seen', (...spells) => {
  const project = mainOf(
    `<Sequence>
    <Script code="laps += 1"/><Fallback><IsAt/><Go/></Fallback><Script code="sum += laps"/><Rest/>
  </Sequence>`,
    { keys: { laps: 0, sum: 0 } },
  );
  const [first, ...later] = spells.flatMap((isOn) =>
    Array(100).fill(isOn ? withAutopilot(project) : project),
  );
  const run = new SimulatedRun(first, dialectOf(project));
  for (const one of [first, ...later]) run.extend(one);
  const capture = captureScenario(run, run.recording.lastTick, project, dialectOf(project), 'Test');
  expect(finish(capture).isFaithful).toBe(true);
});

test('a key that the user writes is left alone', () => {
  const project = mainOf('<ScriptCondition code="door == 3"/>');
  const run = recorded(project, 5);
  run.rewrite(run.recording.endOf(5), { kind: 'write', agent: 0, key: 'door', value: 9 });
  const later = eventsOf(recorded(project, 900, run))
    .slice(5)
    .flat();
  expect(later.filter(({ kind }) => kind === 'write')).toEqual([]);
});

test.each(PROJECTS)('a saved $dialect recording says which tasks were on autopilot', async (project) => {
  const run = recorded(project, 20);
  const file = await writeRecording(run.recording, undefined, run.behaviourHistory());
  const recording = await readRecording(file, DIALECTS);
  expect(recording.behavioursAt(recording.endOf(20))).toContainEqual({
    task: 'Act',
    kind: 'autopilot',
    role: 'action',
  });
});
