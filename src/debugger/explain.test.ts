import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { coreProjects } from '../dialects/core/testing/arbitraries.ts';
import { mapNodes, rootOf } from '../dialects/core/testing/rig.ts';
import { projectFromScript } from '../dialects/core/testing/script.ts';
import { Status } from '../engine/status.ts';
import { removeBranches } from '../model/edits/structure.ts';
import { edits } from '../model/testing/edits.ts';
import { idOf } from '../model/testing/shape.ts';
import type { Recording } from './recording.ts';
import { recorded } from './testing/debug-run.ts';
import { falseClaimsInLastTick } from './testing/false-claims.ts';
import { type History, explanations, histories, live, pointIn } from './testing/histories.ts';

const why = (recording: Recording, name: string, cursor = recording.endOf(recording.lastTick)) =>
  explanations(recording, cursor).find((node) => node.name === name)!.text;

const PRIORITIES = '@reactiveFallback\n\tsequence A B\n\tparallel C D';

describe('explanations', () => {
  it('name the branch that took over, and what let it', () => {
    const script =
      'tree("Root")\n\t@reactiveFallback\n\t\ttree("Combat")\n\t\tPatrol\ntree("Combat")\n\tsequence IsAwake HasTarget Attack';
    const stubs = { HasTarget: `${'F'.repeat(211)}S`, Attack: 'R', Patrol: 'R' };
    expect(why(recorded(projectFromScript(script, stubs), 212).recording, 'Patrol')).toBe(
      'Halted at tick 212: Combat has higher priority, and started because HasTarget succeeded.',
    );
  });

  // The tree, its stubs, the ticks to run, the node, and what is said of it.
  it.each<[string, Record<string, string>, number, string, string]>([
    ['sequence HasAmmo Fire', { HasAmmo: 'F' }, 1, 'Fire', 'Not reached: HasAmmo failed before it.'],
    ['sequence A B', {}, 0, 'B', 'Not reached: the run has not started.'],
    ['sequence A B', { A: 'R' }, 2, 'B', 'Not reached: A is still running before it.'],
    ['sequence\n\tnot A\n\tB', {}, 1, 'B', 'Not reached: not failed before it, after A succeeded.'],
    [
      'sequence\n\trace A B\n\tC',
      { A: 'R', B: 'R' },
      1,
      'C',
      'Not reached: race is still running before it.',
    ],
    ['sequence @check("n") B', {}, 1, 'B', 'Not reached: check failed before it (n was null).'],
    ['random(1, 0) A B', {}, 1, 'B', 'Not reached: random went to A instead.'],
    ['random(0, 1) A B', {}, 1, 'A', 'Not reached: random went to B instead.'],
    ['@cooldown(9) A', {}, 2, 'A', 'Not reached: cooldown failed, as it was cooling down.'],
    ['A', {}, 1, 'A', 'Succeeded at tick 1: that is what the task returned.'],
    ['sequence A B', { B: 'RS' }, 2, 'sequence', 'Succeeded at tick 2 because both of its children did.'],
    ['parallel A B C', { A: 'RS' }, 2, 'parallel', 'Succeeded at tick 2 because all 3 of its children did.'],
    ['race A B', { A: 'R' }, 1, 'race', 'Succeeded at tick 1 because B succeeded.'],
    ['not A', {}, 1, 'not', 'Failed at tick 1 after A succeeded.'],
    ['mute A', { A: 'F' }, 1, 'mute', 'Succeeded at tick 1 after A failed.'],
    ['repeat\n\tnot A', {}, 1, 'repeat', 'Failed at tick 1 because not failed after A succeeded.'],
    [
      'repeat\n\t@cooldown(9) A',
      {},
      2,
      'repeat',
      'Failed at tick 2 because cooldown failed (it was cooling down).',
    ],
    ['@retry(2) A', { A: 'F' }, 2, 'retry', 'Failed at tick 2, as its tries ran out. Before that, A failed.'],
    ['@retry(2) A', { A: 'FS' }, 2, 'retry', 'Succeeded at tick 2 because A succeeded.'],
    [
      'sequence\n\t@retry(1) A\n\tB',
      { A: 'F' },
      1,
      'B',
      'Not reached: retry failed before it (its tries ran out).',
    ],
    [
      'repeat(2) A',
      {},
      2,
      'repeat',
      'Succeeded at tick 2, as it had no repetitions left. Before that, A succeeded.',
    ],
    ['@cooldown($n) A', {}, 1, 'A', 'Not reached: cooldown failed with an error.'],
    [
      'fallback A Patrol',
      { A: 'F', Patrol: 'R' },
      3,
      'A',
      'Failed at tick 1: that is what the task returned. Not asked since tick 1, because fallback resumes at Patrol.',
    ],
    [
      'sequence\n\tnot A\n\tB',
      { A: 'F', B: 'RS' },
      2,
      'A',
      'Failed at tick 1: that is what the task returned. Not asked since tick 1, because sequence resumed at B.',
    ],
    ['parallel A B', { B: 'R' }, 2, 'A', 'Succeeded at tick 1: that is what the task returned.'],
    ['A', { A: 'R' }, 3, 'A', 'Running since tick 1: it has not finished yet.'],
    ['repeat A', {}, 3, 'repeat', 'Running since tick 1: A succeeded, and repeat goes on in the next tick.'],
    ['parallel A B C', { A: 'R', C: 'R' }, 2, 'parallel', 'Running since tick 1, waiting for A and C.'],
    ['race A B A A', { A: 'R', B: 'R' }, 1, 'race', 'Running since tick 1, waiting for A, B and 2 more.'],
    ['parallel A B', { A: 'R', B: 'RF' }, 2, 'A', 'Halted at tick 2: B failed, which ended parallel.'],
    ['race A B', { A: 'RS', B: 'R' }, 2, 'B', 'Halted at tick 2: A succeeded, which ended race.'],
    ['while A B', { A: 'SF', B: 'R' }, 2, 'B', 'Halted at tick 2: A failed, which ended while.'],
    [
      'while\n\tnot A\n\tB',
      { A: 'FS', B: 'R' },
      2,
      'B',
      'Halted at tick 2: not failed after A succeeded, which ended while.',
    ],
    ['@timeout(0.01) A', { A: 'R' }, 2, 'A', 'Halted at tick 2: timeout stopped it, as its time was up.'],
    [PRIORITIES, { A: 'FS', B: 'R', D: 'R' }, 2, 'C', 'Idle since parallel was halted at tick 2.'],
    [PRIORITIES, { A: 'FS', B: 'RF', D: 'R' }, 3, 'D', 'Running since tick 3: it has not finished yet.'],
    [
      PRIORITIES,
      { A: 'FS', B: 'R', D: 'R' },
      5,
      'D',
      'Halted at tick 2: sequence has higher priority, and started because A succeeded.',
    ],
    [
      'while A B',
      { A: 'SFF', B: 'R' },
      3,
      'B',
      'Halted at tick 2: A failed, which ended while. Not reached now: A failed before it.',
    ],
    // E is kept from running by B now, and no longer by C.
    [
      '@reactiveFallback\n\tsequence A B\n\tsequence C E\n\tD',
      { A: 'FS', B: 'R', C: 'F', D: 'R' },
      4,
      'E',
      'Not reached: B is still running before it.',
    ],
    [
      'fallback\n\tsequence A B\n\tC',
      { A: 'F', C: 'R' },
      3,
      'B',
      'Not reached at tick 1: A failed before it.',
    ],
    [
      PRIORITIES,
      { A: 'FS', D: 'R' },
      2,
      'D',
      'Halted at tick 2: sequence succeeded because A succeeded, which ended reactiveFallback.',
    ],
    // A had succeeded all along: it was the cooldown that ran out.
    [
      '@reactiveFallback\n\tsequence\n\t\tA\n\t\t@cooldown(0.04) B\n\tC',
      { B: 'SR', C: 'R' },
      4,
      'C',
      'Halted at tick 4: sequence has higher priority, and started.',
    ],
  ])('%j with %j, at tick %i, of %s', (tree, stubs, ticks, name, sentence) => {
    expect(why(recorded(rootOf(tree, stubs), ticks).recording, name)).toBe(sentence);
  });

  it('follow the cursor inside a tick', () => {
    const { recording } = recorded(rootOf('sequence A B'), 1);
    expect(explanations(recording, { tick: 1, count: 2 }).map(({ text }) => text)).toEqual([
      'Running since tick 1; the cursor is inside it.',
      'About to start, at the cursor.',
      'Not reached yet: the cursor is inside sequence.',
    ]);
  });

  it('tell how far a node has got with its own work', () => {
    const during = (tree: string, name: string, tick: number, count: number) =>
      why(recorded(rootOf(tree, { A: 'R' }), tick).recording, name, { tick, count });
    expect(during('@set("n", "2")', 'set', 1, 2)).toBe('Has just set n to 2, at the cursor.');
    expect(during('@check("n < 1")', 'check', 1, 2)).toMatch(/^Has had an error, at the cursor\. .*null/);
    expect(during('DebugBreak', 'debugBreak', 1, 2)).toBe(
      'Has begun its work in this tick; the cursor is inside it.',
    );
    expect(during('@timeout(0.01) A', 'timeout', 2, 2)).toBe(
      'Has just halted A: timeout stopped it, as its time was up.',
    );
  });

  it('cite a value that was written while paused at the node', () => {
    const project = { ...rootOf('@check("health < 30")'), blackboard: [{ key: 'health', value: 100 }] };
    const { run, recording } = recorded(project, 1);
    const cursor = run.rewrite({ tick: 1, count: 1 }, { kind: 'write', agent: 0, key: 'health', value: 20 });
    expect(why(recording, 'check', cursor)).toBe('About to start, at the cursor.');
    expect(why(recording, 'check')).toBe('Succeeded at tick 1 (health was 20).');
  });

  it('blame an error, and not the time, from the halt that comes before the error', () => {
    const project = { ...rootOf('@timeout($n) A', { A: 'R' }), blackboard: [{ key: 'n', value: 9 }] };
    const { run, recording } = recorded(project, 2);
    run.rewrite({ tick: 2, count: 1 }, { kind: 'write', agent: 0, key: 'n', value: 'x' });
    expect(why(recording, 'A', { tick: 2, count: 3 })).toMatch(/^Halted at tick 2: timeout had an error\./);
  });

  it('cite only results, values and causes that the nodes met, also after writes, forces and edits', () => {
    const tests: Record<string, string> = { D: 'n < 2', E: 'flag' };
    const project = coreProjects.map((plain) =>
      mapNodes(plain, (node) =>
        tests[node.name!] ? { id: node.id, type: 'check', args: [tests[node.name!]!], children: [] } : node,
      ),
    );
    const write = fc.oneof(
      fc.constantFrom(0, 3, 'text').map((value) => ({ key: 'n', value })),
      fc.boolean().map((value) => ({ key: 'flag', value })),
    );
    const step = fc.record({
      ticks: fc.integer({ min: 1, max: 2 }),
      edit: fc.option(edits(core, ['insert', 'move', 'remove', 'wrap', 'changeType', 'shift']), { freq: 2 }),
      back: fc.constant(0),
      count: fc.nat(6),
      change: fc.oneof(
        { weight: 3, arbitrary: write.map((entry) => ({ kind: 'write', agent: 0, ...entry })) },
        fc.constantFrom(Status.Succeeded, Status.Failed).map((status) => ({ kind: 'force', status })),
      ),
    });
    fc.assert(
      fc.property(project, fc.array(step, { minLength: 3, maxLength: 5 }), (project, steps) => {
        live({ project, steps } as History, ({ recording }) =>
          expect(falseClaimsInLastTick(recording)).toEqual([]),
        );
      }),
      { seed: 11, numRuns: 120 },
    );
  });

  it('tell of forced results, errors and edits', () => {
    const project = rootOf('parallel A B', { A: 'R', B: 'R' });
    const { run, recording } = recorded(project, 2);
    run.rewrite({ tick: 2, count: 1 }, { kind: 'force', status: Status.Failed });
    expect(why(recording, 'parallel')).toBe('Failed at tick 2, because that result was forced.');
    expect(why(recording, 'A')).toBe('Halted at tick 2: the result of parallel was forced.');
    run.extend(project);
    run.extend(removeBranches(project, core, [idOf(project, 'A')]));
    expect(why(recording, 'A', recording.endOf(3))).toBe(
      'Halted at tick 3: it was stopped from outside the tree, as by an edit.',
    );
    const faulty = recorded(rootOf('sequence @check("n < 1") B'), 1).recording;
    expect(why(faulty, 'check')).toMatch(/^Failed at tick 1 with an error\. .*null and a number/);
    expect(why(faulty, 'B')).toBe('Not reached: check failed before it, with an error.');
  });

  it('say so when the cause has been dropped', () => {
    const { recording } = recorded(rootOf('sequence\n\tfallback A B\n\tC', { C: 'R' }), 400, 1);
    expect(why(recording, 'A')).toBe(
      'It last ran in a tick that is no longer recorded. Not asked since tick 1, because sequence resumes at C.',
    );
    expect(why(recording, 'B')).toBe('Not reached, for a reason that is no longer recorded.');
    expect(why(recording, 'C')).toBe('Running: it has not finished yet.');
  });

  it('are a whole sentence for any node at any point', () => {
    const points = fc.array(fc.tuple(fc.oneof(fc.nat(8), fc.nat(500)), fc.nat(30)), { minLength: 8 });
    fc.assert(
      fc.property(histories, points, (history, points) => {
        const { recording } = live(history);
        for (const [back, count] of points)
          for (const { text } of explanations(
            recording,
            pointIn(recording, recording.lastTick - back, count),
          ))
            expect(text).toMatch(/^(?!.*(undefined|NaN))[A-Z].*\.$/s);
      }),
      { seed: 3, numRuns: 150 },
    );
  });
});
