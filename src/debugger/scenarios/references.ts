// Between the nodes of a run and the way that a scenario names them.
import { type Instance, pathTo } from '../../engine/outline.ts';
import { memoByIdentity } from '../../model/memo.ts';
import { mentionOf } from '../../model/mention.ts';
import type { Id } from '../../model/project.ts';
import type { NodeReference } from '../../model/scenario.ts';
import { type CastMember, type Stage, nodeOnStage } from '../../simulation/stage.ts';

const usesById = memoByIdentity(({ outline }: CastMember) => {
  const uses = new Map<Id, Instance[]>();
  for (const instance of outline) {
    if (!uses.has(instance.node.id)) uses.set(instance.node.id, []);
    uses.get(instance.node.id)!.push(instance);
  }
  return uses;
});

function viaOf(instance: Instance): Id[] {
  return pathTo(instance)
    .slice(0, -1)
    .flatMap(({ type, node }) => (type.role === 'reference' ? [node.id] : []));
}

/** The run-wide indexes of the uses that are meant: none if the node is gone. */
export function resolve(stage: Stage, { agent, node, via }: NodeReference): number[] {
  const member = stage.cast.find((one) => (agent === undefined ? usesById(one).has(node) : one.id === agent));
  if (!member) return [];
  return (usesById(member).get(node) ?? [])
    .filter((use) => !via || JSON.stringify(viaOf(use)) === JSON.stringify(via))
    .map(({ index }) => index + member.offset);
}

/** The agent's place in the cast, or -1. */
export function resolveAgent(stage: Stage, agent: string | undefined): number {
  return agent === undefined ? 0 : stage.cast.findIndex(({ id }) => id === agent);
}

/** Names an agent only where there are several. */
export function referToAgent(stage: Stage, agent: number): { agent?: string } {
  return stage.cast.length > 1 ? { agent: stage.cast[agent]!.id } : {};
}

/** The shortest reference that means this use of a node and no other. */
export function referTo(stage: Stage, node: number): NodeReference {
  const { agent, instance } = nodeOnStage(stage, node)!;
  const isShared = usesById(stage.cast[agent]!).get(instance.node.id)!.length > 1;
  return { ...referToAgent(stage, agent), node: instance.node.id, ...(isShared && { via: viaOf(instance) }) };
}

/** Such as "Patrol" or, among several agents, "Guard's Patrol". */
export function describeNode(stage: Stage, node: number): string {
  const { agent, instance } = nodeOnStage(stage, node)!;
  const title = mentionOf(instance.node, stage.dialect);
  return stage.cast.length > 1 ? `${stage.cast[agent]!.name}'s ${title}` : title;
}
