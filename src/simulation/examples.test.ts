import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { panda } from '../dialects/core/format/format.ts';
import { mapNodes } from '../dialects/core/testing/rig.ts';
import { projectFromScript } from '../dialects/core/testing/script.ts';
import type { Project } from '../model/project.ts';
import { sandboxPending } from './sandbox/sandbox.ts';
import { Play, example } from './testing/play.ts';
import { distance } from './world/geometry.ts';

await sandboxPending(example('shooter'));

/** The values that something takes over a number of ticks, without repeats. */
function changesOf<Value>(run: Play, ticks: number, read: () => Value): Value[] {
  const values = Array.from({ length: ticks }, () => (run.ticks(1), read()));
  return values.filter((value, at) => at === 0 || value !== values[at - 1]);
}

describe('Guard', () => {
  const guard = example('guard');
  const gap = (run: Play) => distance(run.body('Guard'), run.body('Player'));

  test('needs no sandbox', () => {
    expect(guard.behaviours.map(({ kind }) => kind)).not.toContain('code');
  });

  test('left alone, it patrols between (100, 100) and (300, 100) at 100 a second, turning within 10', () => {
    const run = new Play(guard);
    const xs = changesOf(run, 600, () => run.body('Guard').x);
    expect(xs[60]! - xs[0]!).toBeCloseTo(100);
    expect(Math.max(...xs)).toSatisfy((x: number) => x >= 290 && x < 292);
    expect(Math.min(...xs.slice(120))).toSatisfy((x: number) => x > 108 && x <= 110);
    expect([run.body('Guard').y, run.count('R root.patrol')]).toEqual([100, 600]);
  });

  test('nearer than 200, the player is the target: it halts Patrol, closes to 10 and attacks', () => {
    const run = new Play(guard);
    run.click({ x: 250, y: 200 });
    run.untilEvent('!root.patrol');
    expect([run.read('target'), gap(run)]).toEqual(['Player', expect.closeTo(197, -1)]);
    run.untilEvent('S root.attack');
    expect(gap(run)).toBeLessThanOrEqual(10);
    expect(run.body('Player').health).toBe(90);
  });

  test('shot, it flees, heals and goes back on patrol', () => {
    const run = new Play(guard);
    run.click({ x: 330, y: 220 });
    run.untilEvent('!root.patrol');
    run.hold('Space').untilEvent('+root.flee');
    expect(run.read('health')).toBe(25);
    run.hold().untilEvent('S root.heal');
    expect(run.read('health')).toBe(100);
    expect(run.untilEvent('R root.patrol')).toBe(1);
  });

  test('with Patrol above Combat, it ignores the player', () => {
    const run = new Play(guard);
    run.click({ x: 200, y: 130 });
    run.untilEvent('R root.move-to-target');
    run.simulation.adopt(
      mapNodes(guard, (node) =>
        node.label === 'Priorities' ? { ...node, children: [0, 2, 1].map((at) => node.children[at]!) } : node,
      ),
    );
    run.events.length = 0;
    run.ticks(300);
    expect([run.read('target'), run.count('!root.combat'), run.count('R root.patrol')]).toEqual([
      'Player',
      1,
      300,
    ]);
  });
});

describe('Tag', () => {
  const tag = example('tag');

  test('roles change on a touch, a second apart at least, with one line each time', () => {
    const run = new Play(tag);
    const roles = () => `${run.body('Player').colour} ${run.body('Computer').colour}`;
    const lines = () => run.count('+talk.say') + run.count('+talk.say-2');
    run.ticks(60);
    expect([roles(), lines(), run.count('S play.idle')]).toEqual(['red blue', 1, 60]);
    for (let tick = 0; tick < 1200 && roles() === 'red blue'; tick++) run.click(run.body('Computer'));
    run.ticks(1);
    expect(run.count('R avoid.avoid-player')).toBeGreaterThan(0);
    expect([roles(), lines(), run.body('Computer').speech?.text]).toEqual(['blue red', 2, 'My turn!']);
    run.click({ x: 300, y: 200 });
    expect(run.until(() => roles() === 'red blue')).toBeGreaterThanOrEqual(58);
    run.ticks(30);
    expect(run.count('R chase.chase-player')).toBeGreaterThan(0);
    expect([lines(), run.body('Computer').speech?.text]).toEqual([3, 'Catch me!']);
  });

  test('exports as a Panda script that plays the same', () => {
    expect(panda.portability(tag)).toEqual([]);
    const [json, script] = [tag, { ...tag, trees: projectFromScript(panda.write(tag.trees)).trees }].map(
      (project) => {
        const run = new Play(project);
        for (let tick = 0; tick < 600; tick++) run.click(run.body('Computer'));
        return run.simulation.world;
      },
    );
    expect(script).toEqual(json);
  });
});

test('Traffic light goes round its colours on time', () => {
  const run = new Play(example('traffic-light'));
  const ticksTo = (colour: string) => run.until(() => run.body('Light').colour === colour);
  expect(['green', 'orange', 'red', 'green'].map(ticksTo)).toEqual([1, 180, 60, 181]);
});

