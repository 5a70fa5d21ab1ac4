import { expect, test } from 'vitest';
import { NAME_SIZE, placeNames } from './name-places.ts';

const at = (text: string, x: number, y: number) => ({ text, x, y, clearance: 10 });

test('names stay under characters that are apart', () => {
  expect(placeNames([at('Guard', 50, 50), at('Player', 150, 50)], [], 200).map(({ y }) => y)).toEqual([
    70, 70,
  ]);
});

test.each([5, 100, 195])('names keep apart, and inside the world, when characters meet at y = %i', (y) => {
  const lines = placeNames([at('Guard', 50, y), at('Player', 54, y + 2)], [], 200).map((name) => name.y);
  expect(Math.abs(lines[0]! - lines[1]!)).toBeGreaterThan(NAME_SIZE);
  expect(lines.filter((line) => line < NAME_SIZE || line > 200)).toEqual([]);
});

test('a name gives way to a waypoint’s', () => {
  const [name] = placeNames([at('Guard', 50, 50)], [{ text: 'South', x: 60, y: 68 }], 200);
  expect(name!.y).toBeGreaterThan(68 + NAME_SIZE);
});

test('a name is not written over another character', () => {
  const [name] = placeNames([at('Player', 50, 50), at('Guard', 50, 62)], [], 200);
  expect(name!.y - NAME_SIZE).toBeGreaterThanOrEqual(72);
});
