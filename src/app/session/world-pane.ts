import { create } from 'zustand';
import { useEditor } from './editor.ts';

/** The pane opens with any project that has a world. */
export const useWorldPane = create<{ open: boolean }>(() => ({ open: false }));

export function showWorld(open: boolean): void {
  useWorldPane.setState({ open });
}

useEditor.subscribe(
  ({ opening, document }, before) => opening !== before.opening && showWorld(!!document.project.world),
);
