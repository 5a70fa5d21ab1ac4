import { create } from 'zustand';
import type { Breakpoint } from '../../../debugger/breakpoints.ts';
import { patched } from '../../../model/edits/update.ts';
import type { Id } from '../../../model/project.ts';
import { useEditor } from '../editor.ts';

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
    return { breakpoints: breakpoints.filter(({ node }) => !node || !ids.includes(node)) };
  });
}

export function toggleKeyBreakpoint(key: string): void {
  useBreakpoints.setState(({ breakpoints }) => {
    const others = breakpoints.filter((breakpoint) => breakpoint.key !== key);
    return { breakpoints: others.length < breakpoints.length ? others : [...others, { key }] };
  });
}

export function updateBreakpoint(breakpoint: Breakpoint, fields: Partial<Breakpoint>): void {
  useBreakpoints.setState(({ breakpoints }) => ({
    breakpoints: breakpoints.map((other) => (other === breakpoint ? patched(breakpoint, fields) : other)),
  }));
}

export function removeBreakpoint(breakpoint: Breakpoint): void {
  useBreakpoints.setState(({ breakpoints }) => ({
    breakpoints: breakpoints.filter((other) => other !== breakpoint),
  }));
}
