import type { Tree } from '../project.ts';

/** The loose branches of the tree with this name. */
export type Parked = Pick<Tree, 'name' | 'loose'>;

/** What a JSON file says of scripts, beside the sections of a project. */
export interface ScriptExtras {
  /** Their names, without folders. */
  readonly scripts: readonly string[];
  readonly parked: readonly Parked[];
  /** The scripts' trees as they stood when the file was written. */
  readonly remembered: readonly Tree[];
}
