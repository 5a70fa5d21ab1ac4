import type { NodeType } from '../../../model/node-type.ts';
import type { Rules } from '../run/running-node.ts';
import { BRANCHES } from './branches.ts';
import { DECORATORS } from './decorators.ts';
import { LEAVES } from './leaves.ts';
import { NAV2 } from './nav2.ts';
import { PARALLELS } from './parallels.ts';
import { SEQUENCES } from './sequences.ts';
import { TIMERS } from './timers.ts';

const RULES = { ...SEQUENCES, ...PARALLELS, ...BRANCHES, ...DECORATORS, ...TIMERS, ...LEAVES, ...NAV2 };

/** A custom node has none until it acts like another. */
export function rulesOf({ type }: Pick<NodeType, 'type'>): Rules | undefined {
  return RULES[type];
}
