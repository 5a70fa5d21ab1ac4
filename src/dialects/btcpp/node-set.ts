import type { NodeSet } from '../../model/node-type.ts';
import { CONTROL_TYPES } from './types/controls.ts';
import { DECORATOR_TYPES } from './types/decorators.ts';
import { LEAF_TYPES } from './types/leaves.ts';
import { NAV2_TYPES } from './types/nav2.ts';
import type { BtcppNodeType } from './types/record.ts';

/** Version 3's own types come last, so that a search by role finds today's. */
const NODE_TYPES = [...CONTROL_TYPES, ...DECORATOR_TYPES, ...LEAF_TYPES, ...NAV2_TYPES].toSorted(
  (first, second) => Number(first.version === 3) - Number(second.version === 3),
);

/** The node types of BehaviorTree.CPP and Nav2, each under its XML ID. */
export const btcppNodes: NodeSet<BtcppNodeType> = {
  id: 'btcpp',
  title: 'BehaviorTree.CPP',
  nodeTypes: new Map(NODE_TYPES.map((type) => [type.type, type])),
  defaultEntry: 'MainTree',
  openEnded: true,
};
