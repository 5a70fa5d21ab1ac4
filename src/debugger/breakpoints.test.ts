import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { rootOf } from '../dialects/core/testing/rig.ts';
import { idOf } from '../model/testing/shape.ts';
import { character, heroProject } from '../simulation/testing/play.ts';
import { type Breakpoint, TRIGGERS, countHits, hitsIn } from './breakpoints.ts';
import { type Cursor, compareCursors } from './cursor.ts';
import { logUpTo } from './log.ts';
import type { Recording } from './recording.ts';
import { nextTickEnd } from './stepping.ts';
import { type Stop, findStop, previousStop } from './stops.ts';
import { recorded } from './testing/debug-run.ts';

/** Where playing from the start pauses. */
function stopsOf(recording: Recording, ...breakpoints: Breakpoint[]) {
  const stops: Stop[] = [];
  for (let cursor = recording.start; compareCursors(cursor, recording.endOf(recording.lastTick)) < 0;) {
    const end = nextTickEnd(recording, cursor);
    const stop = findStop(recording, cursor, end, breakpoints);
    if (stop) stops.push(stop);
    cursor = stop?.cursor ?? end;
  }
  return stops;
}

const ticksOf = (stops: { cursor: Cursor }[]) => stops.map(({ cursor }) => cursor.tick);

// `n` is the tick. A runs, succeeds, fails, runs and is halted, and then does it all again.
const project = {
  ...rootOf('@reactiveSequence\n\t@set("n", "n + 1")\n\t@set("half", "n > 2")\n\t@check("n % 5 != 0")\n\tA', {
    A: 'RSFR',
  }),
  blackboard: [
    { key: 'n', value: 0 },
    { key: 'half', value: false },
  ],
};
const node = idOf(project, 'A');

describe('a breakpoint', () => {
  it('has the same hits when they are found together with others’', () => {
    const { recording } = recorded(project, 6);
    const all: Breakpoint[] = [
      { node },
      { node, on: 'halt' },
      { node, condition: 'n > 2' },
      { key: 'n' },
      { key: 'half' },
    ];
    const hitsOf = (one: Breakpoint, among?: Breakpoint[]) =>
      hitsIn(recording, recording.lastChunk, one, among);
    expect(all.map((one) => hitsOf(one, all))).toEqual(all.map((one) => hitsOf({ ...one })));
  });

  it.each<[Breakpoint, number[]]>([
    [{ node }, [1, 2, 3, 4, 6]],
    [{ node, on: 'start' }, [1, 3, 4, 6]],
    [{ node, on: 'success' }, [2]],
    [{ node, on: 'failure' }, [3]],
    [{ node, on: 'halt' }, [5]],
    [{ node, condition: 'n % 2 == 0' }, [2, 4, 6]],
    [{ node, condition: 'n <' }, [1, 2, 3, 4, 6]],
    [{ node, fromHit: 4 }, [4, 6]],
    [{ node, fromHit: 2, condition: 'n > 2' }, [4, 6]],
    [{ node, disabled: true }, []],
    [{ node, message: 'here' }, []],
    [{ key: 'half' }, [3]],
    [{ key: 'n', condition: 'n >= 5' }, [5, 6]],
  ])('%j stops in ticks %j', (breakpoint, ticks) => {
    expect(ticksOf(stopsOf(recorded(project, 6).recording, breakpoint))).toEqual(ticks);
  });

  it('logs its message with values filled in', () => {
    const { recording } = recorded(project, 6);
    const lines = logUpTo(recording, recording.endOf(3), 2, [{ node, message: 'n is {n}, {"a" + "b"}' }]);
    expect(lines.map(({ text }) => text)).toEqual(['n is 2, ab', 'n is 3, ab']);
  });

  it('counts hits across chunks, up to the cursor', () => {
    const { recording } = recorded(project, 300);
    expect(ticksOf(stopsOf(recording, { key: 'n', fromHit: 299 }))).toEqual([299, 300]);
    expect(countHits(recording, { key: 'n' }, recording.endOf(250))).toBe(250);
  });

  it('can be for one agent', () => {
    const pair = heroProject('A', { characters: [character('Twin', 300, 300, { tree: 'Root' })] });
    const { recording } = recorded(pair, 2);
    const agentsAt = (agent?: string) =>
      stopsOf(recording, { node: idOf(pair, 'A'), agent }).map((stop) => stop.agent);
    expect(agentsAt()).toEqual([0, 1, 0, 1]);
    expect(agentsAt('Twin')).toEqual([1, 1]);
  });

  it('follows the run as it grows and as it is changed', () => {
    const { run, recording } = recorded(project, 2);
    const breakpoint = { key: 'half' };
    expect(stopsOf(recording, breakpoint)).toEqual([]);
    run.extend(project);
    expect(ticksOf(stopsOf(recording, breakpoint))).toEqual([3]);
    run.rewrite(recording.endOf(1), { kind: 'write', agent: 0, key: 'n', value: 2 });
    run.extend(project);
    expect(ticksOf(stopsOf(recording, breakpoint))).toEqual([2]);
  });
});

describe('stops', () => {
  it('include DebugBreak', () => {
    const { recording } = recorded(rootOf('sequence A DebugBreak', { A: 'FS' }), 2);
    expect(stopsOf(recording)).toMatchObject([{ cursor: { tick: 2 }, reason: 'breakpoint' }]);
  });

  it('are the hits, both forwards and backwards', () => {
    const { recording } = recorded(project, 260);
    const breakpoint = fc.record({ on: fc.constantFrom(...TRIGGERS), fromHit: fc.nat(150) });
    fc.assert(
      fc.property(breakpoint, fc.nat(270), (settings, fromHit) => {
        const breakpoints = [
          { node, ...settings },
          { key: 'n', fromHit },
        ];
        const hits = breakpoints
          .flatMap((breakpoint) => recording.chunks.flatMap((chunk) => hitsIn(recording, chunk, breakpoint)))
          .map(({ cursor }) => cursor)
          .toSorted(compareCursors);
        expect(stopsOf(recording, ...breakpoints).map(({ cursor }) => cursor)).toEqual(hits);
        const earlier = [...hits, recording.endOf(260)].map(
          (cursor) => previousStop(recording, cursor, breakpoints)?.cursor,
        );
        expect(earlier).toEqual([undefined, ...hits]);
      }),
      { seed: 4, numRuns: 30 },
    );
  });
});
