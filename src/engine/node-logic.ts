import type { NodeSet, NodeType } from '../model/node-type.ts';
import type { Project } from '../model/project.ts';
import type { Agent } from './agent.ts';
import type { Driver, DriverContext } from './driver.ts';
import type { Timer } from './events.ts';
import type { KeyContext } from './key-access.ts';
import type { Instance } from './outline.ts';
import type { Outcome, Status } from './status.ts';
import type { TaskWithHalt } from './task.ts';

/**
 * Each node has one 16-bit word of progress in each agent. Any value other than these two means
 * that it is running; what the value says beyond that is up to the node.
 */
export const Progress = {
  Idle: 0,
  /** Set by a parent that must remember which children are done, and cleared by that parent. */
  Done: 0xffff,
} as const;

export function isRunning(progress: number): boolean {
  return progress !== Progress.Idle && progress !== Progress.Done;
}

export type Tick = (agent: Agent) => Status;

/** How a task node calls the user's code. */
export interface TaskCall {
  readonly call: (actor: unknown, agent: Agent) => unknown;
  /** While it holds, a boolean or a `GameStatus` is taken as it is, without `settle`. */
  readonly isPlain: boolean;
  /** Makes a status of what the call gave, unless that is `GameStatus.Running`. */
  settle(agent: Agent, result: unknown): Status;
}

/** What a node does: one of `tick`, `task` and `carryOn`. It is shared by all agents, so it keeps nothing itself. */
export interface NodeLogic {
  readonly tick?: Tick;
  readonly task?: TaskCall;
  /**
   * The node ticks its children in turn while they give this outcome, and resumes at the one that was running.
   * Its progress is its current child's position plus one.
   */
  readonly carryOn?: Outcome;
  /** Told that the node was interrupted, after its children were. */
  readonly onHalt?: (agent: Agent) => void;
  /** After an edit, brings a running node's progress in line with its new children. */
  readonly onEdit?: (agent: Agent) => void;
}

export interface BuildContext extends KeyContext {
  readonly children: readonly Tick[];
  /** Where the node's 64-bit slots begin, counted from the agent's `slotBase`. */
  readonly slot: number;
  readonly taskNamed: (name: string) => TaskWithHalt<unknown>;
}

export interface RunnableNodeType extends NodeType {
  /** How many 64-bit numbers the node keeps in each agent. They start at zero. */
  readonly slots?: number;
  /** The node reads its slots again after it has ended, as a cooldown does. Other nodes set theirs as they start. */
  readonly keepsSlots?: true;
  /**
   * Stands for the node's slots in the key of a run's state: a clock's reading becomes the time that is left,
   * and a count that nothing reads is dropped. It is called while the node is running, or always if it `keepsSlots`.
   */
  readonly stateKey?: (slots: readonly number[], instance: Instance, clock: number) => number[];
  /** For a time limit: where in its key the time that is left stands. With more, its branch can do all that it could with less. */
  readonly timeLeftAt?: number;
  /** Every type has it, unless its dialect has a driver. */
  readonly build?: (context: BuildContext) => NodeLogic;
}

export interface RunnableNodeSet extends NodeSet<RunnableNodeType> {
  readonly drive?: (context: DriverContext) => Driver;
  /** An agent's `driverState`, with the names that `follow` gives to the blackboard keys in it. */
  readonly withKeysRenamed?: (state: unknown, follow: (key: string) => string) => unknown;
  /**
   * The whole wait of a node that reads its length afresh in each tick, so that an edit or a write can change it
   * after it has begun. `read` gives a key's value.
   */
  readonly timerOf?: (
    instance: Instance,
    project: Project,
    read: (key: string) => unknown,
  ) => Timer | undefined;
}
