import type { Dialect } from '../model/dialect.ts';
import type { Project, Tree } from '../model/project.ts';
import type { Agent } from './agent.ts';
import type { NodeFacts, RunPort } from './node-facts.ts';
import type { RunnableNodeSet, RunnableNodeType } from './node-logic.ts';
import type { Outline } from './outline.ts';
import type { Result } from './status.ts';
import type { TaskWithHalt } from './task.ts';

export interface DriverContext {
  readonly project: Project;
  /** A custom node has the type that it was told to act like, if it was told. */
  readonly outline: Outline<RunnableNodeType>;
  /** By node index: where its slots begin, counted from the agent's `slotBase`. */
  readonly slotStarts: readonly number[];
  readonly taskNamed: (name: string) => TaskWithHalt<unknown>;
}

/** Time passes, and the node is not ticked. Any node that is not running can meet with this. */
export const PAUSE: Move = { takesTime: true, make() {} };

export interface Move {
  /** A tick's length passes before it. */
  readonly takesTime: boolean;
  make(): void;
}

/**
 * Runs a whole tree by another engine's rules, in place of its node types' `build`. It is shared by all
 * agents, so whatever outlasts a tick belongs in their `progress`, `slots` or `driverState`.
 *
 * It keeps a node's progress running exactly while the node is, sets `agent.node` before it calls a task,
 * writes or logs, and reports to `agent.listener`: `enter` (obeying its `Choice`) and `result` in
 * nested pairs, `halt` for a running node that is interrupted, and `task` for what a trace lists.
 */
export interface Driver {
  /** One tick of the agent, which may call the root any number of times. */
  tick(agent: Agent): Result;
  /** Stands in for `Agent.haltNode`. An edit asks it of every node, so an idle one must be left as it is. */
  halt(agent: Agent, index: number, by: number): void;
  /** Told that the agent has been carried over from that outline, so that it can bring its nodes' memory in line. */
  onEdit?(agent: Agent, before: Outline): void;
  /** Stands in for the node type's `stateKey`, whether or not the node is running. */
  stateKey?(agent: Agent, index: number): number[];
  /** All that any parent can do to the node, in any order. They let a branch be explored apart from its tree. */
  movesOf(agent: Agent, index: number): Move[];
  /** All that a parent can know of the node besides its results. Leave it out if a parent can act on an idle node in a way that does not show here. */
  statusOf?(agent: Agent, index: number): number;
  /** The key of the agent's blackboard that the node writes through that port, if it maps the port to one. */
  keyOfPort?(index: number, port: string): string | undefined;
  /** Told of every write to the blackboard, whoever makes it. */
  onWrite?(agent: Agent, key: string): void;
}

export type RunnableDialect = Dialect<RunnableNodeType> &
  RunnableNodeSet & {
    /** By node index. The project must have no `runBlockers`. */
    readonly factsOf: (project: Project, outline: Outline) => NodeFacts[];
    /** Whether its engine runs the tree although it is not the entry. */
    readonly startsItself?: (tree: Tree) => boolean;
    /** By node index, for a dialect whose nodes have ports. */
    readonly portsAsRun?: (project: Project, outline: Outline) => RunPort[][];
  };
