import type { Result } from './status.ts';

/** Stands for a node in events that no node caused: an edit, the world, the game itself. */
export const OUTSIDE = -1;
/** Stands for a node in writes that the user made from the debugger. */
export const BY_USER = -2;

/** `fault` is an error that made a node fail; `break` is a node asking the debugger to pause. */
export type LogLevel = 'info' | 'warning' | 'error' | 'fault' | 'break';

/** Opens the fault of a driver that gave up on a tick which would never have ended. */
export const ENDLESS_TICK = 'The tick was stopped after going round';

/** A wait that a node has begun. */
export interface Timer {
  readonly length: number;
  readonly unit: 'seconds' | 'ticks';
  /** The wait goes on although the node is not running, as a cooldown does. */
  readonly lingers?: boolean;
  /** From a dialect's `timerOf`: time alone does not shorten the wait, so what the node last reported is left. */
  readonly isStepped?: true;
}

/** What the user's code is asked to do. Each is a list of a trace. */
export type TaskEvent = 'calls' | 'starts' | 'halts';

/** A result that takes the place of all that a node and its branch would do, whatever their rules say. */
export interface Choice {
  /** Only a driver takes a skip. */
  readonly status: Result;
  /** The node is halted first and then ends, and a driver runs its post-conditions. */
  readonly isForced?: boolean;
}

/** Hears everything that an agent does, in order. Nodes are given by their index in the program. */
export interface Listener {
  /** Called before the node does its work. It may choose the result. */
  enter(node: number, starting: boolean): Choice | undefined;
  result(node: number, status: Result): void;
  halt(node: number, by: number): void;
  /** An undefined value means that the key was deleted, and an undefined `old` that it was missing. */
  write(node: number, key: string, value: unknown, old?: unknown): void;
  timer?(node: number, timer: Timer): void;
  /** Why the node that is at work decides as it does, to follow "as": "its _skipIf was true". */
  reason?(node: number, text: string): void;
  /** A precondition keeps the node that has just been entered from doing its work. */
  precluded?(): void;
  /** A utility node's scores in this tick, by child. */
  scores?(node: number, scores: readonly number[]): void;
  /** Told of each event that the agent sees, as the tick begins. */
  event?(name: string, value: unknown): void;
  /** Only a driver reports these. Without one, they are a task node's entries and halts. */
  task?(node: number, event: TaskEvent): void;
  log(node: number, level: LogLevel, text: string): void;
}
