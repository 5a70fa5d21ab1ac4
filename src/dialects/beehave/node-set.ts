import type { NodeSet } from '../../model/node-type.ts';
import { COMPOSITE_TYPES } from './types/composites.ts';
import { DECORATOR_TYPES, TREE_TYPE } from './types/decorators.ts';
import { LEAF_TYPES } from './types/leaves.ts';
import { type BeehaveNodeType, WEIGHT } from './types/record.ts';

export const SIMULATED_VERSION = '2.9.2';

/** beehave's node types, each under its script's file name. */
export const beehaveNodes: NodeSet<BeehaveNodeType> = {
  id: 'beehave',
  title: 'beehave',
  nodeTypes: new Map(
    [...COMPOSITE_TYPES, ...DECORATOR_TYPES, ...LEAF_TYPES, TREE_TYPE].map((type) => [type.type, type]),
  ),
  defaultEntry: 'BeehaveTree',
  openEnded: true,
  weightPort: WEIGHT.name,
};
