import { unusedName } from '../ids.ts';
import { LIMITS } from '../limits.ts';
import { entryTree } from '../lookup.ts';
import type { NodeSet } from '../node-type.ts';
import { Refusal } from '../problem.ts';
import type { Point, Project } from '../project.ts';
import type { Character, Wall, World } from '../world.ts';
import { patched } from './update.ts';

export type WorldList = 'characters' | 'waypoints' | 'walls';

/** One character, waypoint or wall. */
export interface Thing {
  readonly list: WorldList;
  readonly position: number;
}

export function updateWorld(project: Project, patch: Partial<World>): Project {
  if (!project.world) throw new Refusal('This project has no world.');
  return { ...project, world: { ...project.world, ...patch } };
}

function character(name: string, at: Point, fields: Partial<Character> = {}): Character {
  return patched<Character>(
    { name, shape: 'square', colour: 'orange', at, radius: 12, speed: 100, sight: 200, blackboard: [] },
    fields,
  );
}

/** A player to steer, and one character that runs the entry tree. */
export function addWorld(project: Project, dialect: NodeSet): Project {
  const characters = [
    character('npc', { x: 100, y: 100 }, { tree: entryTree(project, dialect)?.name }),
    character(
      'player',
      { x: 500, y: 320 },
      { shape: 'circle', colour: 'purple', speed: 140, sight: 0, steered: true },
    ),
  ];
  const waypoints = [
    { name: 'A', at: { x: 100, y: 100 } },
    { name: 'B', at: { x: 300, y: 100 } },
  ];
  return { ...project, world: { width: 600, height: 400, characters, waypoints, walls: [] } };
}

function namesIn({ characters, waypoints }: World): string[] {
  return [...characters, ...waypoints].map(({ name }) => name);
}

const PLACE_FRACTIONS = [0.5, 0.35, 0.65, 0.2, 0.8];

function distanceToBox(
  { x, y }: Point,
  { at, width = 0, height = 0 }: Pick<Wall, 'at'> & Partial<Wall>,
): number {
  return Math.hypot(Math.max(at.x - x, 0, x - at.x - width), Math.max(at.y - y, 0, y - at.y - height));
}

/** The point of a coarse grid that is furthest from everything in the world. */
function emptiestPlace({ width, height, characters, waypoints, walls }: World): Point {
  const things = [...characters, ...waypoints, ...walls];
  const room = (place: Point): number => Math.min(...things.map((thing) => distanceToBox(place, thing)));
  return PLACE_FRACTIONS.flatMap((down) =>
    PLACE_FRACTIONS.map((across) => ({ x: Math.round(width * across), y: Math.round(height * down) })),
  ).reduce((best, place) => (room(place) > room(best) ? place : best));
}

export function addThing(project: Project, list: WorldList): Project {
  const world = project.world!;
  if (world[list].length >= LIMITS.worldThings)
    throw new Refusal(`The world would pass the limit of ${LIMITS.worldThings} ${list}.`);
  const at = emptiestPlace(world);
  const added = {
    characters: () => character(unusedName('npc', namesIn(world)), at),
    waypoints: () => ({ name: unusedName('point', namesIn(world)), at }),
    walls: () => ({ at, width: 120, height: 20 }),
  }[list]();
  return updateWorld(project, { [list]: [...world[list], added] });
}

export function updateThing<List extends WorldList>(
  project: Project,
  list: List,
  position: number,
  fields: Partial<World[List][number]>,
): Project {
  const things: readonly World[List][number][] = project.world?.[list] ?? [];
  return updateWorld(project, {
    [list]: things.map((thing, at) => (at === position ? patched(thing, fields) : thing)),
  });
}

export function removeThing(project: Project, { list, position }: Thing): Project {
  return updateWorld(project, { [list]: project.world?.[list].toSpliced(position, 1) });
}
