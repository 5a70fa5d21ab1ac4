import { describe, expect, test } from 'vitest';
import { Rig, disabling, rig, rootOf } from '../testing/rig.ts';

test.each([
  ['sequence A B C', { B: 'RS', C: 'F' }, ['+A +B R', '.B +C F', '+A +B R']],
  ['fallback A B C', { A: 'FS', B: 'RF' }, ['+A +B R', '.B +C S', '+A S']],
  ['parallel A B C', { B: 'RRS', C: 'RS' }, ['+A +B +C R', '.B .C R', '.B S', '+A +B +C R']],
  ['parallel A B C', { A: 'R', B: 'RF', C: 'R' }, ['+A +B +C R', '.A .B !A !C F']],
  ['race A B C', { A: 'R', B: 'RS', C: 'R' }, ['+A +B +C R', '.A .B !A !C S']],
  ['race A B', { A: 'F', B: 'RF' }, ['+A +B R', '.B F', '+A +B R']],
  ['while A B', { A: 'SSF', B: 'R' }, ['+A +B R', '+A .B R', '+A !B F']],
  ['while A B', { A: 'RSR', B: 'RS' }, ['+A R', '.A +B R', '+A .B !A S', '+A R']],
  ['@reactiveSequence A B', { A: 'SSRSF', B: 'R' }, ['+A +B R', '+A .B R', '+A !B R', '.A +B R', '+A !B F']],
  ['@reactiveFallback A B', { A: 'FFS', B: 'R' }, ['+A +B R', '+A .B R', '+A !B S']],
  ['@reactiveFallback A B', { A: 'F', B: 'F' }, ['+A +B F']],
  ['@reactiveSequence A parallel B C', { A: 'SF', C: 'R' }, ['+A +B +C R', '+A !C F', '+A +B +C R']],
])('%s with %o', (script, stubs, ticks) => {
  expect(rig(script, stubs).ticks(ticks.length)).toEqual(ticks);
});

test('a disabled branch runs as if it had been deleted', () => {
  const project = disabling(rootOf('sequence\n\tA\n\tnot B\n\tC'), 'not');
  expect(new Rig(project).tick()).toBe('+A +C S');
});

describe('random', () => {
  const DRAWS = 4000;
  const shares = (run: Rig) => {
    run.ticks(DRAWS);
    return ['A', 'B', 'C'].map((name) => (run.calls.get(name) ?? 0) / DRAWS);
  };
  const near = (wanted: number[]) => wanted.map((share) => (share ? expect.closeTo(share, 1.3) : 0));

  test.each([
    ['random', [1 / 3, 1 / 3, 1 / 3]],
    ['random(1, 0, 3.0)', [0.25, 0, 0.75]],
    ['random(1, 3)', [1 / 6, 1 / 2, 1 / 3]],
    ['random(0)', [0, 0.5, 0.5]],
    ['random(1, 1, 2, -50)', [0.25, 0.25, 0.5]],
    ['random($w, 1, 0)', [0.9, 0.1, 0]],
  ])('%s', (head, wanted) => {
    expect(shares(rig(`${head} A B C`, {}, { blackboard: [['w', 9]] }))).toEqual(near(wanted));
  });

  test('a disabled child takes its weight with it', () => {
    expect(shares(new Rig(disabling(rootOf('random(100, 1, 3) A B C'), 'A')))).toEqual(near([0, 0.25, 0.75]));
  });

  test.each(['random(0, 0)', 'random(5, -1)'])('%s fails without ticking a child', (head) => {
    expect(rig(`${head} A B`).ticks(2)).toEqual(['F', 'F']);
  });

  test('keeps its child for the whole run, and tries no other after a failure', () => {
    const run = rig('random A B', { A: 'RRF', B: 'RRF' });
    for (let round = 0; round < 20; round++) expect(run.ticks(3).join()).toMatch(/^\+(.) R,\.\1 R,\.\1 F$/);
  });

  test('the seed decides the draws', () => {
    const draws = (seed?: number) => rig('random A B', {}, { seed }).ticks(30);
    expect(draws()).toEqual(draws(1));
    expect(draws(2)).not.toEqual(draws(1));
  });

  test('draws once for each start', () => {
    const [run, idle] = [rig('random A', { A: 'RRS' }), rig('A')];
    run.ticks(3);
    idle.agent.random();
    expect(run.agent.random()).toBe(idle.agent.random());
  });
});
