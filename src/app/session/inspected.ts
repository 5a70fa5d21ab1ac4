import { create } from 'zustand';
import type { Thing } from '../../model/edits/world.ts';
import { useEditor } from './editor.ts';
import { setPreferences } from './preferences.ts';

/** Shown in the inspector in place of the selection, until that next changes. */
export type Inspected =
  | { readonly kind: 'task' | 'key'; readonly name: string }
  | { readonly kind: 'world' }
  | ({ readonly kind: 'thing' } & Thing);

export const useInspected = create<{ inspected: Inspected | undefined }>(() => ({ inspected: undefined }));

export function inspect(inspected: Inspected | undefined): void {
  useInspected.setState({ inspected });
  if (inspected) setPreferences({ right: true });
}

useEditor.subscribe((state, before) => state.selection !== before.selection && inspect(undefined));
