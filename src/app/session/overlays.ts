import { create } from 'zustand';
import type { Id } from '../../model/project.ts';

export type DialogName = 'commands' | 'search' | 'shortcuts' | 'projects' | 'picture' | 'examples';

/** What floats over the page. */
interface Overlays {
  /** The node, tree or note whose text is being edited in place. */
  readonly renaming: Id | undefined;
  readonly dialog: DialogName | undefined;
}

export const useOverlays = create<Overlays>(() => ({ renaming: undefined, dialog: undefined }));

export function startRenaming(renaming: Id | undefined): void {
  useOverlays.setState({ renaming });
}

export function openDialog(dialog: DialogName): void {
  useOverlays.setState({ dialog });
}

export function closeDialog(): void {
  useOverlays.setState({ dialog: undefined });
}
