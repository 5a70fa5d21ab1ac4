import type { ReactElement } from 'react';
import type { Breakpoint } from '../../debugger/breakpoints.ts';
import { locate } from '../../model/lookup.ts';
import type { Project } from '../../model/project.ts';
import { useBreakpoints, useProject } from '../common/hooks.ts';

export function useListed(project: Project): Breakpoint[] {
  return useBreakpoints((state) => state.breakpoints).filter(({ node }) => !node || locate(project, node));
}

export function BreakpointCount(): ReactElement | null {
  const { length } = useListed(useProject());
  return length > 0 ? <span className="count">{length}</span> : null;
}
