import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Play, character, heroProject } from '../testing/play.ts';
import { WORLD_ACTIONS } from './actions.ts';
import { distance } from './geometry.ts';

/** At four ticks a second, Hero walks 25 a tick. */
const play = (...given: Parameters<typeof heroProject>) => new Play(heroProject(...given), { dt: 0.25 });
const foeAt = (x: number, y = 100, more = {}) => ({ characters: [character('Foe', x, y, more)] });
const waypoint = (name: string, x: number, y: number) => ({ name, at: { x, y } });
const wallAt = (x: number) => ({ walls: [{ at: { x, y: 0 }, width: 4, height: 200 }] });
const withHealth = (value: number) => ({ blackboard: [{ key: 'health', value }] });

describe('MoveTo', () => {
  test('walks at its speed, never overshoots, and succeeds within the distance', () => {
    const run = play('MoveTo("Foe", 0)', foeAt(160));
    expect(run.ticks(4)).toBe('RRRS');
    expect(run.body('Hero')).toMatchObject({ x: 160, y: 100 });
    expect(play('MoveTo("Foe")', foeAt(160)).ticks(3)).toBe('RRS');
  });

  test('goes to the target by default, and fails without one', () => {
    expect(play('MoveTo', foeAt(150), { sight: 100 }).ticks(3)).toBe('RRS');
    expect(play('MoveTo', foeAt(250), { sight: 100 }).ticks(1)).toBe('F');
  });

  test('takes a point from the blackboard, or the pointer', () => {
    expect(play('MoveTo').write('target', { x: 100, y: 150 }).ticks(3)).toBe('RRS');
    const run = play('MoveTo("pointer")');
    expect(run.ticks(1)).toBe('F');
    run.change({ kind: 'controls', controls: { held: [], pointer: { x: 50, y: 100 } } });
    expect(run.ticks(3)).toBe('RRS');
  });

  test('arrives at a waypoint in a corner, where it cannot stand', () => {
    expect(play('MoveTo("Corner")', { waypoints: [waypoint('Corner', 0, 0)] }).ticks(8)).toContain('S');
  });
});

test('Flee runs until it is far enough, along an edge if it must', () => {
  expect(play('Flee("Foe", 100)', foeAt(50)).ticks(3)).toBe('RRS');
  expect(play('Flee').ticks(1)).toBe('S');
  const pressed = play('Flee("Foe", 200)', foeAt(60, 90), { at: { x: 10, y: 100 } });
  expect(pressed.ticks(20)).toContain('S');
  expect(distance(pressed.body('Hero'), pressed.body('Foe'))).toBeGreaterThanOrEqual(200);
});

