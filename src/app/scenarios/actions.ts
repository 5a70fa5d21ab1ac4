import { captureScenario } from '../../debugger/scenarios/capture.ts';
import { type Verdict, runScenario } from '../../debugger/scenarios/judge.ts';
import { type Replay, type Work, scenarioSandboxPending } from '../../debugger/scenarios/replay.ts';
import { dialectOf } from '../../dialects/loader.ts';
import { addScenario } from '../../model/edits/scenarios.ts';
import { plural } from '../../model/limits.ts';
import { Refusal } from '../../model/problem.ts';
import type { Project } from '../../model/project.ts';
import type { Scenario } from '../../model/scenario.ts';
import { nodeInSetup } from '../../simulation/run-setup.ts';
import { showBottomTab } from '../session/bottom-panel.ts';
import { currentProject, edit } from '../session/editor.ts';
import { notify, notifyError } from '../session/notices.ts';
import { openProject } from '../session/project-store.ts';
import { selectInstance } from '../session/run/reveal.ts';
import { type OpenRoute, publishRun, runStore, simulationOf } from '../session/run/run-store.ts';
import { resetRun } from '../session/run/stubs.ts';
import { keepResult, resultsStore, stopJob } from './results.ts';

const SLICE_MS = 12;

/** Does the work a slice at a time, so that the page stays alive. It takes the place of any other. */
export async function perform(title: string, work: Work<void>): Promise<void> {
  stopJob();
  const [open, stopper] = [openProject(), new AbortController()];
  resultsStore.setState({ job: { title, stopper } });
  try {
    await scenarioSandboxPending(currentProject());
    while (!stopper.signal.aborted && open === openProject()) {
      const deadline = performance.now() + SLICE_MS;
      while (performance.now() < deadline) if (work.next().done) return;
      await new Promise((resume) => setTimeout(resume));
    }
  } catch (error) {
    if (error instanceof Refusal) notify('refusal', error.message);
    else notifyError(error);
  } finally {
    if (!stopper.signal.aborted) resultsStore.of(open).setState({ job: undefined });
  }
}

function* judged(scenario: Scenario, project = currentProject()): Work<Verdict> {
  const verdict = yield* runScenario(project, dialectOf(project), scenario);
  keepResult({ project, scenario, failure: verdict.failure, ran: verdict.ran });
  return verdict;
}

/** Like `perform`, with the Scenarios tab showing how it goes. */
function performInTab(title: string, work: Work<void>): void {
  showBottomTab('scenarios');
  void perform(title, work);
}

export function runScenarios(scenarios: readonly Scenario[]): void {
  const project = currentProject();
  function* work(): Work<void> {
    for (const scenario of scenarios) yield* judged(scenario, project);
  }
  performInTab('Running…', work());
}

/**
 * Makes a replay of the project the debugger's run and selects its node, unless the project has been edited since.
 * A game's run or a recording cannot be had again, so the user is asked first.
 */
export function debugReplay(
  project: Project,
  { run, playhead, setup }: Replay,
  { node = -1, agent = 0 }: { node?: number; agent?: number },
  route?: OpenRoute,
): void {
  function open(): void {
    if (project !== currentProject())
      return notify('info', 'The run was not opened, because the project changed.');
    const found = nodeInSetup(setup, node);
    resetRun();
    publishRun({
      source: { kind: 'simulation', run, playhead, route },
      agent: setup.agents[found?.agent ?? agent]!.id,
      stride: playhead.isBetweenTicks ? 'tick' : 'node',
    });
    if (found) selectInstance(found.instance);
  }
  const kind = runStore.getState().source?.kind ?? 'simulation';
  if (kind === 'simulation') return open();
  const loss =
    kind === 'live' ? 'detaches from the game, and drops what was recorded' : 'closes the recording';
  notify('refusal', `Opening this run ${loss}.`, { label: 'Open it', run: open, waits: true });
}

/** Makes the scenario's run the debugger's, at its first difference or else at its end. */
export function openInDebugger(scenario: Scenario): void {
  const project = currentProject();
  function* work(): Work<void> {
    const { failure, replay } = yield* judged(scenario, project);
    if (!replay || (failure && failure.tick === undefined)) throw new Refusal(failure!.message);
    debugReplay(project, replay, failure ?? {});
  }
  performInTab('Opening…', work());
}

export function saveAsTest(): void {
  function* work(): Work<void> {
    const { run, playhead } = simulationOf(runStore.getState()) ?? {};
    if (!run || !playhead) return;
    const project = currentProject();
    const { scenario, isFaithful } = yield* captureScenario(
      run,
      playhead.cursor.tick,
      project,
      dialectOf(project),
      'Test',
    );
    edit((latest) => addScenario(latest, scenario));
    const saved = currentProject().scenarios.at(-1)!;
    const caveat = isFaithful
      ? ''
      : ' They describe the project as it is now, from the start with the same inputs, which may differ from what you watched.';
    notify(
      'info',
      `Saved "${saved.name}" with ${plural(saved.expectations.length, 'expectation')}.${caveat}`,
      {
        label: 'Debug',
        run: () => openInDebugger(saved),
      },
    );
    yield* judged(saved);
  }
  performInTab('Saving…', work());
}
