import type { Breakpoint } from '../../../debugger/breakpoints.ts';
import { patched } from '../../../model/edits/update.ts';
import type { Id } from '../../../model/project.ts';
import { projectStore } from '../project-store.ts';

interface BreakpointsState {
  /** One outlives its node, so that undoing a delete brings both back. */
  readonly breakpoints: readonly Breakpoint[];
  /** The names of the rules that a live game judges for all of its agents. They too outlive their rules. */
  readonly rulesForAny: readonly string[];
}

export const breakpointsStore = projectStore<BreakpointsState>(() => ({ breakpoints: [], rulesForAny: [] }));

export function setRuleForAny(name: string, isForAny: boolean): void {
  breakpointsStore.setState(({ rulesForAny }) => ({
    rulesForAny: [...rulesForAny.filter((other) => other !== name), ...(isForAny ? [name] : [])],
  }));
}

/** Clears the nodes' breakpoints if all are for any agent, and otherwise makes them so. */
export function toggleBreakpointsForAny(ids: readonly Id[]): void {
  const on = (id: Id): Breakpoint | undefined =>
    breakpointsStore.getState().breakpoints.find(({ node }) => node === id);
  if (ids.every((id) => on(id)?.anyAgent) || !ids.every(on)) toggleBreakpoints(ids);
  for (const one of ids.map(on))
    if (one && !one.anyAgent) updateBreakpoint(one, { anyAgent: true, agent: undefined });
}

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
