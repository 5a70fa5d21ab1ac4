import type { RunnableNodeType } from '../../../engine/node-logic.ts';
import type { Port } from '../../../model/ports.ts';

/** An `Expression` is a string that beehave evaluates on the blackboard. */
export type PropertyType = 'bool' | 'int' | 'float' | 'Expression' | 'NodePath';

/** A property that one of beehave's scripts exports. Its default is Godot text, as its values are. */
export interface Property extends Port {
  readonly type: PropertyType;
}

export interface BeehaveNodeType extends RunnableNodeType {
  readonly ports: readonly Property[];
  /** Where its script is, from the add-on's folder on. The user's own nodes have none. */
  readonly script?: string;
}

/** The numbers that each node keeps in an agent. Each starts at zero. */
export const Slot = {
  Held: 0,
  Cursor: 1,
  Mark: 2,
  FailMark: 3,
  Count: 4,
  Flag: 5,
  Outcome: 6,
  Drawn: 7,
} as const;

const CHILDREN = {
  composite: { min: 0, max: Infinity },
  decorator: { min: 1, max: 1 },
  leaf: { min: 0, max: 0 },
} as const;

type Details = Pick<BeehaveNodeType, 'description'> & Partial<BeehaveNodeType>;

/** Makes the records of one role under one palette heading, whose scripts are in `folder`. */
export function family(
  group: string,
  role: BeehaveNodeType['role'],
  folder?: string,
): (type: string, title: string, details: Details) => BeehaveNodeType {
  const children = CHILDREN[role === 'composite' || role === 'decorator' ? role : 'leaf'];
  const shared = { group, role, children, slots: Object.keys(Slot).length, parameters: [], ports: [] };
  return (type, title, details) => ({
    ...shared,
    type,
    title,
    script: folder && `${folder}/${type}.gd`,
    ...details,
  });
}

export function property(name: string, type: PropertyType, preset: string, description: string): Property {
  const choices = type === 'bool' ? ['true', 'false'].map((value) => [value, value] as const) : undefined;
  return { name, type, default: preset, description, choices };
}

/** The port that a child of a random composite has. */
export const WEIGHT = property(
  'weight',
  'int',
  '1',
  'How likely it is to come early in its parent’s order, from 1 to 100. It counts if the parent has use_weights on.',
);
