import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { coreProjects } from '../dialects/core/testing/arbitraries.ts';
import { rootOf } from '../dialects/core/testing/rig.ts';
import { instanceKey } from '../engine/outline.ts';
import { Status } from '../engine/status.ts';
import { removeBranches } from '../model/edits/structure.ts';
import { LIMITS } from '../model/limits.ts';
import type { Project } from '../model/project.ts';
import { idOf } from '../model/testing/shape.ts';
import type { Cursor } from './cursor.ts';
import { LaneFlag, findChange, flagsAt } from './lanes.ts';
import { Playhead } from './playhead.ts';
import { eventsOfTick } from './scan.ts';
import { statisticsUpTo } from './statistics.ts';
import { stepAround } from './stepping.ts';
import { nameAt, picture, recorded, stateOf } from './testing/debug-run.ts';
import { histories, live, pointIn } from './testing/histories.ts';
import { TEN_MINUTES, busyTree, writingTree } from './testing/long-run.ts';

const addressIn = (project: Project, name: string) => ({
  agent: 'agent',
  key: instanceKey(undefined, idOf(project, name)),
});

/** B runs in ticks 1 to 3, is halted in 4, is not reached in 5, and succeeds in 6. */
const guarded = rootOf('while A B', { A: 'SSSFFS', B: 'RRRS' });
const b = addressIn(guarded, 'B');

describe('seeking', () => {
  it('gives what running gave, through changes, edits, worlds and dropped ticks', () => {
    fc.assert(
      fc.property(histories, fc.array(fc.nat(999), { minLength: 8 }), (history, picks) => {
        const seen = new Map<number, { cursor: Cursor; state: unknown }[]>();
        let runner: Playhead | undefined;
        const { recording } = live(history, ({ recording }) => {
          const end = recording.endOf(recording.lastTick);
          const middle = { tick: end.tick, count: end.count >> 1 };
          runner ??= new Playhead(recording);
          if (end.tick <= runner.cursor.tick) runner.reload({ tick: end.tick, count: 0 });
          const points = [middle, end].map((cursor) => {
            runner!.seek(cursor);
            return { cursor, state: stateOf(runner!.frame) };
          });
          seen.set(end.tick, points);
        });
        const seeker = new Playhead(recording);
        for (const pick of picks) {
          const tick = recording.lastTick - (pick % (recording.lastTick - recording.start.tick));
          for (const { cursor, state } of seen.get(tick)!) {
            seeker.seek(cursor);
            expect(stateOf(seeker.frame)).toEqual(state);
          }
        }
      }),
      { seed: 5, numRuns: 100 },
    );
  });

  it('ends where the same changes lead when nothing is dropped, or a tick is recorded again', () => {
    fc.assert(
      fc.property(histories, (history) => {
        const run = live(history);
        const { recording } = run;
        const end = recording.endOf(recording.lastTick);
        const state = stateOf(recording.frameAt(end));
        run.rewrite(end);
        expect(stateOf(recording.frameAt(end))).toEqual(state);
        const steps = history.steps.map((step) => ({ ...step, edit: null }));
        const [whole, cut] = [undefined, 1].map((mostBytes) => {
          const { recording } = live({ ...history, steps, mostBytes });
          return stateOf(recording.frameAt(recording.endOf(recording.lastTick)));
        });
        expect(cut).toEqual(whole);
      }),
      { seed: 6, numRuns: 40 },
    );
  });
});

describe('stepping over and out', () => {
  const { recording } = recorded(rootOf('sequence\n\tfallback A B\n\tC', { A: 'F' }), 1);
  // `A(` is A's entry and `A)` its result.
  const names = eventsOfTick(recording, recording.endOf(1)).map(
    ({ kind, node }) => nameAt(recording.lastChunk.opening, node) + (kind === 'enter' ? '(' : ')'),
  );

  it.each<['over' | 'out', -1 | 1, string]>([
    ['over', 1, 'fallback( fallback) C( C) sequence)'],
    ['over', -1, 'C) C( fallback( sequence('],
    ['out', 1, 'A( fallback) sequence)'],
    ['out', -1, 'B) fallback( sequence('],
  ])('%s by %i goes %s', (how, step, path) => {
    const visited = [];
    let cursor: Cursor | undefined = { tick: 1, count: names.indexOf(path.split(' ')[0]!) + 1 };
    for (; cursor; cursor = stepAround(recording, cursor, how, step)) visited.push(names[cursor.count - 1]);
    expect(visited.join(' ')).toBe(path);
  });
});

describe('lanes', () => {
  it('hold what a node did in each tick', () => {
    const { recording } = recorded(guarded, 6);
    const { Running, Halted, Succeeded } = LaneFlag;
    expect([1, 3, 4, 5, 6].map((tick) => flagsAt(recording, b, tick))).toEqual([
      Running,
      Running,
      Halted,
      0,
      Succeeded,
    ]);
  });

  it('lead from change to change, both ways', () => {
    const { recording } = recorded(guarded, 6);
    const walk = (from: Cursor, step: -1 | 1): number[] => {
      const next = findChange(recording, b, from, step);
      return next ? [next.tick, ...walk(next, step)] : [];
    };
    expect(walk(recording.start, 1)).toEqual([1, 4, 6]);
    expect(walk(recording.endOf(6), -1)).toEqual([6, 4, 1]);
  });
});

