import { sameLogic } from '../../debugger/same-logic.ts';
import type { Failure } from '../../debugger/scenarios/judge.ts';
import { dialectOf } from '../../dialects/loader.ts';
import type { Id, Project } from '../../model/project.ts';
import type { Scenario } from '../../model/scenario.ts';
import { hookOf } from '../common/hooks.ts';
import { projectStore } from '../session/project-store.ts';

export interface Result {
  /** What was run. */
  readonly project: Project;
  readonly scenario: Scenario;
  readonly failure: Failure | undefined;
  readonly ran: ReadonlySet<Id>;
}

interface Results {
  /** By the scenario's name. */
  readonly results: ReadonlyMap<string, Result>;
  /** The job that is running: what it is doing, and how to stop it. */
  readonly job: { readonly title: string; readonly stopper: AbortController } | undefined;
}

export const resultsStore = projectStore<Results>(() => ({ results: new Map(), job: undefined }));
export const useResults = hookOf(resultsStore);

export function keepResult(result: Result): void {
  resultsStore.setState(({ results }) => ({ results: new Map(results).set(result.scenario.name, result) }));
}

export function stopJob(): void {
  resultsStore.getState().job?.stopper.abort();
  resultsStore.setState({ job: undefined });
}

/** Whether an edit since the result may have changed it. */
export function isStale(
  { project: then, scenario: ran }: Result,
  project: Project,
  scenario: Scenario,
): boolean {
  return (
    ran.seed !== scenario.seed ||
    ran.tree !== scenario.tree ||
    ran.stubs !== scenario.stubs ||
    then.rules !== project.rules ||
    ran.inputs !== scenario.inputs ||
    ran.expectations !== scenario.expectations ||
    then.behaviours !== project.behaviours ||
    then.blackboard !== project.blackboard ||
    !sameLogic(then, project, dialectOf(project))
  );
}

/** The results that no later edit could have changed. */
export function useFreshResults(project: Project): Result[] {
  const results = useResults((state) => state.results);
  return project.scenarios.flatMap((scenario) => {
    const result = results.get(scenario.name);
    return result && !isStale(result, project, scenario) ? [result] : [];
  });
}
