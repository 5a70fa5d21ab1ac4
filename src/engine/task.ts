import type { Input } from './input.ts';
import type { Status } from './status.ts';

/** A blackboard as a task uses it. A missing key reads as null. */
export interface TaskBlackboard {
  get(key: string): unknown;
  has(key: string): boolean;
  set(key: string, value: unknown): void;
  delete(key: string): void;
  entries(): [string, unknown][];
}

/** What a task can see and do. `isStarting`, `args` and `state` hold only during the call. */
export interface TaskContext {
  /** True on the first call of each run of the node. */
  readonly isStarting: boolean;
  /** The node's arguments, with `$key` read from the blackboard. */
  readonly args: readonly unknown[];
  /** Seconds since the tick before. */
  readonly dt: number;
  /** The sum of `dt` over all of the agent's ticks, this one included. */
  readonly clock: number;
  /** With the parameters and locals of the node's tree. */
  readonly blackboard: TaskBlackboard;
  readonly input: Input;
  /** The node's own memory in this agent. It lasts from one run of the node to the next. */
  state: unknown;
  /** The agent's next seeded number in [0, 1). */
  random(): number;
  log(text: string): void;
}

/** True succeeds and false fails. */
export type TaskTick<Actor> = (actor: Actor, task: TaskContext) => Status | boolean;

export interface TaskWithHalt<Actor> {
  tick: TaskTick<Actor>;
  /** Called once if the task is interrupted while running. */
  halt?: (actor: Actor, task: TaskContext) => void;
}

export type Task<Actor> = TaskTick<Actor> | TaskWithHalt<Actor>;
