import type { Outcome, Result } from './status.ts';

/** Stands for a node in events that no node caused: an edit, the world, the game itself. */
export const OUTSIDE = -1;
/** Stands for a node in writes that the user made from the debugger. */
export const BY_USER = -2;

/** `fault` is an error that made a node fail; `break` is a node asking the debugger to pause. */
export type LogLevel = 'info' | 'warning' | 'error' | 'fault' | 'break';

/** A wait that a node has begun. */
export interface Timer {
  readonly length: number;
  readonly unit: 'seconds' | 'ticks';
  /** It goes on although the node is not running, as a cooldown does. */
  readonly lingers?: boolean;
}

/** What the user's code is asked to do. Each is a list of a trace. */
export type TaskEvent = 'calls' | 'starts' | 'halts';

/** Hears everything that an agent does, in order. Nodes are given by their index in the program. */
export interface Listener {
  /** Called before the node does its work. Returning an outcome skips the work and forces that result. */
  enter(node: number, starting: boolean): Outcome | undefined;
  result(node: number, status: Result): void;
  halt(node: number, by: number): void;
  /** An undefined value means that the key was deleted. */
  write(node: number, key: string, value: unknown): void;
  timer?(node: number, timer: Timer): void;
  /** Why the node that is at work decides as it does, to follow "as": "its _skipIf was true". */
  reason?(node: number, text: string): void;
  /** Only a driver reports these. Without one, they are a task node's entries and halts. */
  task?(node: number, event: TaskEvent): void;
  log(node: number, level: LogLevel, text: string): void;
}
