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

/** The findings, unless an edit since could have changed them. */
export function ifFresh(findings: Findings | undefined, project: Project): Findings | undefined {
  return findings && hasSameRuns(findings.project)(project) ? findings : undefined;
}

/** By node, why it is proved never to run. */
export function useDeadReasons(): ReadonlyMap<Id, string> | undefined {
  const findings = useExplorer((state) => state.findings);
  const fresh = useEditor(({ document }) => ifFresh(findings, document.project));
  return fresh && reasonsOf(fresh.report);
}
