import { expect, test } from 'vitest';
import { inVersion, node, projectOf } from '../dialects/beehave/testing/build.ts';
import { mainOf } from '../dialects/btcpp/testing/xml-project.ts';
import { mapNodes, rootOf } from '../dialects/core/testing/rig.ts';
import { dialectOf } from '../dialects/testing/all.ts';
import { Status } from '../engine/status.ts';
import { declareKey, setBehaviour } from '../model/edits/simulation.ts';
import type { Project } from '../model/project.ts';
import type { Change } from '../simulation/change.ts';
import { recorded } from './testing/debug-run.ts';
import { timeLeft } from './time-left.ts';

const withRoot = (project: Project, fields: object) =>
  mapNodes(project, (one) => (one.id === project.trees[0]!.root!.id ? { ...one, ...fields } : one));
const timed = (seconds: number) =>
  setBehaviour(rootOf('A'), { task: 'A', kind: 'timed', seconds, result: 'S' });
const waitTime = { ports: [{ name: 'wait_time', value: '2' }] };
const beehave = (type: string) =>
  projectOf(node(type, { wait_time: 1 }, 'A'), { stubs: { A: type === 'time_limiter' ? 'R' : 'S' } });
const byKey = declareKey(withRoot(rootOf('Wait(1.0)'), { args: [{ key: 'delay' }] }), 'delay', 1);

test.each<[string, Project, object, Change?]>([
  ['a longer Wait', rootOf('Wait(1.0)'), { args: [{ float: 2 }] }],
  ['a Wait changed to ticks', rootOf('Wait(1.0)'), { args: [{ int: 30 }] }],
  ['a shorter Timeout', rootOf('@timeout(2) Running'), { args: [{ float: 0.5 }] }],
  [
    'a WaitRandom, which keeps its draw',
    rootOf('WaitRandom(1.0, 1.0)'),
    { args: [{ float: 3 }, { float: 3 }] },
  ],
  ['a Wait whose key is written', byKey, {}, { kind: 'write', agent: 0, key: 'delay', value: 2 }],
  [
    'a timed stub',
    timed(1),
    {},
    { kind: 'behaviours', behaviours: timed(2).behaviours, stubs: timed(2).behaviours },
  ],
  ['a Delayer', beehave('delayer'), waitTime],
  ['a TimeLimiter', beehave('time_limiter'), waitTime],
  [
    'a Sleep, which keeps its deadline',
    mainOf('<Sleep msec="1000"/>'),
    { ports: [{ name: 'msec', value: '2000' }] },
  ],
])('the time left is how long it goes on: %s', (_, project, fields, change) => {
  const { run, recording, playhead } = recorded(project, 10);
  const edited = withRoot(project, fields);
  const step = () => {
    run.extend(edited);
    playhead.reload(recording.endOf(recording.lastTick));
  };
  if (change) run.rewrite(recording.endOf(10), change);
  step();
  const { length, unit } = timeLeft(playhead, 0, dialectOf(project), run.behavioursAt(playhead.cursor))!;
  while (playhead.frame.statuses[0] === Status.Running) step();
  // beehave's sums round as Godot's do, which can take a tick more.
  expect(Math.abs(recording.lastTick - 11 - length * (unit === 'ticks' ? 1 : 60))).toBeLessThan(1.01);
});

test.each([
  ['is reached in every tick', 'S', 1 - 9 / 60],
  ['is not reached again', 'SFFFFFFFFFFF', 1],
])('the time left of an older beehave’s cooldown that %s', (_, Gate, length) => {
  const root = node('sequence', {}, 'Gate', node('cooldown', { wait_time: 1 }, 'A'));
  const project = inVersion(projectOf(root, { stubs: { Gate } }), '2.8.3');
  const { recording, playhead } = recorded(project, 10);
  playhead.reload(recording.endOf(10));
  expect(timeLeft(playhead, 2, dialectOf(project), [])!.length).toBeCloseTo(length);
});
