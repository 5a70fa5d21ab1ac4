import { create } from 'zustand';
import type { Id } from '../../model/project.ts';

/** What floats over the page. */
interface Overlays {
  /** The node, tree or note whose text is being edited in place. */
  readonly renaming: Id | undefined;
}

export const useOverlays = create<Overlays>(() => ({ renaming: undefined }));

export function startRenaming(renaming: Id | undefined): void {
  useOverlays.setState({ renaming });
}
