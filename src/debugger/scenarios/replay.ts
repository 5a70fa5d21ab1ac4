import type { RunnableNodeSet } from '../../engine/node-logic.ts';
import { SKIPPED, STATUS_WORDS } from '../../engine/status.ts';
import { groupBy } from '../../model/lists.ts';
import { treeNamed } from '../../model/lookup.ts';
import type { Project } from '../../model/project.ts';
import { type ExpectedStatus, type Scenario, type ScenarioInput, stubsIn } from '../../model/scenario.ts';
import type { RunSetup } from '../../simulation/run-setup.ts';
import { sandboxPending } from '../../simulation/sandbox/sandbox.ts';
import { DEFAULT_SETTINGS } from '../../simulation/simulation.ts';
import type { RunEvent } from '../chunk.ts';
import { Playhead } from '../playhead.ts';
import { eventsOfTick } from '../scan.ts';
import { SimulatedRun } from '../simulated-run.ts';
import { type ForceInput, playTick } from './inputs.ts';

/** Long work that pauses after each tick, so that a page can draw in between. */
export type Work<Result> = Generator<undefined, Result>;

export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Like `sandboxPending`, counting the code that the project's scenarios bring. */
export function scenarioSandboxPending(project: Project): Promise<void> | undefined {
  const stubs = project.scenarios.flatMap(stubsIn);
  return sandboxPending({ ...project, behaviours: [...project.behaviours, ...stubs] });
}

export function statusOfEvent(event: RunEvent): ExpectedStatus | undefined {
  if (event.kind === 'result') return event.status === SKIPPED ? undefined : STATUS_WORDS[event.status];
  return event.kind === 'halt' ? 'halted' : undefined;
}

export const isFault = (event: RunEvent): event is Extract<RunEvent, { kind: 'log' }> =>
  event.kind === 'log' && event.level === 'fault';

/** A recorded run of a scenario's seed, stubs and inputs. There must be no `blockerOf` it. */
export class Replay {
  readonly run: SimulatedRun;
  /** At the end of the latest tick. */
  readonly playhead: Playhead;
  readonly setup: RunSetup;
  /** The forced results whose nodes were not reached. */
  readonly missed: ForceInput[] = [];
  readonly #inputs: ReadonlyMap<number, ScenarioInput[]>;
  readonly #project: Project;

  constructor(
    project: Project,
    dialect: RunnableNodeSet,
    { seed, tree, stubs, inputs }: Scenario,
    notesCalls = false,
  ) {
    this.#project = project;
    this.run = new SimulatedRun(
      project,
      dialect,
      { ...DEFAULT_SETTINGS, seed, notesCalls, tree: treeNamed(project, tree)?.id },
      undefined,
      stubs,
    );
    this.playhead = new Playhead(this.run.recording);
    this.setup = this.playhead.frame.setup;
    this.#inputs = groupBy(inputs, ({ tick }) => tick);
  }

  /** Runs the next tick, and gives its events. */
  tick(project = this.#project): RunEvent[] {
    const { recording } = this.run;
    const tick = recording.lastTick + 1;
    this.missed.push(...playTick(this.run, project, this.#inputs.get(tick) ?? []));
    this.playhead.seek(recording.endOf(tick));
    return eventsOfTick(recording, this.playhead.cursor);
  }
}
