import type { RunnableNodeType } from '../../../engine/node-logic.ts';
import type { TreeNode } from '../../../model/project.ts';
import { type BuiltInPort, keysOf } from '../ports.ts';
import { type Release, isInRelease, releaseOf } from '../release.ts';
import type { Rules } from '../run/running-node.ts';
import { summaryOf } from '../summary.ts';
import { isInVersion, versionOf } from '../version.ts';

export interface BtcppNodeType extends RunnableNodeType {
  readonly ports: readonly BuiltInPort[];
  /** The one format version that has it. */
  readonly version?: 3 | 4;
  /** The first release of Nav2 that has it. */
  readonly since?: Release;
  /** The type that took its place after 3.6.0. This one still runs, but is not offered. */
  readonly replacedBy?: string;
  /** A custom node has none, and runs by those of the type that it acts like. */
  readonly rules?: Rules;
  /** Whether it can return SKIPPED for a reason of its own. */
  readonly skipsItself?: (node: TreeNode) => boolean;
  /** Whether it can return SKIPPED, given which children can. Without this, it can if all of them can. */
  readonly passesSkip?: (children: readonly boolean[], node: TreeNode) => boolean;
  /** In version 4 it can ask for another pass. */
  readonly wakes?: true;
  /** It ends only by succeeding. */
  readonly neverFails?: true;
  /** It halts itself when it passes a skip on, so it does not stay stored as running. */
  readonly idleAfterSkip?: true;
  readonly resetsSkippedChild?: true;
  /** It `interrupts` only its later children. */
  readonly neverHaltsFirstChild?: true;
}

/** The numbers that each node keeps in an agent. */
export const Slot = { Held: 0, Position: 1, Count: 2, Time: 3, Flag: 4 } as const;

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
    keysOf,
    summaryOf: details.isStatement && summaryOf,
    isOffered: (project) =>
      !details.replacedBy &&
      isInVersion(details, versionOf(project)) &&
      isInRelease(details, releaseOf(project)),
    // A version 3 robot can only have such a leaf as one of its own.
    standIn:
      details.version === 4 && children.max === 0
        ? (project) => (versionOf(project) === 3 ? { task: type } : undefined)
        : undefined,
    ...details,
  });
}

export const control = family('Controls', 'composite');
export const decorator = family('Decorators', 'decorator');
export const leaf = family('Built-in leaves', 'action');
