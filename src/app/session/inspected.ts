import type { Thing } from '../../model/edits/world.ts';
import { setPreferences } from './preferences.ts';
import { projectStore } from './project-store.ts';

/** Shown in the inspector in place of the selection, until that next changes. */
export type Inspected =
  | { readonly kind: 'task' | 'key'; readonly name: string }
  | { readonly kind: 'world' }
  | ({ readonly kind: 'thing' } & Thing);

/** `visit` counts the things that were shown. A new name is no new visit, so the inspector keeps its fields and their focus. */
export const inspectedStore = projectStore<{ inspected?: Inspected; visit: number }>(() => ({ visit: 0 }));

export function inspect(inspected: Inspected | undefined): void {
  inspectedStore.setState(({ visit }) => ({ inspected, visit: visit + 1 }));
  if (inspected) setPreferences({ right: true });
}

export function followRename(inspected: Inspected): void {
  inspectedStore.setState({ inspected });
}
