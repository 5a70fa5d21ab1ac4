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
  | { readonly kind: 'behaviours'; readonly behaviours: readonly TaskBehaviour[] }
  /** It must come before the tick's first event. */
  | { readonly kind: 'controls'; readonly controls: Controls };

export interface TimedChange {
  /** How many of its tick's events come before it. */
  readonly after: number;
  readonly change: Change;
}