describe('statistics', () => {
  it('count up to the cursor, and leave out what never ran', () => {
    const { recording } = recorded(guarded, 6);
    const at = (cursor: Cursor) => statisticsUpTo(recording, cursor, 'agent').get(b.key);
    expect(at(recording.endOf(6))).toEqual({
      runs: 2,
      successes: 1,
      failures: 0,
      halts: 1,
      seconds: expect.closeTo(3 / 60),
    });
    expect(at(recording.endOf(2))).toMatchObject({ runs: 1, halts: 0, seconds: expect.closeTo(2 / 60) });
    expect(at({ tick: 1, count: 3 })).toBeUndefined();
  });

  it('add up across chunks and edits', () => {
    const project = rootOf('sequence A B');
    const { run, recording } = recorded(project, 130);
    run.extend(removeBranches(project, core, [idOf(project, 'A')]));
    const tallies = statisticsUpTo(recording, recording.endOf(131), 'agent');
    expect(['A', 'B'].map((name) => tallies.get(addressIn(project, name).key)!.runs)).toEqual([130, 131]);
  });
});

it('timers keep their length and when they began, across chunks and edits', () => {
  const project = rootOf('sequence\n\tA\n\tparallel Wait(500) Wait(9.0)', { A: 'RS' });
  const { run, recording } = recorded(project, 130);
  run.extend(removeBranches(project, core, [idOf(project, 'A')]));
  expect([...recording.frameAt(recording.endOf(131)).timers]).toEqual([
    [2, { length: 500, unit: 'ticks', tick: 2, time: 2 / 60 }],
    [3, { length: 9, unit: 'seconds', tick: 2, time: 2 / 60 }],
  ]);
});

describe('forcing a result', () => {
  it('halts what runs below, and the tree goes on from that result', () => {
    const { run, recording } = recorded(rootOf('fallback\n\tsequence A\n\tB', { A: 'R' }), 5);
    run.rewrite({ tick: 2, count: 2 }, { kind: 'force', status: Status.Failed });
    expect(picture(recording.frameAt(recording.endOf(2)))).toBe('fallback:S sequence:F A:halted B:S');
  });

  it('leaves every node that started to end or be halted exactly once', () => {
    const forces = fc.array(fc.tuple(fc.nat(12), fc.constantFrom(Status.Succeeded, Status.Failed)), {
      minLength: 3,
    });
    fc.assert(
      fc.property(coreProjects, forces, (project, forces) => {
        const { run, recording } = recorded(project, 1);
        for (const [count, status] of forces) {
          run.extend(project);
          run.rewrite(pointIn(recording, recording.lastTick, count), { kind: 'force', status });
          run.extend(project);
        }
        const running = new Set<number>();
        for (let tick = 1; tick <= recording.lastTick; tick++) {
          // A running node that is forced is halted, and only then given its result.
          let forcedAndHalted: number | undefined;
          let forced: number | undefined;
          for (const event of eventsOfTick(recording, recording.endOf(tick))) {
            const { node } = event;
            if (event.kind === 'forced') forced = node;
            else if (event.kind === 'enter') {
              expect(running.has(node)).toBe(!event.starting);
              running.add(node);
            } else if (event.kind === 'halt') {
              expect(running.delete(node)).toBe(true);
              if (node === forced) forcedAndHalted = node;
            } else if (event.kind === 'result' && event.status !== Status.Running)
              expect(running.delete(node)).toBe(node !== forcedAndHalted);
          }
          const { statuses } = recording.frameAt(recording.endOf(tick));
          expect([...running].filter((node) => statuses[node] !== Status.Running)).toEqual([]);
        }
      }),
      { seed: 7, numRuns: 150 },
    );
  });
});

describe('the limit on memory', () => {
  it('holds ten minutes of a tree of 200 nodes that are all visited', () => {
    const { recording } = recorded(busyTree(200), TEN_MINUTES);
    expect(recording.endOf(TEN_MINUTES).count).toBe(400);
    expect(recording.start.tick).toBe(0);
    expect(recording.bytes).toBeLessThan(LIMITS.recordingBytes);
  });

  it('drops the oldest ticks, and the run can be changed at the oldest point left', () => {
    const project = writingTree(1);
    const { run, recording } = recorded(project, 1201, 80_000);
    const { start } = recording;
    expect(start.tick).toBeGreaterThan(0);
    expect(recording.bytes).toBeLessThan(81_000);
    expect(recording.frameAt(start).boards[0]!.get('n')!.value).toBeCloseTo(start.tick / 10);
    const cursor = run.rewrite(start, { kind: 'write', agent: 0, key: 'n', value: 5 });
    expect([cursor.tick, recording.lastTick]).toEqual([start.tick + 1, start.tick + 1]);
    expect(recording.frameAt(recording.endOf(cursor.tick)).boards[0]!.get('n')!.value).toBe(5.1);
  });

  it('counts the trees that each edit leaves behind', () => {
    const project = busyTree(200);
    const [kept, edited] = [recorded(project, 1), recorded(project, 1)];
    kept.run.extend(project);
    edited.run.extend(busyTree(199));
    expect(edited.recording.bytes - kept.recording.bytes).toBeGreaterThan(100_000);
  });

  it('lets a cursor that was left in dropped ticks seek on', () => {
    const project = rootOf('sequence A B', { A: 'RS', B: 'R' });
    const { run, recording, playhead } = recorded(project, 1, 1);
    while (recording.start.tick === 0) run.extend(project);
    playhead.seek(recording.endOf(recording.start.tick + 1));
    expect(picture(playhead.frame)).toBe('sequence:R A:S B:R');
  });

  it('does not make the oldest tick left look like a change', () => {
    const project = rootOf('A', { A: 'R' });
    const { recording } = recorded(project, 400, 1);
    expect(findChange(recording, addressIn(project, 'A'), recording.endOf(400), -1)).toBeUndefined();
  });
});
