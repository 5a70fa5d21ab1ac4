// The tree language of format version 2, as the debugger shows it.
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { rootOf } from '../dialects/core/testing/rig.ts';
import { wireStops } from '../live/stops.ts';
import { readProjectJson } from '../model/json/read.ts';
import { applyRename } from '../simulation/renaming/rename.ts';
import { inTeamOfTwo, teamProjects } from '../simulation/testing/arbitraries.ts';
import { traceRun } from '../simulation/trace.ts';
import { activitiesIn } from './activity.ts';
import { hitsIn } from './breakpoints.ts';
import { writeRecording } from './file/write.ts';
import { captureScenario } from './scenarios/capture.ts';
import { finish } from './scenarios/replay.ts';
import { recorded } from './testing/debug-run.ts';
import { explanations, pointIn } from './testing/histories.ts';

const node = (type, args = [], ...children) => ({ type, args, children });
const task = (name) => ({ type: 'task', name, id: name });

/** Tasks run, but for `Yes` and `No`. The key `n` starts at 0. */
function projectOf(root, ...trees) {
  const behaviours = Object.entries({ A: 'R', B: 'R', Yes: 'S', No: 'F' }).map(([task, results]) => ({
    task,
    kind: 'pattern',
    results,
  }));
  const json = {
    format: 'tickwood',
    version: 2,
    trees: [{ name: 'Root', root }, ...trees],
    blackboard: [
      { key: 'n', value: 0 },
      { key: 'heard', value: null },
    ],
    behaviours,
  };
  return readProjectJson({ name: 'a.json', text: JSON.stringify(json) }, [core]);
}

const [A, B, YES, NO] = ['A', 'B', 'Yes', 'No'].map(task);
const endOf = ({ recording }) => recording.endOf(recording.lastTick);
const valuesAt = ({ recording }, cursor, key) =>
  recording.frameAt(cursor).boards.map((board) => board.get(key)?.value);

describe('explanations', () => {
  const [zero, one] = [{ int: 0 }, { int: 1 }];
  const sensing = node('every', [{ float: 1 }], NO, A);

  // In tick 2, `n` is 1 and the agent sees the event "noise".
  test.each([
    [node('switch', ['n', zero, one], A, B), 'A', 'Halted at tick 2: B took over (n was 1).'],
    [node('switch', ['n', zero], A, B), 'A', 'Halted at tick 2: B took over (n was 1, so no case matched).'],
    [
      node('switch', ['n', zero], A),
      'A',
      'Halted at tick 2: switch stopped it, as no case had its value: n was 1.',
    ],
    [node('switch', ['n > 5', true, false], A, B), 'A', 'Not reached: switch went to B instead (n was 1).'],
    [
      node('utility', ['0.3', 'n * 0.8'], A, B),
      'A',
      'Halted at tick 2: B took over (it scored highest, 0.8, against 0.3).',
    ],
    [node('utility', ['1 - n', '0.5'], A, B), 'A', 'Halted at tick 2: A scored 0, which rules it out.'],
    [
      node('utility', ['1', '1'], A, B),
      'B',
      'Not reached: utility went to A instead (it scored highest, 1, and won the tie).',
    ],
    [
      node('utility', ['2', '1 / 3'], NO, A),
      'utility',
      'Running since tick 1, waiting for A. It went to A (it scored 0.333, and those ahead of it had failed).',
    ],
    [node('every', [{ float: 1 }], A, B), 'every', 'Running since tick 1, waiting for B.'],
    [
      sensing,
      'No',
      'Failed at tick 1: that is what the task returned. It is a service, so every ignores its result.',
    ],
    [node('every', [{ float: 1 }], task('C'), YES), 'every', 'Succeeded at tick 2 because Yes succeeded.'],
    [
      node('waitUntil', ['n > now() + 5']),
      'waitUntil',
      'Running since tick 1, waiting for its condition (n was 1).',
    ],
    [node('waitUntil', ['n > 0']), 'waitUntil', 'Succeeded at tick 2 (n was 1).'],
    [node('on', ['noise']), 'on', 'Succeeded at tick 2, as it saw the "noise" event.'],
    [
      node('sequence', [], node('on', ['shot']), A),
      'A',
      'Not reached: on failed before it (it saw no "shot" event).',
    ],
  ])('%#: of %j', (root, name, text) => {
    const project = projectOf(root);
    const { run, recording } = recorded(project, 1);
    run.extend(project, undefined, [
      { kind: 'write', agent: 0, key: 'n', value: 1 },
      { kind: 'event', agent: 0, event: 'noise' },
    ]);
    expect(explanations(recording, endOf(run)).find((one) => one.name === name)!.text).toBe(text);
  });
});

test('a service is not what the agent is doing', () => {
  const { recording } = recorded(projectOf(node('every', [{ float: 1 }], A, B)), 1);
  expect(activitiesIn(recording.lastChunk, 'agent')[0]!.instance.node.name).toBe('B');
});

