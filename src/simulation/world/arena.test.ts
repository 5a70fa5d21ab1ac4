import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Project } from '../../model/project.ts';
import type { World } from '../../model/world.ts';
import { Play, character, heroProject } from '../testing/play.ts';
import { crosses, distance } from './geometry.ts';
import { wallsNear } from './wall-grid.ts';

const play = (...given: Parameters<typeof heroProject>) => new Play(heroProject(...given), { dt: 0.25 });
const wall = (x: number, y: number, width: number, height: number) => ({ at: { x, y }, width, height });

describe('steering', () => {
  const steered = (world = {}) => play('Running', world, { steered: true });

  test('keys move at the same speed in every direction, and only while held', () => {
    const run = steered();
    run.hold('D').ticks(2);
    run.hold().ticks(2);
    expect(run.body('Hero')).toMatchObject({ x: 150, y: 100 });
    run.hold('LeftArrow', 'S').ticks(1);
    expect(distance(run.body('Hero'), { x: 150, y: 100 })).toBeCloseTo(25);
  });

  test('a click sends it all the way, unless a key takes over', () => {
    const run = steered();
    run.click({ x: 100, y: 210 });
    run.ticks(8);
    expect(run.body('Hero')).toMatchObject({ x: 100, y: 210, goal: undefined });
    run.click({ x: 400, y: 210 });
    run.hold('W').ticks(1);
    run.hold().ticks(4);
    expect(run.body('Hero')).toMatchObject({ x: 125, y: 185 });
  });

  test('the controls reach input nodes, but move nobody who is not steered', () => {
    const run = play('IsKeyDown("D")');
    expect(run.ticks(1) + run.hold('D').ticks(2)).toBe('FSF');
    expect(run.body('Hero').x).toBe(100);
  });

  test('nobody enters a wall or leaves the world', () => {
    const walls = [wall(150, 40, 2, 200), wall(20, 150, 200, 30)];
    const moves = fc.array(fc.tuple(fc.subarray(['W', 'A', 'S', 'D']), fc.nat(12)), { maxLength: 20 });
    const property = fc.property(moves, (steps) => {
      const run = steered({ walls });
      for (const [keys, ticks] of steps) {
        run.hold(...keys).ticks(ticks);
        const hero = run.body('Hero');
        expect(walls.filter((one) => crosses(hero, hero, one, 10))).toEqual([]);
        expect(Math.min(hero.x, hero.y, 600 - hero.x, 400 - hero.y)).toBeGreaterThanOrEqual(10);
      }
    });
    fc.assert(property, { seed: 1 });
  });

  test('it slides along a wall, and can walk out of one that it starts in', () => {
    const sliding = steered({ walls: [wall(110, 0, 10, 400)] });
    sliding.hold('D', 'S').ticks(4);
    expect(sliding.body('Hero')).toMatchObject({ x: 100, y: expect.closeTo(170.7, 1) });
    const buried = steered({ walls: [wall(80, 80, 40, 40)] });
    buried.hold('D').ticks(4);
    expect(buried.body('Hero').x).toBe(200);
  });
});

test('the target is the nearest opponent in sight', () => {
  const characters = [
    character('Far', 250, 100),
    character('Near', 100, 200),
    character('Friend', 120, 100, { team: 'Us' }),
    character('Hidden', 50, 100),
  ];
  const targetAt = (sight: number) => {
    const run = play('Running', { characters, walls: [wall(70, 0, 5, 400)] }, { sight, team: 'Us' });
    run.write('target', 'mine').ticks(1);
    return run.read('target');
  };
  expect([200, 90, 0].map(targetAt)).toEqual(['Near', null, 'mine']);
});

describe('a shot', () => {
  const healthAfterShot = (world: Partial<World>) => {
    const run = play('sequence Shoot("Foe") Running', world, { team: 'Us' });
    run.ticks(10);
    expect(run.simulation.world!.shots).toEqual([]);
    return run.simulation.world!.bodies.slice(1).map(({ health }) => health);
  };
  const foe = character('Foe', 170, 100);

  test('hits the first opponent in its way, passing through friends', () => {
    const characters = [foe, character('Friend', 120, 100, { team: 'Us' }), character('Shield', 145, 100)];
    expect(healthAfterShot({ characters })).toEqual([100, 100, 90]);
  });

  test('is stopped by a wall before its victim, but not by one behind', () => {
    expect(healthAfterShot({ characters: [foe], walls: [wall(130, 0, 2, 400)] })).toEqual([100]);
    expect(healthAfterShot({ characters: [foe], walls: [wall(175, 0, 2, 400)] })).toEqual([90]);
  });
});

