import { type ReactElement, Suspense, lazy } from 'react';
import { loadedAutopilot } from '../../simulation/autopilot/load.ts';
import type { Assumption } from '../../simulation/autopilot/assumptions.ts';
import { usePilotedProject, useProject } from '../common/hooks.ts';

const Assumptions = lazy(() => import('./Assumptions.tsx'));

function useAssumptions(): readonly Assumption[] | undefined {
  const project = useProject();
  return usePilotedProject().autopilot && loadedAutopilot()!.assumptionsOf(project);
}

export function AssumptionCount(): ReactElement | null {
  const count = useAssumptions()?.length;
  return count ? <span className="count">{count}</span> : null;
}

export function AssumptionsTab(): ReactElement {
  const assumptions = useAssumptions();
  return <Suspense>{assumptions && <Assumptions assumptions={assumptions} />}</Suspense>;
}
