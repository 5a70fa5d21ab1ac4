import type { Instance, Outline } from '../engine/outline.ts';
import type { NodeSet } from '../model/node-type.ts';
import type { Project } from '../model/project.ts';

/** One agent of a run. */
export interface CastMember {
  readonly id: string;
  readonly name: string;
  readonly outline: Outline;
  /** Added to its node indexes to make them unique across the run. */
  readonly offset: number;
}

/** Who is running which trees. It holds for a stretch of ticks, until the trees are edited. */
export interface Stage {
  readonly project: Project;
  readonly dialect: NodeSet;
  readonly cast: readonly CastMember[];
  /** The number of nodes in all of the cast's outlines. */
  readonly size: number;
}

/** The agent and the node that a run-wide node index stands for. */
export function nodeOnStage(stage: Stage, node: number): { agent: number; instance: Instance } | undefined {
  const agent = stage.cast.findLastIndex(({ offset }) => offset <= node);
  const member = stage.cast[agent];
  const instance = member?.outline[node - member.offset];
  return instance && { agent, instance };
}

/** The names of the tasks that the cast's trees call, each once. */
export function tasksOnStage(stage: Stage): string[] {
  const names = stage.cast.flatMap(({ outline }) =>
    outline.flatMap(({ type, node }) => (type.role === 'task' ? [node.name!] : [])),
  );
  return [...new Set(names)];
}
