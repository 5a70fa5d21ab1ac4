import { describe, expect, test } from 'vitest';
import { setBehaviour } from '../../../model/edits/simulation.ts';
import { quote } from '../../shared/godot-values.ts';
import { callsOf, compare, named, node, projectOf, resultsOf, set, ticksOf } from '../testing/build.ts';

const letters = (calls: string) => calls.split('').toSorted().join('');

describe('random composites', () => {
  test('try each child once, in an order that changes from run to run and follows the seed', () => {
    const project = projectOf(node('selector_random', {}, 'A', 'B', 'C'), {
      stubs: { A: 'F', B: 'F', C: 'F' },
    });
    const orders = callsOf(project, 100);
    expect(new Set(orders.map(letters))).toEqual(new Set(['ABC']));
    expect(new Set(orders).size).toBe(6);
    expect(callsOf(project, 100)).toEqual(orders);
    expect(callsOf(project, 100, 2)).not.toEqual(orders);
    expect(resultsOf(project, 2)).toBe('FF');
  });

  test('stay on a running child', () => {
    const project = projectOf(node('sequence_random', {}, 'A', 'B'), { stubs: { A: 'RRS', B: 'RRS' } });
    expect(callsOf(project, 5).join(' ')).toMatch(/^(A A AB B B|B B BA A A)$/);
    expect(resultsOf(project, 5)).toBe('RRRRS');
    expect(
      letters(
        ticksOf(project, 5)
          .flatMap(({ starts }) => starts)
          .join(''),
      ),
    ).toBe('AB');
  });

  test.each([
    [true, 0.9],
    [false, 0.5],
  ])('with use_weights %s, a weight of 9 against 1 comes first %f of the time', (use_weights, share) => {
    const project = projectOf(
      node('selector_random', { use_weights }, named('task', 'A', { weight: 9 }), 'B'),
    );
    expect(callsOf(project, 2000).filter((calls) => calls === 'A').length / 2000).toBeCloseTo(share, 1);
  });

  test('resume_on_failure goes on after the child that failed', () => {
    const root = node('sequence_random', { resume_on_failure: true }, 'A', 'B', 'C');
    const calls = callsOf(projectOf(root, { stubs: { A: 'F', B: 'F', C: 'F' } }), 30);
    expect(new Set(calls.join('').match(/.../g)!.map(letters))).toEqual(new Set(['ABC']));
    expect(calls.join('')).toHaveLength(30);
  });

  test.each([
    [true, 1],
    [false, 2],
  ])(
    'with resume_on_interrupt %s, %i of its children get to run between interrupts',
    (resume_on_interrupt, count) => {
      const shuffled = node('sequence_random', { resume_on_interrupt }, 'A', 'B');
      const root = node('selector_reactive', {}, 'X', shuffled);
      const calls = callsOf(projectOf(root, { stubs: { X: 'FR', A: 'R', B: 'R' } }), 40);
      expect(new Set(calls.join('').replaceAll('X', '')).size).toBe(count);
    },
  );
});

describe('time', () => {
  test('a delayer waits before each run', () => {
    expect(resultsOf(projectOf(node('delayer', { wait_time: 0.5 }, 'A')), 6, 0.25)).toBe('RRSRRS');
  });

  test('frames are summed as Godot sums them, so thirty sixtieths fall just short of half a second', () => {
    expect(resultsOf(projectOf(node('delayer', { wait_time: 0.5 }, 'A')), 40).indexOf('S')).toBe(31);
  });

  test('a time limiter interrupts its child', () => {
    const project = projectOf(node('time_limiter', { wait_time: 0.5 }, 'A'), { stubs: { A: 'R' } });
    expect(ticksOf(project, 3, { dt: 0.25 }).at(-1)).toMatchObject({ calls: [], halts: ['A'], root: 'F' });
  });

  test('a cooldown rests after either outcome', () => {
    const project = projectOf(node('cooldown', { wait_time: 0.05 }, 'A'), { stubs: { A: 'SF' } });
    expect(callsOf(project, 7)).toEqual(['A', '', '', 'A', '', '', 'A']);
  });

  test('tick_rate skips frames, which keep the last result', () => {
    const project = projectOf(node('beehave_tree', { tick_rate: 3 }, 'A'), { stubs: { A: 'SF' } });
    expect(callsOf(project, 7)).toEqual(['A', '', '', 'A', '', '', 'A']);
    expect(resultsOf(project, 7)).toBe('SSSFFFS');
  });

  test('tick_rate stretches a delay, but not a cooldown', () => {
    const slowed = (type: string) =>
      projectOf(node('beehave_tree', { tick_rate: 2 }, node(type, { wait_time: 1 }, 'A')));
    expect(resultsOf(slowed('delayer'), 9, 0.25)).toBe('RRRRRRRRS');
    expect(resultsOf(slowed('cooldown'), 5, 0.25)).toBe('SSFFS');
  });
});

