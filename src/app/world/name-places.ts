import type { Point } from '../../model/project.ts';
import { textWidth } from '../session/scene/text-width.ts';

/** In screen pixels, as is everything here. */
export const NAME_SIZE = 10;
const LINE = NAME_SIZE + 2;

/** A name, and the middle of its baseline. */
export interface Name extends Point {
  readonly text: string;
}

/** A character's name and centre, and how far from that centre the name must stay. */
export interface Named extends Name {
  readonly clearance: number;
}

function overlap(one: Name, other: Name): boolean {
  const reach = (textWidth(one.text, NAME_SIZE) + textWidth(other.text, NAME_SIZE)) / 2;
  return Math.abs(one.y - other.y) < LINE - 1 && Math.abs(one.x - other.x) < reach;
}

function covers(name: Name, { x, y, clearance }: Named): boolean {
  const reach = clearance + textWidth(name.text, NAME_SIZE) / 2;
  return Math.abs(name.x - x) < reach && Math.abs(name.y - NAME_SIZE / 2 - y) < clearance + NAME_SIZE / 3;
}

/** Puts each name under its character or, where that is taken or past the world's edge, on the nearest free line. */
export function placeNames(characters: readonly Named[], fixed: readonly Name[], height: number): Name[] {
  const placed = [...fixed];
  for (const { text, x, y, clearance } of characters) {
    const [below, above] = [y + clearance + NAME_SIZE, y - clearance - LINE / 2];
    const choices = [below, below + LINE, below + 2 * LINE, above, above - LINE, above - 2 * LINE]
      .filter((line) => line >= NAME_SIZE && line <= height)
      .map((line) => ({ text, x, y: line }));
    const free = choices.find(
      (choice) =>
        !placed.some((other) => overlap(choice, other)) && !characters.some((other) => covers(choice, other)),
    );
    placed.push(free ?? choices[0] ?? { text, x, y });
  }
  return placed.slice(fixed.length);
}
