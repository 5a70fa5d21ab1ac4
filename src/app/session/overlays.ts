// What floats over the page.
import { createStore } from 'zustand/vanilla';
import type { Problem } from '../../model/problem.ts';
import type { Id } from '../../model/project.ts';
import { projectStore } from './project-store.ts';

export type DialogName =
  'commands' | 'search' | 'shortcuts' | 'projects' | 'folder' | 'picture' | 'webPage' | 'examples' | 'manual';

export const dialogStore = createStore<{ dialog?: DialogName }>(() => ({}));

export function openDialog(dialog: DialogName): void {
  dialogStore.setState({ dialog });
}

export function closeDialog(): void {
  dialogStore.setState({ dialog: undefined });
}

/** The node, tree or note whose text is being edited in place. */
export const renamingStore = projectStore<{ renaming?: Id }>(() => ({}));

export function startRenaming(renaming: Id | undefined): void {
  renamingStore.setState({ renaming });
}

/** Set while the problems of an export or a save are on show. */
export const exportReportStore = projectStore<{ report?: { title: string; problems: readonly Problem[] } }>(
  () => ({}),
);