describe('Courier', () => {
  const courier = example('courier');
  const drive = (project: Project) => {
    const run = new Play(project);
    run.untilEvent('S drive.retry');
    return run;
  };

  test('times out at the wall, arrives at the second try, and keeps delivering', () => {
    const run = drive(courier);
    expect([run.count('!drive.move-to'), run.count('+drive.timeout')]).toEqual([1, 2]);
    expect(distance(run.body('Courier'), { x: 510, y: 280 })).toBeLessThanOrEqual(10);
    run.until(() => run.read('delivered') === 3, 6000);
    expect(run.count('F drive.retry')).toBe(0);
  });

  test('without the wall, it arrives at the first try', () => {
    expect(drive({ ...courier, world: { ...courier.world!, walls: [] } }).count('+drive.timeout')).toBe(1);
  });
});

test('in Shooter, robots make every move, keep to their cooldown, and can be shot down', () => {
  const run = new Play(example('shooter'));
  run.click({ x: 330, y: 170 });
  run.ticks(3600);
  const [strafes, stands] = [run.count('+move.strafe'), run.count('+move.stand')];
  expect(strafes).toBeGreaterThan(stands);
  expect(Math.min(stands, run.count('+move.close-in'), run.count('!fire.repeat'))).toBeGreaterThan(0);
  expect(run.count('+fire.shoot')).toSatisfy((shots: number) => shots > 10 && shots <= (3 * 60) / 1.2 + 3);
  const robots = () => run.simulation.world!.bodies.slice(0, 3);
  expect(robots().map(({ health }) => health)).toEqual([100, 100, 100]);
  run.hold('Space').until(() => robots().some(({ health }) => health === 0));
  expect(run.faults).toEqual([]);
});

describe('States', () => {
  test('goes from calm to a fight, and back once the player hides behind the wall', () => {
    const run = new Play(example('states'));
    expect(changesOf(run, 600, () => run.read('state'))).toEqual(['calm']);
    run.click({ x: 330, y: 320 });
    run.until(() => run.read('state') === 'alert');
    run.until(() => run.read('state') !== 'alert');
    expect(run.read('state')).toBe('fight');
    run.click({ x: 150, y: 320 });
    run.ticks(55);
    run.click({ x: 150, y: 190 });
    expect(changesOf(run, 600, () => run.read('state')).slice(-2)).toEqual(['alert', 'calm']);
  });

  test('follows a state that the user writes', () => {
    const run = new Play(example('states'));
    run.ticks(10);
    run.write('state', 'alert').ticks(1);
    expect([run.count('!calm.patrol'), run.body('Sentry').colour]).toEqual([1, 'orange']);
  });
});

describe('Node tour', () => {
  const tour = example('node-tour');

  test('Root never ends, and runs every tree', () => {
    const run = new Play(tour);
    expect(run.ticks(300)).toBe('R'.repeat(300));
    expect(tour.trees.filter(({ root }) => run.count(`+${root!.id}`) === 0)).toEqual([]);
  });

  test.each([
    ['OpenDoor', 'S', 'R sequence.walk-in'],
    ['PickLock', 'F', 'R fallback.kick-door'],
    ['HasFuel', 'F', '!reactive-sequence.drive'],
    ['Dodge', 'R', '!reactive-fallback.stroll'],
    ['Dance', 'F', 'F parallel.parallel'],
    ['Tortoise', 'S', 'S race.race'],
    ['Howl', 'F', 'F random.random'],
    ['IsSunny', 'F', '!while.sunbathe'],
    ['IsFull', 'S', 'F not.not'],
    ['Whistle', 'R', 'R mute.mute'],
    ['Knock', 'F', 'F repeat.repeat'],
    ['Dial', 'S', 'S retry.retry'],
    ['Search', 'S', 'S timeout.timeout'],
    ['CastSpell', 'F', 'F cooldown.sequence'],
    ['Wave', 'S', 'R subtree.chat'],
  ])('making %s give %s leads to %s', (task, results, event) => {
    const run = new Play(tour);
    run.ticks(200);
    expect(run.count(event)).toBe(0);
    const behaviours = tour.behaviours.map((old) =>
      old.task === task ? { task, kind: 'pattern' as const, results } : old,
    );
    run.change({ kind: 'behaviours', behaviours }).ticks(600);
    expect(run.count(event)).toBeGreaterThan(0);
  });
});

describe.each(['guard', 'tag', 'courier', 'shooter', 'states'])('whatever the player does in %s', (id) => {
  const project = example(id);
  const controls = fc.record({
    held: fc.subarray(['W', 'A', 'S', 'D', 'Space', 'Mouse0']),
    pointer: fc.record({ x: fc.nat(600), y: fc.nat(400) }),
  });
  const moves = fc.array(fc.tuple(controls, fc.integer({ min: 1, max: 40 })), { minLength: 1, maxLength: 6 });
  const perform = (run: Play, steps: typeof moves extends fc.Arbitrary<infer Steps> ? Steps : never) => {
    for (const [now, ticks] of steps) run.change({ kind: 'controls', controls: now }).ticks(ticks);
    expect(run.faults).toEqual([]);
    return [run.events.splice(0).join(), run.simulation.world, run.simulation.blackboards()];
  };

  test('the seed and the controls decide the run, and a snapshot repeats it', () => {
    const property = fc.property(fc.nat(), moves, moves, (seed, before, after) => {
      const [run, twin] = [new Play(project, { seed, dt: 0.05 }), new Play(project, { seed, dt: 0.05 })];
      expect(perform(twin, before)).toEqual(perform(run, before));
      const snapshot = run.simulation.snapshot();
      perform(run, before);
      run.simulation.restore(snapshot);
      expect(perform(run, after)).toEqual(perform(twin, after));
    });
    fc.assert(property, { seed: 1, numRuns: 15 });
  });
});
