import type { Id } from '../../model/project.ts';

export interface Change {
  readonly kind: 'added' | 'removed' | 'moved' | 'changed';
  /** Its name in the new version if it is there, or '' for a change to the whole project. */
  readonly tree: string;
  readonly message: string;
  /** The node or tree in each version. */
  readonly before?: Id;
  readonly after?: Id;
}
