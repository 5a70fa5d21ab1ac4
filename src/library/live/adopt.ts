import { OUTSIDE } from '../../engine/events.ts';
import { hotSwap } from '../../engine/hot-swap.ts';
import type { GameAgent } from '../agent.ts';

/** Moves an agent to its program's latest version, where it gains the keys that have begun to be declared. */
export function adopt(agent: GameAgent): void {
  const { owner, version, tree } = agent.host;
  const known = new Map(version.blackboardWith());
  try {
    hotSwap(agent, owner.engineOf(tree));
  } finally {
    agent.node = OUTSIDE;
  }
  for (const [key, value] of owner.version.blackboardWith()) {
    if (!known.has(key) && !agent.blackboard.has(key)) agent.blackboard.set(key, value);
  }
}
