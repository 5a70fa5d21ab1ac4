import { OUTSIDE } from '../../engine/events.ts';
import { hotSwap } from '../../engine/hot-swap.ts';
import type { GameAgent, GameHost } from '../agent.ts';

/** Moves an agent to its program's latest version, where it gains the keys that have begun to be declared. */
export function adopt(agent: GameAgent): void {
  const { engine } = agent.owner.version;
  const known = new Map((agent.program.host as GameHost).declared());
  try {
    hotSwap(agent, engine);
  } finally {
    agent.node = OUTSIDE;
  }
  for (const [key, value] of (engine.host as GameHost).declared()) {
    if (!known.has(key) && !agent.blackboard.has(key)) agent.blackboard.set(key, value);
  }
}
