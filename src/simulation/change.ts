import type { Outcome } from '../engine/status.ts';
import type { Json, Point } from '../model/project.ts';
import type { TaskBehaviour } from '../model/task-behaviour.ts';

/** The player's controls from one tick on. They go by the names in `engine/input.ts`. */
export interface Controls {
  readonly held: readonly string[];
  /** Where the mouse is in the world. */
  readonly pointer?: Point;
}

/** Something that the user does to a run. */
export type Change =
  /** An undefined value deletes the key. */
  | { readonly kind: 'write'; readonly agent: number; readonly key: string; readonly value: Json | undefined }
  /** `stubs` are those of the behaviours that belong to the run, and not to its project. */
  | {
      readonly kind: 'behaviours';
      readonly behaviours: readonly TaskBehaviour[];
      readonly stubs?: readonly TaskBehaviour[];
    }
  /** Skips the work of the node that has just been entered, halting what runs below it, and gives this result. */
  | { readonly kind: 'force'; readonly status: Outcome }
  /** The agent's next random numbers, each from 0 up to 1. Those that the tick does not use are dropped. */
  | { readonly kind: 'chance'; readonly agent: number; readonly draws: readonly number[] }
  /** The agent sees it throughout the next tick that it begins. */
  | { readonly kind: 'event'; readonly agent: number; readonly event: string; readonly value?: Json }
  /** A change of controls must come before the tick's first event. */
  | { readonly kind: 'controls'; readonly controls: Controls };

export interface TimedChange {
  /** How many of its tick's events come before it. */
  readonly after: number;
  readonly change: Change;
}

/** Whether making the change adds an event to the run. */
export function isEvent({ kind }: Change): boolean {
  return kind === 'write' || kind === 'force';
}
