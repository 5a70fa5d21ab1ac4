import type { RunnableNodeSet } from '../../engine/behaviour.ts';
import { BASICS } from './nodes/basics.ts';
import { BLACKBOARD_NODES } from './nodes/blackboard.ts';
import { CALLS } from './nodes/calls.ts';
import { COMPOSITES } from './nodes/composites.ts';
import { DECORATORS } from './nodes/decorators.ts';
import { INPUT_NODES } from './nodes/input.ts';

const NODE_TYPES = [...COMPOSITES, ...DECORATORS, ...CALLS, ...BLACKBOARD_NODES, ...BASICS, ...INPUT_NODES];

/** The core dialect without its file formats and checks: all that a game needs. */
export const coreNodes: RunnableNodeSet = {
  id: 'core',
  title: 'Core',
  nodeTypes: new Map(NODE_TYPES.map((type) => [type.type, type])),
  defaultEntry: 'Root',
};
