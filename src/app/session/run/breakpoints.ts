import type { Breakpoint } from '../../../debugger/breakpoints.ts';
import { patched } from '../../../model/edits/update.ts';
import type { Id } from '../../../model/project.ts';
import { projectStore } from '../project-store.ts';

/** A breakpoint outlives its node, so that undoing a delete brings both back. */
export const breakpointsStore = projectStore<{ breakpoints: readonly Breakpoint[] }>(() => ({
  breakpoints: [],
}));

/** Clears the nodes' breakpoints if all have one, and otherwise sets them. */
export function toggleBreakpoints(ids: readonly Id[]): void {
  breakpointsStore.setState(({ breakpoints }) => {
    const missing = ids.filter((id) => !breakpoints.some(({ node }) => node === id));
    if (missing.length > 0) return { breakpoints: [...breakpoints, ...missing.map((node) => ({ node }))] };
    return { breakpoints: breakpoints.filter(({ node }) => !node || !ids.includes(node)) };
  });
}

export function toggleKeyBreakpoint(key: string): void {
  breakpointsStore.setState(({ breakpoints }) => {
    const others = breakpoints.filter((breakpoint) => breakpoint.key !== key);
    return { breakpoints: others.length < breakpoints.length ? others : [...others, { key }] };
  });
}

export function updateBreakpoint(breakpoint: Breakpoint, fields: Partial<Breakpoint>): void {
  breakpointsStore.setState(({ breakpoints }) => ({
    breakpoints: breakpoints.map((other) => (other === breakpoint ? patched(breakpoint, fields) : other)),
  }));
}

export function removeBreakpoint(breakpoint: Breakpoint): void {
  breakpointsStore.setState(({ breakpoints }) => ({
    breakpoints: breakpoints.filter((other) => other !== breakpoint),
  }));
}
