// What the explorer has found in the open project, and what it is doing.
import { sameLogic } from '../../debugger/same-logic.ts';
import { dialectOf } from '../../dialects/loader.ts';
import type { Report } from '../../explorer/exploration.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { Id, Project } from '../../model/project.ts';
import { hookOf, useEditor } from '../common/hooks.ts';
import { projectStore } from '../session/project-store.ts';
import type { Explored, RuleResult } from './worker.ts';

export interface Findings extends Explored {
  readonly project: Project;
  /** How long the search was given, if that was longer than usual. */
  readonly seconds: number | undefined;
}

export interface CheckedRule extends RuleResult {
  readonly project: Project;
  /** Why it could not be checked. */
  readonly failure?: string;
}

interface ExplorerState {
  readonly findings?: Findings;
  /** By the rule's expression. */
  readonly rules: ReadonlyMap<string, CheckedRule>;
  /** The search that the user is waiting for. It ends when it is no longer here. */
  readonly search?: { readonly title: string };
  readonly progress?: Report;
}

export const explorerStore = projectStore<ExplorerState>(() => ({ rules: new Map() }));
export const useExplorer = hookOf(explorerStore);

export function cancelSearch(): void {
  explorerStore.setState({ search: undefined, progress: undefined });
}

/** Whether a game can cause the same runs in both. Stubs do not matter, since any task may give any result. */
export const hasSameRuns = memoByIdentity((then: Project) =>
  memoByIdentity(
    (now: Project): boolean => then.blackboard === now.blackboard && sameLogic(then, now, dialectOf(now)),
  ),
);

const reasonsOf = memoByIdentity(
  ({ never }: Report) => new Map(never.map(({ node, reason }) => [node, reason])),
);

/** Why the node never runs, if that is proved and no edit since could have changed it. */
export function useDeadReason(id: Id | undefined): string | undefined {
  const findings = useExplorer((state) => state.findings);
  return useEditor(({ document }) =>
    id && findings && hasSameRuns(findings.project)(document.project)
      ? reasonsOf(findings.report).get(id)
      : undefined,
  );
}
