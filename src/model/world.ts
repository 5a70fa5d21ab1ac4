import { entryTree, treeNamed } from './lookup.ts';
import type { NodeSet } from './node-type.ts';
import type { KeyValue, Point, Project, Tree } from './project.ts';

export const CHARACTER_SHAPES = ['circle', 'square', 'triangle'] as const;

export interface Character {
  /** How trees and blackboards refer to it. Characters and waypoints share one set of names. */
  readonly name: string;
  readonly shape: (typeof CHARACTER_SHAPES)[number];
  /** A colour's English name, or `#rrggbb`. */
  readonly colour: string;
  /** Where it starts. */
  readonly at: Point;
  readonly radius: number;
  /** Units a second. */
  readonly speed: number;
  /** Its `target` key names the nearest opponent within this distance. At 0, that key is left alone. */
  readonly sight: number;
  /** Those of one team neither target nor hurt each other. Without a team, everyone is an opponent. */
  readonly team?: string;
  readonly tree?: string;
  /** The user moves it with the keys and the mouse. */
  readonly steered?: boolean;
  /** Starting values that replace the project's. */
  readonly blackboard: readonly KeyValue[];
}

export interface Waypoint {
  readonly name: string;
  readonly at: Point;
}

/** It stops characters, shots and sight. `at` is its top left corner. */
export interface Wall {
  readonly at: Point;
  readonly width: number;
  readonly height: number;
}

/** A small 2D arena for a project's trees to act in. The origin is its top left corner. */
export interface World {
  readonly width: number;
  readonly height: number;
  readonly characters: readonly Character[];
  readonly waypoints: readonly Waypoint[];
  readonly walls: readonly Wall[];
}

/** Someone who runs a tree in a simulation. */
export interface Role {
  /** Absent for the lone agent of a project in which no character has a tree. */
  readonly character: Character | undefined;
  /** Absent if there is no tree of that name. */
  readonly tree: Tree | undefined;
}

/** The characters that have trees or, if none does, one agent with the entry tree. */
export function rolesOf(project: Project, dialect: NodeSet): Role[] {
  const characters = project.world?.characters.filter(({ tree }) => tree !== undefined) ?? [];
  if (characters.length === 0) return [{ character: undefined, tree: entryTree(project, dialect) }];
  return characters.map((character) => ({ character, tree: treeNamed(project, character.tree) }));
}

/** The keys that the world itself reads and writes. */
export const WORLD_KEYS: readonly string[] = ['target', 'health'];
