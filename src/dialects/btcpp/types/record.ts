import type { RunnableNodeType } from '../../../engine/node-logic.ts';
import type { Port } from '../../../model/ports.ts';

export interface BuiltInPort extends Port {
  /** The node cannot run without it. */
  readonly required?: true;
  /** The one format version that has it. */
  readonly version?: 3 | 4;
}

export interface BtcppNodeType extends RunnableNodeType {
  readonly ports: readonly BuiltInPort[];
  /** The one format version that has it. */
  readonly version?: 3 | 4;
}

/** The numbers that each node keeps in an agent. */
export const Slot = { Held: 0, Position: 1, Count: 2, Time: 3, Flag: 4 } as const;

export const NEEDS_STAND_IN =
  'Its rules are in your C++. To run the tree, choose a built-in node that it acts like.';

const CHILDREN = {
  composite: { min: 1, max: Infinity },
  decorator: { min: 1, max: 1 },
  leaf: { min: 0, max: 0 },
} as const;

type Details = Pick<BtcppNodeType, 'description'> & Partial<BtcppNodeType>;

/** Makes the records of one role under one palette heading. A type is titled by its XML ID. */
export function family(
  group: string,
  role: BtcppNodeType['role'],
): (type: string, details: Details) => BtcppNodeType {
  const children = CHILDREN[role === 'composite' || role === 'decorator' ? role : 'leaf'];
  const slots = Object.keys(Slot).length;
  return (type, details) => ({
    type,
    title: type,
    group,
    role,
    children,
    slots,
    parameters: [],
    ports: [],
    ...details,
  });
}

export const STATUS_NAMES = ['SUCCESS', 'FAILURE', 'RUNNING', 'SKIPPED'] as const;

const CHOICES: Readonly<Record<string, readonly string[]>> = {
  bool: ['true', 'false'],
  NodeStatus: STATUS_NAMES,
};

export function optional(name: string, type: string, description: string, preset?: string): BuiltInPort {
  const choices = CHOICES[type]?.map((value) => [value, value] as const);
  return { name, direction: 'in', type, description, default: preset, choices };
}

export function required(name: string, type: string, description: string): BuiltInPort {
  return { ...optional(name, type, description), required: true };
}

export function output(name: string, type: string, description: string): BuiltInPort {
  return { name, direction: 'out', type, description };
}

function condition(name: string, description: string): BuiltInPort {
  return { ...optional(name, 'script', description), group: 'Pre- and post-conditions', version: 4 };
}

/** The script attributes that any node can have. */
export const CONDITION_PORTS: readonly BuiltInPort[] = [
  condition('_failureIf', 'If true when the node would start, it fails instead.'),
  condition('_successIf', 'If true when the node would start, it succeeds instead.'),
  condition('_skipIf', 'If true when the node would start, it is skipped.'),
  condition('_while', 'Once false, the node is skipped, and halted if it is running.'),
  condition('_onSuccess', 'Runs after the node succeeds.'),
  condition('_onFailure', 'Runs after the node fails.'),
  condition('_post', 'Runs after the node succeeds or fails.'),
  condition('_onHalted', 'Runs after the node is halted.'),
];
