import { gameNodes } from '../../dialects/core/nodes/game-set.ts';
import { isRunning } from '../../engine/node-logic.ts';
import type { Instance } from '../../engine/outline.ts';
import type { Activity } from '../../live/protocol.ts';
import { titleOf } from '../../model/node-type.ts';
import type { GameAgent } from '../agent.ts';
import type { Entry } from './roster.ts';
import { wireName } from './wire-value.ts';

function runningLeaves({ program: { outline }, progress, base }: GameAgent): Instance[] {
  const leaves: Instance[] = [];
  for (let index = 0; index < outline.length;) {
    const instance = outline[index]!;
    const runs = isRunning(progress[base + index]!);
    if (runs && instance.children.length === 0) leaves.push(instance);
    index = runs ? index + 1 : instance.end;
  }
  return leaves;
}

function nameOfLeaf({ node }: Instance): string {
  return wireName(node.type === 'task' ? node.name : titleOf(node, gameNodes));
}

/** What the agents are doing, or else last did. */
export function activitiesOf(listed: ReadonlyMap<GameAgent, Entry>): Activity[] {
  const activities = new Map<string, Activity>();
  for (const [agent, { id, probe }] of listed) {
    const leaves = runningLeaves(agent);
    const running = leaves.length > 0;
    if (!running && probe && probe.leaf >= 0) leaves.push(probe.tree.engine.outline[probe.leaf]!);
    if (leaves.length === 0) continue;
    const tasks = leaves.length > 1 ? [...new Set(leaves.map(nameOfLeaf))] : [nameOfLeaf(leaves[0]!)];
    const key = `${running}\n${tasks.join('\n')}`;
    if (!activities.has(key)) activities.set(key, { tasks, running, agents: [] });
    activities.get(key)!.agents.push(id);
  }
  return [...activities.values()];
}
