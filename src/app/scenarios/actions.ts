import { captureScenario } from '../../debugger/scenarios/capture.ts';
import { type Verdict, runScenario } from '../../debugger/scenarios/judge.ts';
import { type Work, scenarioSandboxPending } from '../../debugger/scenarios/replay.ts';
import { dialectOf } from '../../dialects/loader.ts';
import { addScenario } from '../../model/edits/scenarios.ts';
import { plural } from '../../model/limits.ts';
import { Refusal } from '../../model/problem.ts';
import type { Scenario } from '../../model/scenario.ts';
import { nodeInSetup } from '../../simulation/run-setup.ts';
import { showBottomTab } from '../session/bottom-panel.ts';
import { currentProject, edit } from '../session/editor.ts';
import { notify, notifyError } from '../session/notices.ts';
import { openProject } from '../session/project-store.ts';
import { pause } from '../session/run/controls.ts';
import { selectInstance } from '../session/run/reveal.ts';
import { publishRun, runStore, simulationOf } from '../session/run/run-store.ts';
import { resetRun } from '../session/run/stubs.ts';
import { keepResult, resultsStore, stopJob } from './results.ts';

const SLICE_MS = 12;

/** Does the work a slice at a time, so that the page stays alive. It takes the place of any other. */
async function perform(title: string, work: Work<void>): Promise<void> {
  stopJob();
  const [open, stopper] = [openProject(), new AbortController()];
  resultsStore.setState({ job: { title, stopper } });
  showBottomTab('scenarios');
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

export function runScenarios(scenarios: readonly Scenario[]): void {
  const project = currentProject();
  function* work(): Work<void> {
    for (const scenario of scenarios) yield* judged(scenario, project);
  }
  void perform('Running…', work());
}

/** Makes the scenario's run the debugger's, at its first difference or else at its end. */
export function openInDebugger(scenario: Scenario): void {
  function* work(): Work<void> {
    const { failure, replay } = yield* judged(scenario);
    if (!replay || (failure && failure.tick === undefined)) throw new Refusal(failure!.message);
    const { run, playhead, setup } = replay;
    const found = nodeInSetup(setup, failure?.node ?? -1);
    resetRun();
    publishRun({
      source: { kind: 'simulation', run, playhead },
      agent: setup.agents[found?.agent ?? failure?.agent ?? 0]!.id,
    });
    if (found) selectInstance(found.instance);
  }
  void perform('Opening…', work());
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
  pause();
  void perform('Saving…', work());
}
