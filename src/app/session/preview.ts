// Showing other trees in front of the user's project, which waits untouched behind them.
import { createStore } from 'zustand/vanilla';
import type { Id } from '../../model/project.ts';
import type { TextFile } from '../../model/text-file.ts';
import type { OpenProject } from './open-project.ts';

export type ChangeKind = 'added' | 'removed' | 'moved' | 'changed';

/** What the canvas needs to draw two versions as one tree. */
export interface ChangeMarks {
  /** By node or tree. Never empty. */
  readonly kinds: ReadonlyMap<Id, readonly ChangeKind[]>;
  /** The nodes and trees with a change below them, or in a tree that they run. */
  readonly holders: ReadonlySet<Id>;
  /** The removed nodes that take no place in their parent's order of execution. */
  readonly unnumbered: ReadonlySet<Id>;
}

/** Makes an `OpenProject` one to look at only: it refuses edits, and is neither stored nor saved. */
export interface Preview {
  readonly behind: OpenProject;
  /** Whether the command of that title may be used. */
  readonly allows: (title: string) => boolean;
  /** Set if its trees combine two versions, and so are nothing to run or to check. */
  readonly marks?: ChangeMarks;
}

/** Files to compare the open project with. */
export interface CompareRequest {
  /** It follows "Compared with", as "the last commit" does. */
  readonly title: string;
  readonly files: readonly TextFile[];
  /** The version whose run to open, once one that differs is found. */
  readonly run?: 'before' | 'after';
}

/** The latest request from a layer that cannot import Compare. */
export const compareRequestStore = createStore<{ request?: CompareRequest }>(() => ({}));

export function requestComparison(request: CompareRequest): void {
  compareRequestStore.setState({ request });
}
