import type { RunnableNodeType } from '../../../engine/node-logic.ts';
import type { Instance } from '../../../engine/outline.ts';
import type { TaskWithHalt } from '../../../engine/task.ts';
import type { Port } from '../../../model/ports.ts';
import type { Project } from '../../../model/project.ts';
import type { Built } from '../properties.ts';
import type { Rules } from '../run/running-node.ts';
import { summaryOf } from '../summary.ts';
import { type Changes, isAtLeast } from '../version.ts';

/** An `Expression` is a string that beehave evaluates on the blackboard. */
export type PropertyType = 'bool' | 'int' | 'float' | 'Expression' | 'NodePath';

/** A property that one of beehave's scripts exports. Its default is Godot text, as its values are. */
export interface Property extends Port {
  readonly type: PropertyType;
  /** The first version that has it. */
  readonly since?: string;
  /** What was different before some version. */
  readonly changed?: { readonly in: string; readonly from: Partial<Property> };
}

/** What one node's rules are made from. */
export interface RulesContext {
  readonly project: Project;
  readonly instance: Instance;
  readonly built: Built;
  readonly taskNamed: (name: string) => TaskWithHalt<unknown>;
  /** Frames from one tick of the tree to the next. */
  readonly tickRate: number;
  readonly has: Changes;
  /** Whether its first child is an action leaf, or a stub for a scene. */
  readonly isOverAction: boolean;
}

export interface BeehaveNodeType extends RunnableNodeType {
  readonly ports: readonly Property[];
  /** Where its script is, from the add-on's folder on. The user's own nodes have none. */
  readonly script?: string;
  /** The first version that has it. */
  readonly since?: string;
  readonly rules: (context: RulesContext) => Rules;
  /** The word that opens its statement on a card. */
  readonly verb?: string;
  /** The property that must be above zero for its child ever to be ticked. */
  readonly limitProperty?: string;
  /** How it measures its `wait_time`. Frames in which the tree does not tick count only by the clock. */
  readonly timedBy?: 'clock' | 'ticks';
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
  Remaining: 7,
  Drawn: 8,
} as const;

const CHILDREN = {
  composite: { min: 0, max: Infinity },
  decorator: { min: 1, max: 1 },
  leaf: { min: 0, max: 0 },
} as const;

const WORDS = { task: 'Script', label: 'Name', port: 'property', ports: 'Properties' };

type Details = Pick<BeehaveNodeType, 'description' | 'rules'> & Partial<BeehaveNodeType>;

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
    words: WORDS,
    summaryOf,
    type,
    title,
    script: folder && `${folder}/${type}.gd`,
    isOffered: (project) => isAtLeast(project, details.since),
    ...details,
  });
}

export const composite = family('Composites', 'composite', 'nodes/composites');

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