test('someone out of health is down for two seconds, unseen, then starts again', () => {
  const characters = [character('Foe', 150, 100, { steered: true })];
  const run = play('sequence Attack("Foe", 100, 0) Running', { characters }, { sight: 200 });
  run.hold('A').ticks(8);
  expect([run.body('Foe').x, run.body('Foe').health, run.read('target')]).toEqual([125, 0, null]);
  run.hold().ticks(1);
  expect([run.body('Foe').x, run.body('Foe').health, run.read('target')]).toEqual([150, 100, 'Foe']);
});

test('the health key and the body agree, whichever changes', () => {
  const project = heroProject('sequence Attack("Foe", 10, 0) Running', {
    characters: [character('Foe', 120, 100, { tree: 'Root', team: 'Them' })],
  });
  const run = new Play({ ...project, blackboard: [{ key: 'health', value: 100 }] });
  run.write('health', 40).ticks(1);
  expect(run.simulation.blackboards().map((board) => board.get('health'))).toEqual([40, 90]);
  expect([run.body('Hero').health, run.body('Foe').health]).toEqual([40, 90]);
});

test.each([
  [20, 20],
  [150, 150],
  [0, 100],
])('health set to 0 puts down one that began with %d, who comes back with %d', (start, back) => {
  const run = play('Running', {}, { blackboard: [{ key: 'health', value: start }] });
  expect(run.body('Hero').health).toBe(start);
  run.write('health', 0).ticks(8);
  expect(run.body('Hero')).toMatchObject({ health: 0, downUntil: 2.25 });
  run.ticks(1);
  expect([run.read('health'), run.body('Hero').downUntil]).toEqual([back, undefined]);
});

test('the walls near a line include all that it crosses', () => {
  const [place, size] = [fc.integer({ min: -50, max: 650 }), fc.integer({ min: 1, max: 200 })];
  const point = fc.record({ x: place, y: place });
  const walls = fc.array(fc.record({ at: point, width: size, height: size }), { minLength: 20 });
  const property = fc.property(walls, point, point, fc.nat(30), (all, from, to, margin) => {
    const crossed = (among: World['walls']) => among.filter((one) => crosses(from, to, one, margin));
    const { world } = heroProject('Running', { walls: all });
    expect(crossed(wallsNear(world!, from, to, margin))).toEqual(crossed(all));
  });
  fc.assert(property, { seed: 1 });
});

describe('editing the world during a run', () => {
  const project = heroProject('MoveTo("Home")', {
    characters: [character('Other', 50, 300, { tree: 'Root' })],
    waypoints: [{ name: 'Home', at: { x: 500, y: 100 } }],
  });
  const [hero, other] = project.world!.characters;
  const editedTo = (change: Partial<World>, from: Project = project) => {
    const run = new Play(from, { dt: 0.25 });
    run.ticks(4);
    run.simulation.adopt({ ...from, world: { ...from.world!, ...change } });
    return run;
  };

  test('keeps everyone where they are, in any order, and starts newcomers', () => {
    const run = editedTo({ characters: [character('New', 300, 100, { tree: 'Root' }), other!, hero!] });
    run.ticks(1);
    expect([run.body('Hero').x, run.body('New').x, run.count('+Root.1')]).toEqual([225, 325, 3]);
  });

  test('moves, recolours and speeds up a character at once', () => {
    const run = editedTo({ characters: [{ ...hero!, at: { x: 20, y: 100 }, colour: 'red', speed: 200 }] });
    run.ticks(1);
    expect(run.body('Hero')).toMatchObject({ x: 70, colour: 'red' });
  });

  test('halts the tree of a character that is removed, and drops its shots', () => {
    expect(editedTo({ characters: [other!] }).count('!Root.1')).toBe(1);
    const run = editedTo({ characters: [other!] }, { ...project, trees: heroProject('Shoot("Home")').trees });
    run.ticks(1);
    expect(run.simulation.world!.shots.map(({ owner }) => owner)).not.toContain('Hero');
  });

  test('brings in someone whom a smaller world leaves outside', () => {
    expect(editedTo({ width: 150 }).body('Hero').x).toBe(140);
  });

  test('obeys a new wall, and reports a waypoint that has gone', () => {
    const walled = editedTo({ walls: [wall(210, 0, 10, 400)] });
    walled.ticks(8);
    expect(walled.body('Hero').x).toBe(200);
    const lost = editedTo({ waypoints: [] });
    expect([lost.ticks(1), lost.faults[0]]).toEqual(['F', expect.stringContaining('"Home"')]);
  });

  test('the world can be taken away and given back', () => {
    const run = editedTo({});
    run.simulation.adopt({ ...project, world: undefined });
    expect([run.ticks(1), run.simulation.world]).toEqual(['S', undefined]);
    run.simulation.adopt(project);
    expect([run.ticks(1), run.body('Hero').x]).toEqual(['R', 125]);
  });
});
