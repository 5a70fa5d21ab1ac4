// Between the nodes of a run and the way that a scenario names them.
import { type Instance, pathTo } from '../../engine/outline.ts';
import { groupBy } from '../../model/lists.ts';
import { memoByIdentity } from '../../model/memo.ts';
import { mentionOf } from '../../model/mention.ts';
import type { Id } from '../../model/project.ts';
import type { NodeReference } from '../../model/scenario.ts';
import { type RunAgent, type RunSetup, nodeInSetup } from '../../simulation/run-setup.ts';

const usesById = memoByIdentity(({ outline }: RunAgent) => groupBy(outline, ({ node }) => node.id));

function viaOf(instance: Instance): Id[] {
  return pathTo(instance)
    .slice(0, -1)
    .flatMap(({ type, node }) => (type.role === 'reference' ? [node.id] : []));
}

/** The run-wide indexes of the uses that are meant: none if the node is gone. */
export function resolve(setup: RunSetup, { agent, node, via }: NodeReference): number[] {
  const member = setup.agents.find((one) =>
    agent === undefined ? usesById(one).has(node) : one.id === agent,
  );
  if (!member) return [];
  return (usesById(member).get(node) ?? [])
    .filter((use) => !via || JSON.stringify(viaOf(use)) === JSON.stringify(via))
    .map(({ index }) => index + member.offset);
}

/** The agent's place among the agents, or -1. */
export function resolveAgent(setup: RunSetup, agent: string | undefined): number {
  return agent === undefined ? 0 : setup.agents.findIndex(({ id }) => id === agent);
}

/** Names an agent only where there are several. */
export function referToAgent(setup: RunSetup, agent: number): { agent?: string } {
  return setup.agents.length > 1 ? { agent: setup.agents[agent]!.id } : {};
}

/** The shortest reference that means this use of a node and no other. */
export function referTo(setup: RunSetup, node: number): NodeReference {
  const { agent, instance } = nodeInSetup(setup, node)!;
  const isShared = usesById(setup.agents[agent]!).get(instance.node.id)!.length > 1;
  return { ...referToAgent(setup, agent), node: instance.node.id, ...(isShared && { via: viaOf(instance) }) };
}

/** Such as "Patrol" or, among several agents, "Guard's Patrol". */
export function describeNode(setup: RunSetup, node: number): string {
  const { agent, instance } = nodeInSetup(setup, node)!;
  const title = mentionOf(instance.node, setup.dialect);
  return setup.agents.length > 1 ? `${setup.agents[agent]!.name}'s ${title}` : title;
}
