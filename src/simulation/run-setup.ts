import type { Instance, Outline } from '../engine/outline.ts';
import type { NodeSet } from '../model/node-type.ts';
import type { Project, TreeNode } from '../model/project.ts';
import { standInOf } from '../model/stand-ins.ts';

/** One agent of a run. */
export interface RunAgent {
  readonly id: string;
  readonly name: string;
  readonly outline: Outline;
  /** Added to its node indexes to make them unique across the run. */
  readonly offset: number;
}

/** Who is running which trees. It holds for a stretch of ticks, until the trees are edited. */
export interface RunSetup {
  readonly project: Project;
  readonly dialect: NodeSet;
  readonly agents: readonly RunAgent[];
  /** The number of nodes in all of the agents' outlines. */
  readonly size: number;
}

/** The agent and the node that a run-wide node index stands for. */
export function nodeInSetup(
  setup: RunSetup,
  node: number,
): { agent: number; instance: Instance } | undefined {
  const agent = setup.agents.findLastIndex(({ offset }) => offset <= node);
  const member = setup.agents[agent];
  const instance = member?.outline[node - member.offset];
  return instance && { agent, instance };
}

/** The names of the tasks that the agents' trees call, and of the stubs that stand in for their nodes, each once. */
export function tasksInSetup(setup: RunSetup): string[] {
  const stubOf = (node: TreeNode): string | undefined => {
    const standIn = standInOf(setup.project, setup.dialect, node);
    return standIn?.needs === 'actsLike' ? undefined : standIn?.task;
  };
  const names = setup.agents.flatMap(({ outline }) =>
    outline.flatMap(({ type, node }) => (type.role === 'task' ? node.name! : (stubOf(node) ?? []))),
  );
  return [...new Set(names)];
}
