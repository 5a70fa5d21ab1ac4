import type { Json, TaskBehaviour } from '../model/project.ts';

/** Something that the user does to a run. */
export type Change =
  /** An undefined value deletes the key. */
  | { readonly kind: 'write'; readonly agent: number; readonly key: string; readonly value: Json | undefined }
  | { readonly kind: 'behaviours'; readonly behaviours: readonly TaskBehaviour[] };

export interface TimedChange {
  /** How many of its tick's events come before it. */
  readonly after: number;
  readonly change: Change;
}
