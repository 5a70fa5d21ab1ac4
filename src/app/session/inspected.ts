import type { Thing } from '../../model/edits/world.ts';
import { setPreferences } from './preferences.ts';
import { projectStore } from './project-store.ts';

/** Shown in the inspector in place of the selection, until that next changes. */
export type Inspected =
  | { readonly kind: 'task' | 'key'; readonly name: string }
  | { readonly kind: 'world' }
  | ({ readonly kind: 'thing' } & Thing);

export const inspectedStore = projectStore<{ inspected: Inspected | undefined }>(() => ({
  inspected: undefined,
}));

export function inspect(inspected: Inspected | undefined): void {
  inspectedStore.setState({ inspected });
  if (inspected) setPreferences({ right: true });
}