test('Flee from someone who stands still always ends, even in a corner', () => {
  const point = fc.record({ x: fc.integer({ min: 10, max: 590 }), y: fc.integer({ min: 10, max: 390 }) });
  const property = fc.property(point, point, fc.constantFrom({}, wallAt(300)), (at, foe, walls) => {
    const run = new Play(heroProject('Flee("Foe", 900)', { ...foeAt(foe.x, foe.y), ...walls }, { at }));
    expect(run.untilEvent('S Root.1')).toBeLessThan(1200);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ['Patrol', 'ABCAB'],
  ['Patrol("C", "A")', 'CACAC'],
])('%s visits %s', (body, route) => {
  const waypoints = [waypoint('A', 200, 100), waypoint('B', 200, 200), waypoint('C', 100, 200)];
  const run = play(body, { waypoints });
  let visited = '';
  for (let tick = 0; tick < 60; tick++) {
    expect(run.ticks(1)).toBe('R');
    const name = waypoints.find(({ at }) => distance(at, run.body('Hero')) <= 10)?.name ?? '';
    if (!visited.endsWith(name)) visited += name;
  }
  expect(visited.slice(0, 5)).toBe(route);
});

test('Wander ends within its range, somewhere that the seed decides', () => {
  const ends = [1, 2, 3, 1].map((seed) => {
    const run = new Play(heroProject('Wander(80)'), { seed });
    run.untilEvent('S Root.1');
    const { x, y } = run.body('Hero');
    expect(Math.max(Math.abs(x - 100), Math.abs(y - 100))).toBeLessThanOrEqual(80);
    return `${x} ${y}`;
  });
  expect(new Set(ends).size).toBe(3);
});

test('a steered character wanders no faster than any other', () => {
  const [free, steered] = [false, true].map((is) => new Play(heroProject('Wander', {}, { steered: is })));
  expect(steered!.ticks(100)).toBe(free!.ticks(100));
  expect(steered!.body('Hero')).toEqual(free!.body('Hero'));
});

describe('Attack', () => {
  test('winds up before each blow', () => {
    const run = play('Attack("Foe", 30, 0.75)', foeAt(130));
    expect(run.ticks(7)).toBe('RRSRRSR');
    expect(run.body('Foe').health).toBe(40);
  });

  test.each([
    ['out of reach', foeAt(137)],
    ['behind a wall', { ...foeAt(130), ...wallAt(113) }],
    ['of its own team', foeAt(130, 100, { team: 'Us' })],
  ])('fails on someone %s', (_, world) => {
    const run = play('Attack("Foe")', world, { team: 'Us' });
    expect(run.ticks(3)).toBe('FFF');
    expect(run.body('Foe').health).toBe(100);
  });
});

test('Shoot fires one shot, which takes time to arrive', () => {
  const run = play('sequence Shoot("Foe", 15) Running', foeAt(300));
  run.ticks(2);
  expect(run.simulation.world!.shots).toMatchObject([{ x: 180, y: 100, owner: 'Hero' }]);
  run.ticks(2);
  expect([run.body('Foe').health, run.simulation.world!.shots]).toEqual([85, []]);
  expect(play('Shoot').ticks(1)).toBe('F');
});

describe('Heal', () => {
  test('raises the health key until it is full, and never lowers it', () => {
    const run = play('Heal(80)', {}, withHealth(50));
    expect([run.ticks(3), run.read('health')]).toEqual(['RRS', 100]);
    expect([run.write('health', 150).ticks(1), run.read('health')]).toEqual(['S', 150]);
  });

  test('adds up at a slow rate', () => {
    const run = new Play(heroProject('Heal(0.2)', {}, withHealth(50)));
    run.ticks(600);
    expect(run.read('health')).toBeCloseTo(52, 1);
  });
});

test('Say shows its text for a time', () => {
  const run = play('sequence Say("<b>巡回", 0.5) Running');
  run.ticks(2);
  expect(run.body('Hero').speech?.text).toBe('<b>巡回');
  run.ticks(1);
  expect(run.body('Hero').speech).toBeUndefined();
});

test('colours are set, tested in any letter case, and swapped', () => {
  const run = play('sequence SetColour("Red") HasColour("RED") SwapColours("Foe")', foeAt(300));
  expect(run.ticks(1)).toBe('S');
  expect([run.body('Hero').colour, run.body('Foe').colour]).toEqual(['blue', 'Red']);
});

test.each([
  ['HasTarget', foeAt(199), 'S'],
  ['HasTarget', foeAt(200), 'F'],
  ['CanSee("Foe")', foeAt(199), 'S'],
  ['CanSee("Foe")', foeAt(200), 'F'],
  ['CanSee("Foe")', { ...foeAt(199), ...wallAt(150) }, 'F'],
  ['IsNear("Foe", 50)', foeAt(149), 'S'],
  ['IsNear("Foe", 50)', foeAt(150), 'F'],
  ['IsTouching("Foe")', foeAt(120), 'S'],
  ['IsTouching("Foe")', foeAt(121), 'F'],
  ['HasColour("red")', {}, 'F'],
])('%s, case %#', (body, world, result) => {
  expect(play(body, world, { sight: 100 }).ticks(1)).toBe(result);
});

test.each([
  ['MoveTo("Mars")', 'no character or waypoint named "Mars"'],
  ['Attack("Mars")', 'no character named "Mars"'],
  ['Heal("fast")', 'Argument 1 must be a number'],
  ['Patrol', 'no waypoints'],
])('%s fails and says why', (body, message) => {
  const run = play(body);
  expect(run.ticks(1)).toBe('F');
  expect(run.faults).toEqual([expect.stringContaining(message)]);
});

test('the manual lists every ready-made task', () => {
  const page = readFileSync(new URL('../../../docs/world-tasks.md', import.meta.url), 'utf8');
  const listed = [...page.matchAll(/^\| `([A-Z]\w+)`/gm)].map(([, name]) => name);
  expect(listed).toEqual([...WORLD_ACTIONS.keys()]);
});
