// Turns a run into a scenario.
import type { RunnableDialect } from '../../dialects/loader.ts';
import { isMouseControl } from '../../engine/input.ts';
import { LIMITS, formatCount } from '../../model/limits.ts';
import { treeById } from '../../model/lookup.ts';
import { Refusal } from '../../model/problem.ts';
import type { Project } from '../../model/project.ts';
import type { Scenario, ScenarioInput } from '../../model/scenario.ts';
import { loadedAutopilot } from '../../simulation/autopilot/load.ts';
import type { RunSetup } from '../../simulation/run-setup.ts';
import type { Frame } from '../frame.ts';
import { sameLogic } from '../same-logic.ts';
import { eventsOfTick } from '../scan.ts';
import type { SimulatedRun } from '../simulated-run.ts';
import { anchorOf, inputsOf, stubsOf } from './inputs.ts';
import { blockerOf } from './judge.ts';
import { observe } from './observe.ts';
import { resolve, resolveAgent } from './references.ts';
import { Replay, type Work } from './replay.ts';
import { withoutAutopilot } from './without-autopilot.ts';

export interface Capture {
  readonly scenario: Scenario;
  /** False if the same inputs may no longer give the run that the user saw, as after an edit. */
  readonly isFaithful: boolean;
}

/** Keeps the pointer only while a mouse button is held, and drops the controls that then say nothing new. */
function withoutHovering(inputs: readonly ScenarioInput[]): ScenarioInput[] {
  let previous = JSON.stringify({ held: [] });
  return inputs.flatMap((input): ScenarioInput[] => {
    if (input.kind !== 'controls') return [input];
    const { tick, kind, held, pointer } = input;
    const controls = { held, ...(pointer && held.some(isMouseControl) && { pointer }) };
    const isNew = JSON.stringify(controls) !== previous;
    previous = JSON.stringify(controls);
    return isNew ? [{ tick, kind, ...controls }] : [];
  });
}

/** Inputs for agents and nodes that have been removed go, and those only anchored to them lose the anchor. */
function fitted(inputs: readonly ScenarioInput[], setup: RunSetup): ScenarioInput[] {
  return inputs.flatMap((input): ScenarioInput[] => {
    if (
      (input.kind === 'write' || input.kind === 'chance' || input.kind === 'event') &&
      resolveAgent(setup, input.agent) < 0
    )
      return [];
    const anchor = anchorOf(input);
    if (!anchor || resolve(setup, anchor).length > 0) return [input];
    if (input.kind !== 'write' && input.kind !== 'stub') return [];
    const { anchor: _anchor, ...unanchored } = input;
    return [unanchored];
  });
}

function outcomeOf({ statuses, touchedAt, boards, world }: Frame): string {
  const values = boards.map((board) => [...board].map(([key, { value }]) => [key, value]));
  return JSON.stringify([[...statuses], [...touchedAt], values, world?.bodies]);
}

/**
 * A scenario of the run up to the end of a tick. Its expectations come from playing its inputs on the project as
 * that is now, so it passes. Throws a `Refusal` if none could. The run may change once the work has paused.
 */
export function* captureScenario(
  run: SimulatedRun,
  lastTick: number,
  project: Project,
  dialect: RunnableDialect,
  name: string,
): Work<Capture> {
  if (lastTick > LIMITS.scenarioTicks)
    throw new Refusal(
      `A test lasts at most ${formatCount(LIMITS.scenarioTicks)} ticks. Go back to an earlier tick.`,
    );
  const { recording } = run;
  // What was changed after the last result is for a tick that the scenario does not have.
  const events = eventsOfTick(recording, recording.endOf(lastTick));
  const count = events.findLastIndex(({ kind }) => kind === 'result') + 1 || events.length;
  const seen = outcomeOf(recording.frameAt({ tick: lastTick, count }));
  const ran = recording.chunks.flatMap(({ firstTick, opening }) =>
    firstTick > lastTick ? [] : { firstTick, used: opening.setup.project },
  );
  const wasPiloted = !!run.firstProject.autopilot || ran.some(({ used }) => used.autopilot);
  const isPiloted = (tick: number): boolean =>
    !!(ran.findLast(({ firstTick }) => firstTick <= tick)?.used ?? run.firstProject).autopilot;
  const played = wasPiloted ? loadedAutopilot()!.withAutopilot(project) : project;
  const stubs = stubsOf(run, lastTick, played);
  const isUnedited = ran.every(({ used }) =>
    sameLogic(used, run.projectOf({ ...played, autopilot: used.autopilot && played.autopilot }), dialect),
  );
  const tree = treeById(project, run.settings.tree);
  const start: Scenario = {
    name,
    seed: run.settings.seed,
    ...(tree && { tree: tree.name }),
    stubs: stubs.first,
    inputs: [],
    expectations: [],
  };
  const blocker = blockerOf(played, dialect, start);
  if (blocker) throw new Refusal(blocker);
  const own = fitted(inputsOf(run, lastTick, stubs.later), new Replay(played, dialect, start).setup);
  const plain = wasPiloted
    ? yield* withoutAutopilot(project, dialect, { ...start, inputs: own }, lastTick, isPiloted)
    : { ...start, inputs: own };
  const [blank, all] = [{ ...plain, inputs: [] }, plain.inputs];
  const turningPoints = new Set(own.flatMap(({ kind, tick }) => (kind === 'controls' ? [] : [tick])));

  function* attempt(inputs: readonly ScenarioInput[]): Work<{ scenario: Scenario; outcome: string }> {
    const replay = new Replay(project, dialect, { ...blank, inputs });
    const expectations = yield* observe(replay, lastTick, turningPoints);
    const made = inputs.filter((input) => input.kind !== 'force' || !replay.missed.includes(input));
    return { scenario: { ...blank, inputs: made, expectations }, outcome: outcomeOf(replay.playhead.frame) };
  }

  const full = yield* attempt(all);
  const isFaithful = isUnedited && full.outcome === seen;
  if (!all.some(({ kind }) => kind === 'controls')) return { scenario: full.scenario, isFaithful };
  // A task can follow the pointer, so only a second run tells whether hovering mattered.
  const gist = ({ scenario, outcome }: typeof full): string =>
    JSON.stringify([scenario.expectations, outcome]);
  try {
    const short = yield* attempt(withoutHovering(all));
    if (gist(short) === gist(full)) return { scenario: short.scenario, isFaithful };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  return { scenario: full.scenario, isFaithful };
}
