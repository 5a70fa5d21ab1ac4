import { create } from 'zustand';
import type { Breakpoint } from '../../debugger/breakpoints.ts';
import type { Id } from '../../model/project.ts';
import { useEditor } from '../state/editor.ts';

/** A breakpoint outlives its node, so that undoing a delete brings both back. */
export const useBreakpoints = create<{ breakpoints: readonly Breakpoint[] }>(() => ({ breakpoints: [] }));

useEditor.subscribe((state, before) => {
  if (state.opening !== before.opening) useBreakpoints.setState({ breakpoints: [] });
});

export function useHasBreakpoint(id: Id): boolean {
  return useBreakpoints(({ breakpoints }) => breakpoints.some(({ node }) => node === id));
}

/** Clears the nodes' breakpoints if all have one, and otherwise sets them. */
export function toggleBreakpoints(ids: readonly Id[]): void {
  useBreakpoints.setState(({ breakpoints }) => {
    const missing = ids.filter((id) => !breakpoints.some(({ node }) => node === id));
    if (missing.length > 0) return { breakpoints: [...breakpoints, ...missing.map((node) => ({ node }))] };
    return { breakpoints: breakpoints.filter(({ node }) => !ids.includes(node)) };
  });
}
