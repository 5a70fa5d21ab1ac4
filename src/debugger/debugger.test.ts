import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { coreProjects } from '../dialects/core/testing/arbitraries.ts';
import { rootOf } from '../dialects/core/testing/rig.ts';
import { removeBranches } from '../model/edits/structure.ts';
import { idOf } from '../model/testing/shape.ts';
import { logUpTo } from './log.ts';
import { nextNodeStop, previousNodeStop } from './stepping.ts';
import { findStop } from './stops.ts';
import { nameAt, picture, recorded, stateOf } from './testing/debug-run.ts';

const guard = rootOf('@reactiveFallback\n\tsequence HasTarget Attack\n\tPatrol', {
  HasTarget: 'FS',
  Attack: 'R',
  Patrol: 'R',
});

describe('frames', () => {
  it('show results, running nodes and halts', () => {
    const { recording } = recorded(guard, 2);
    expect(picture(recording.frameAt(recording.endOf(1)))).toBe(
      'reactiveFallback:R sequence:F HasTarget:F Patrol:R',
    );
    expect(picture(recording.frameAt(recording.endOf(2)))).toBe(
      'reactiveFallback:R sequence:R HasTarget:S Attack:R Patrol:halted',
    );
  });

  it('drop the results of an earlier run when a node starts again', () => {
    const { recording } = recorded(rootOf('sequence A B', { A: 'SF' }), 2);
    expect(picture(recording.frameAt(recording.endOf(2)))).toBe('sequence:F A:F');
  });

  it('are the same whether a point is reached by seeking or by running', () => {
    const seeks = fc.array(fc.tuple(fc.nat(260), fc.nat(40)), { minLength: 1, maxLength: 6 });
    fc.assert(
      fc.property(coreProjects, seeks, (project, points) => {
        const { recording, playhead } = recorded(project, 260);
        for (const [tick, events] of points) {
          const cursor = { tick, count: Math.min(events, recording.endOf(tick).count) };
          const fresh = recorded(project, tick);
          for (let passed = 1; passed < tick; passed++) fresh.playhead.seek(fresh.recording.endOf(passed));
          fresh.playhead.seek(cursor);
          playhead.seek(cursor);
          expect(stateOf(playhead.frame)).toEqual(stateOf(fresh.playhead.frame));
        }
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});

describe('stepping', () => {
  it('visits each node, each halt and the end of each tick, and retraces them', () => {
    const { recording, playhead } = recorded(guard, 2);
    const stops = [recording.start];
    const names = Array.from({ length: 11 }, () => {
      playhead.seek(nextNodeStop(recording, playhead.cursor));
      stops.push(playhead.cursor);
      return nameAt(playhead.frame, playhead.node) ?? '|';
    });
    expect(names.join(' ')).toBe(
      'reactiveFallback sequence HasTarget Patrol | reactiveFallback sequence HasTarget Attack Patrol |',
    );
    expect(stops.slice(1).map((stop) => previousNodeStop(recording, stop))).toEqual(stops.slice(0, -1));
  });
});

describe('breakpoints', () => {
  it('stop inside the tick, before the node and all after it have results', () => {
    const project = rootOf('sequence A B C');
    const { recording } = recorded(project, 1);
    const breakpoints = [{ node: idOf(project, 'B') }];
    const stop = findStop(recording, recording.start, recording.endOf(1), breakpoints)!;
    expect(picture(recording.frameAt(stop.cursor))).toBe('sequence:R A:S B:R');
    expect(findStop(recording, stop.cursor, recording.endOf(1), breakpoints)).toBeUndefined();
  });

  it('stop at an error, which is logged', () => {
    const { recording } = recorded(rootOf('@check("missing < 1")'), 1);
    const stop = findStop(recording, recording.start, recording.endOf(1), [])!;
    expect(stop.reason).toBe('fault');
    expect(logUpTo(recording, stop.cursor, 5)[0]!.text).toMatch(/null and a number/);
  });
});

describe('changing a run', () => {
  it('takes effect from the very node at the cursor, and forgets the old future', () => {
    const project = rootOf('fallback\n\t@check("go")\n\tnot @check("go")\n\tB');
    const { run, recording } = recorded(project, 300);
    let cursor = recording.endOf(199);
    for (let step = 0; step < 4; step++) cursor = nextNodeStop(recording, cursor);
    cursor = run.rewrite(cursor, { kind: 'write', agent: 0, key: 'go', value: true });
    expect(recording.lastTick).toBe(200);
    expect(recording.frameAt(cursor).boards[0]!.get('go')?.value).toBe(true);
    expect(picture(recording.frameAt(recording.endOf(200)))).toBe('fallback:S check:F not:F check:S B:S');
  });

  it('keeps earlier changes and gives the same run when nothing is changed', () => {
    fc.assert(
      fc.property(coreProjects, fc.integer({ min: 1, max: 130 }), fc.nat(20), (project, tick, later) => {
        const { run, recording } = recorded(project, 150);
        run.rewrite({ tick, count: 1 }, { kind: 'write', agent: 0, key: 'n', value: 3 });
        while (recording.lastTick < 150) run.extend(project);
        const before = stateOf(recording.frameAt(recording.endOf(150)));
        run.rewrite(recording.endOf(tick + later));
        while (recording.lastTick < 150) run.extend(project);
        expect(stateOf(recording.frameAt(recording.endOf(150)))).toEqual(before);
      }),
      { seed: 2, numRuns: 60 },
    );
  });

  it('goes on across an edit, while history keeps the old tree', () => {
    const project = rootOf('parallel A B', { A: 'R', B: 'R' });
    const { run, recording } = recorded(project, 2);
    run.extend(removeBranches(project, core, [idOf(project, 'A')]));
    expect(picture(recording.frameAt(recording.endOf(2)))).toBe('parallel:R A:halted B:R');
    expect(picture(recording.frameAt(recording.endOf(3)))).toBe('parallel:R B:R');
  });
});
