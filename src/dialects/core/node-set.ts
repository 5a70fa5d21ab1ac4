import type { NodeSet } from '../../model/node-type.ts';
import type { TreeNode } from '../../model/project.ts';
import { BASICS } from './nodes/basics.ts';
import { BLACKBOARD_NODES } from './nodes/blackboard.ts';
import { CALLS } from './nodes/calls.ts';
import { CHOICES } from './nodes/choices.ts';
import { COMPOSITES } from './nodes/composites.ts';
import { DECORATORS } from './nodes/decorators.ts';
import { gameNodes } from './nodes/game-set.ts';
import { INPUT_NODES } from './nodes/input.ts';
import type { CoreNodeType } from './nodes/record.ts';

const NODE_TYPES = [
  ...COMPOSITES,
  ...DECORATORS,
  ...CHOICES,
  ...CALLS,
  ...BLACKBOARD_NODES,
  ...BASICS,
  ...INPUT_NODES,
];

/** The core dialect without its file formats and checks. */
export const coreNodes: NodeSet<CoreNodeType> = {
  ...gameNodes,
  nodeTypes: new Map(NODE_TYPES.map((type) => [type.type, type])),
};

export function typeOf(node: TreeNode): CoreNodeType | undefined {
  return coreNodes.nodeTypes.get(node.type);
}
