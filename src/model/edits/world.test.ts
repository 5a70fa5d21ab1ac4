import { expect, test } from 'vitest';
import { type Project, createProject } from '../project.ts';
import { addThing } from './world.ts';

test('new things do not land on each other', () => {
  const world = { width: 600, height: 400, characters: [], waypoints: [], walls: [] };
  const lists = ['characters', 'waypoints', 'walls', 'waypoints', 'characters', 'walls'] as const;
  const start: Project = { ...createProject('Test', 'core', []), world };
  const { characters, waypoints, walls } = lists.reduce(addThing, start).world!;
  const places = [...characters, ...waypoints, ...walls].map(({ at }) => at);
  const gaps = places.flatMap((one, position) =>
    places.slice(0, position).map((other) => Math.hypot(one.x - other.x, one.y - other.y)),
  );
  expect(Math.min(...gaps)).toBeGreaterThan(60);
});
