import type { KeyDeclaration, Point } from '../../model/project.ts';
import type { Character, World } from '../../model/world.ts';
import { inside } from './geometry.ts';

export const FULL_HEALTH = 100;

/** A character at one moment. */
export interface Body extends Point {
  readonly name: string;
  /** A unit vector. */
  readonly facing: Point;
  readonly colour: string;
  readonly health: number;
  /** Times are on the world's clock. */
  readonly speech?: { readonly text: string; readonly until: number };
  readonly hurtAt?: number;
  /** Out of health: it cannot act or be seen until then, when it starts again. */
  readonly downUntil?: number;
  /** Where a click sent it. */
  readonly goal?: Point;
  /** Where it is wandering to. */
  readonly stroll?: Point;
  /** How far it has got with a patrol. */
  readonly leg?: number;
  /** Seconds spent on the blow that it is dealing. */
  readonly windUp?: number;
}

export interface Shot extends Point {
  readonly way: Point;
  readonly owner: string;
  readonly damage: number;
}

/** Immutable, so that a recording can keep every one. Unchanged bodies are shared between them. */
export interface WorldState {
  readonly time: number;
  /** In the order of the world's characters. */
  readonly bodies: readonly Body[];
  readonly shots: readonly Shot[];
  readonly pointer?: Point;
}

/** `keys` are the project's starting values, which only a character with a tree has. */
export function startingHealth({ tree, blackboard }: Character, keys: readonly KeyDeclaration[]): number {
  const health = [...(tree === undefined ? [] : keys), ...blackboard].findLast(
    ({ key }) => key === 'health',
  )?.value;
  return typeof health === 'number' ? health : FULL_HEALTH;
}

export function startingBody(character: Character, keys: readonly KeyDeclaration[] = []): Body {
  const { name, at, colour } = character;
  return { name, x: at.x, y: at.y, facing: { x: 1, y: 0 }, colour, health: startingHealth(character, keys) };
}

export function startingState(world: World, keys: readonly KeyDeclaration[] = []): WorldState {
  return { time: 0, bodies: world.characters.map((character) => startingBody(character, keys)), shots: [] };
}

/** The state carried over to an edited world. A character that was moved or recoloured takes that on. */
export function stateAfterEdit(state: WorldState, before: World, world: World): WorldState {
  const bodies = world.characters.map((character) => {
    const position = before.characters.findIndex(({ name }) => name === character.name);
    const [old, body] = [before.characters[position], state.bodies[position]];
    if (!old || !body) return startingBody(character);
    const isCutOff = body.x > world.width || body.y > world.height;
    const place =
      old.at.x === character.at.x && old.at.y === character.at.y
        ? isCutOff && inside(world, body, character.radius)
        : { ...character.at, goal: undefined };
    return { ...body, ...place, colour: old.colour === character.colour ? body.colour : character.colour };
  });
  return { ...state, bodies };
}