describe('blackboard leaves', () => {
  test('set and compare count', () => {
    const root = node('sequence', {}, set('"n"', 'get_value("n", 0) + 1'), compare('get_value("n")', 4, '3'));
    expect(resultsOf(projectOf(root), 4)).toBe('FFSS');
  });

  test('has sees neither an erased key nor null', () => {
    const key = quote('"hp"');
    for (const remove of [node('blackboard_erase', { key }), set('"hp"', 'null')]) {
      const root = node('sequence', {}, node('blackboard_has', { key }), remove);
      expect(resultsOf(projectOf(root, { board: { hp: 0 } }), 2)).toBe('SF');
    }
  });

  test('a key without its own quotes fails', () => {
    expect(resultsOf(projectOf(set('hp', '1')), 1)).toBe('F');
  });

  test('ordering a missing key succeeds, and says why once', () => {
    const ticks = ticksOf(projectOf(compare('get_value("hp")', 3, '5')), 2);
    expect(ticks).toMatchObject([
      { root: 'S', logs: [{ level: 'warning' }] },
      { root: 'S', logs: [] },
    ]);
    expect(resultsOf(projectOf(compare('get_value("hp")', 0, '5')), 1)).toBe('F');
  });

  test('what only Godot can work out is a fault, not a guess', () => {
    const [tick] = ticksOf(
      projectOf(set('"a"', 'get_value("a") + get_value("a")'), { board: { a: [1] } }),
      1,
    );
    expect(tick!.logs).toMatchObject([{ level: 'fault' }]);
  });

  test('a leaf that cannot be evaluated follows its stub', () => {
    const project = projectOf(compare('randf()', 3, '0.3'), { stubs: { 'randf() < 0.3': 'FS' } });
    expect(resultsOf(project, 3)).toBe('FSF');
  });
});

describe('the user’s own nodes', () => {
  test('an instance runs its scene with its own properties laid over the root’s', () => {
    const scenes = { Twice: node('repeater', { repetitions: 2 }, 'A') };
    expect(resultsOf(projectOf(named('instance', 'Twice'), { scenes }), 3)).toBe('RSR');
    expect(resultsOf(projectOf(named('instance', 'Twice', { repetitions: 3 }), { scenes }), 3)).toBe('RRS');
  });

  test('an instance can set a property of a node inside its scene', () => {
    const scenes = { Part: node('sequence', {}, { ...node('repeater', {}, 'A'), label: 'Loop' }) };
    expect(resultsOf(projectOf(named('instance', 'Part', { 'Loop:repetitions': 3 }), { scenes }), 3)).toBe(
      'RRS',
    );
  });

  test('an instance gets the same hooks as its branch would in its place', () => {
    const branch = () => node('selector', {}, 'A', 'B');
    const stubs = { X: 'FFSFR', A: 'FRS', B: 'RRF' };
    const run = (child: ReturnType<typeof node>) =>
      ticksOf(
        projectOf(node('selector_reactive', {}, 'X', child), { stubs, scenes: { Part: branch() } }),
        30,
      );
    expect(run(named('instance', 'Part'))).toEqual(run(branch()));
  });

  test('an instance whose scene is not open is a stub', () => {
    const [tick] = ticksOf(projectOf(named('instance', 'Patrol'), { stubs: { Patrol: 'F' } }), 1);
    expect(tick).toMatchObject({ calls: ['Patrol'], starts: ['Patrol'], root: 'F' });
  });

  test('a custom node acts as it is told, with its stored properties', () => {
    const project = projectOf(named('custom_decorator', 'again', { repetitions: 2 }, 'A'));
    expect(resultsOf(setBehaviour(project, { task: 'again', kind: 'actsLike', type: 'repeater' }), 2)).toBe(
      'RS',
    );
  });
});
