import { DEFAULT_DIALECT } from '../../dialects/loader.ts';
import type { NodeType } from '../../model/node-type.ts';

export interface Example {
  /** Its file in `public/examples`, without the extension. */
  readonly id: string;
  readonly title: string;
  readonly toWatch: string;
  readonly toTry: string;
}

export const EXAMPLES = [
  {
    id: 'guard',
    title: 'Guard',
    toWatch: 'Combat halts Patrol as you come near, and low health overrides both.',
    toTry: 'Drag Patrol above Combat.',
  },
  {
    id: 'tag',
    title: 'Tag',
    toWatch: 'Three subtrees play, swap roles and talk at the same time.',
    toTry: 'Catch the square, then export a Panda script.',
  },
  {
    id: 'traffic-light',
    title: 'Traffic light',
    toWatch: 'The smallest useful tree: colours on timers.',
    toTry: 'Change a Wait while it runs.',
  },
  {
    id: 'courier',
    title: 'Courier',
    toWatch: 'Timeout gives up at the wall, and Retry goes again from the gate.',
    toTry: 'Move the wall out of the way.',
  },
  {
    id: 'shooter',
    title: 'Shooter',
    toWatch: 'Robots race a random move against a gun on a cooldown.',
    toTry: 'Click a robot to see its tree.',
  },
  {
    id: 'states',
    title: 'States',
    toWatch: 'One blackboard key picks the subtree: calm, alert or fight.',
    toTry: 'Be seen, then hide behind the wall.',
  },
  {
    id: 'squad',
    title: 'Squad',
    toWatch: 'Three kinds of guard share subtrees, hear a noise, raise the alarm and search.',
    toTry: 'Walk up to the wall, then show yourself.',
  },
  {
    id: 'robot',
    title: 'Robot',
    toWatch: 'A BehaviorTree.CPP tree replans as it drives, and recovers when it is stuck.',
    toTry: 'Make FollowPath fail, and watch the recoveries take turns.',
  },
  {
    id: 'node-tour',
    title: 'Node tour',
    toWatch: 'One tiny tree for each node that has children.',
    toTry: 'Open a tree and flip its stubs.',
  },
] as const satisfies readonly Example[];

export type ExampleId = (typeof EXAMPLES)[number]['id'];

/** The name of the node tour's tree for a node type. Another dialect's namesake has none. */
export function tourTreeOf(type: NodeType): string | undefined {
  const isStructural = type.children.max > 0 || type.role === 'reference';
  return isStructural && DEFAULT_DIALECT.nodeTypes.get(type.type) === type ? type.title : undefined;
}