test('conditions and explanations see a node’s parameters and locals', () => {
  const inner = {
    name: 'Inner',
    parameters: [{ name: 'outer', kind: 'key' }],
    locals: [{ key: 'n', value: 7 }],
    root: node('sequence', [], node('check', ['n > outer + random()']), A),
  };
  const { run, recording } = recorded(
    projectOf({ type: 'tree', name: 'Inner', args: [{ key: 'n' }] }, inner),
    1,
  );
  const breakpoint = { node: 'A', condition: 'n == 7', message: '{n} {outer}' };
  expect(hitsIn(recording, recording.lastChunk, breakpoint).map(({ text }) => text)).toEqual(['7 0']);
  expect(explanations(recording, endOf(run))[2]!.text).toBe('Succeeded at tick 1 (n was 7, outer was 0).');
  const stops = wireStops(
    recording,
    ['n == 7', 'heard'].map((condition) => ({ node: 'A', condition })),
  );
  expect(stops.map(({ condition }) => condition)).toEqual([undefined, 'heard']);
});

test('a file with an event in it is version 2', async () => {
  const project = rootOf('A');
  const { run, recording } = recorded(project, 0);
  run.extend(project, undefined, [{ kind: 'event', agent: 0, event: 'noise' }]);
  expect(gunzipSync(await (await writeRecording(recording)).arrayBuffer()).toString()).toContain(
    '"version":2',
  );
});

describe('in a team of two', () => {
  const listening = inTeamOfTwo(projectOf(node('on', ['noise', 'heard'])));

  test('an event that is sent at any point is seen once, also in the saved test', () => {
    for (const agent of [0, 1]) {
      for (let count = 0; count <= 4; count++) {
        const { run, recording } = recorded(listening, 5);
        run.rewrite(pointIn(recording, 2, count), { kind: 'event', agent, event: 'noise', value: 4 });
        for (const _ of [3, 4]) run.extend(listening);
        const ticks = [1, 2, 3, 4].filter(
          (tick) => recording.frameAt(recording.endOf(tick)).eventsSeen(agent, tick).size,
        );
        const { scenario, isFaithful } = finish(captureScenario(run, 4, listening, core, 'Test'));
        expect([ticks.length, isFaithful]).toEqual([1, true]);
        expect(scenario.inputs).toMatchObject([{ kind: 'event', tick: ticks[0], value: 4 }]);
      }
    }
  });

  test('a breakpoint on one agent’s team key is hit by a teammate’s write', () => {
    const { run, recording } = recorded(listening, 1);
    run.rewrite(endOf(run), { kind: 'write', agent: 0, key: 'n', value: 4 });
    const agentsHit = (agent) =>
      hitsIn(recording, recording.lastChunk, { key: 'n', agent }).map((hit) => hit.agent);
    expect([agentsHit('Bob'), agentsHit(undefined)]).toEqual([[1], [0]]);
  });

  test('a key that an edit makes a team key is shared from then on', () => {
    const { run } = recorded({ ...listening, blackboard: projectOf(A).blackboard }, 1);
    run.extend(listening, undefined, [{ kind: 'write', agent: 1, key: 'n', value: 4 }]);
    expect(valuesAt(run, endOf(run), 'n')).toEqual([4, 4]);
  });

  test('an event that is on its way follows a rename', () => {
    const { run, recording } = recorded(listening, 1);
    run.rewrite(endOf(run), { kind: 'event', agent: 0, event: 'noise', value: 'Bob' });
    const rename = { kind: 'thing', from: 'Bob', to: 'Rob' };
    recording.renames.add(rename);
    run.extend(applyRename(listening, core, rename));
    expect(valuesAt(run, endOf(run), 'heard')).toEqual(['Rob', null]);
  });

  test('the frames have what the agents have, and an edit or a rename beside the trees changes nothing', () => {
    const writes = fc.array(fc.tuple(fc.nat(20), fc.nat(1), fc.nat(3)), { maxLength: 3 });
    const rename = { kind: 'thing', from: 'Bob', to: 'Rob' };
    const property = fc.property(teamProjects, writes, (project, writes) => {
      // An edit makes a new frame from the agents' own blackboards.
      const [plain, edited] = [project, applyRename(project, core, rename)].map((later) => {
        const { run, recording } = recorded(project, 3);
        for (const [count, agent, value] of writes)
          run.rewrite(pointIn(recording, 3, count), { kind: 'write', agent, key: 'n', value });
        if (later !== project) recording.renames.add(rename);
        return [4, 5, 6].map((tick) => {
          run.extend(later);
          const { statuses } = recording.frameAt(endOf(run));
          return [
            [...statuses],
            ...['n', 'flag', 'heard'].map((key) => valuesAt(run, { tick, count: 0 }, key)),
          ];
        });
      });
      expect(edited).toEqual(plain);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

test('a trace passes over scores and events', () => {
  const project = inTeamOfTwo(
    projectOf(node('utility', ['2', '1'], node('not', [], node('send', ['noise'])), A)),
  );
  const [, second] = traceRun(project, core);
  expect(second).toEqual({ tick: 2, calls: ['A', 'A'], starts: [], halts: [], root: 'R', logs: [] });
});
