import { create } from 'zustand';
import { useEditor } from './editor.ts';
import { setPreferences } from './preferences.ts';

/** A task or a blackboard key, shown in the inspector in place of the selection until that next changes. */
export interface Inspected {
  readonly kind: 'task' | 'key';
  readonly name: string;
}

export const useInspected = create<{ inspected: Inspected | undefined }>(() => ({ inspected: undefined }));

export function inspect(inspected: Inspected | undefined): void {
  useInspected.setState({ inspected });
  if (inspected) setPreferences({ right: true });
}

useEditor.subscribe((state, before) => state.selection !== before.selection && inspect(undefined));
