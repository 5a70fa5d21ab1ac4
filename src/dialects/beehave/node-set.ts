import type { NodeSet } from '../../model/node-type.ts';
import { COMPOSITES } from './nodes/composites.ts';
import { DECORATORS, TREE_TYPE } from './nodes/decorators.ts';
import { LEAVES } from './nodes/leaves.ts';
import { type BeehaveNodeType, WEIGHT } from './nodes/record.ts';

/** beehave's node types, each under its script's file name. */
export const beehaveNodes: NodeSet<BeehaveNodeType> = {
  id: 'beehave',
  title: 'beehave',
  nodeTypes: new Map([...COMPOSITES, ...DECORATORS, ...LEAVES, TREE_TYPE].map((type) => [type.type, type])),
  defaultEntry: 'BeehaveTree',
  openEnded: true,
  weightPort: WEIGHT.name,
};
