// Joins the runs that were found into a few scenarios.
import { observe } from '../debugger/scenarios/observe.ts';
import { Replay, type Work } from '../debugger/scenarios/replay.ts';
import { Status } from '../engine/status.ts';
import { LIMITS } from '../model/limits.ts';
import type { Id } from '../model/project.ts';
import type { Scenario } from '../model/scenario.ts';
import { isEntry, nodeOfEvent } from './events.ts';
import { cheapest } from './exhaust.ts';
import type { Exploration } from './exploration.ts';
import type { State } from './node-state.ts';
import { play, scenarioOf } from './playback.ts';
import { type Answer, type Run, runAfter, stepsOf } from './question.ts';
import type { Improvise, Runner } from './runner.ts';

/** A scenario in the making. */
interface Chain {
  readonly state: State;
  readonly run: Run | undefined;
}

/** How many of the latest chains a run is tried on, before it gets one of its own. */
const CHAINS_TRIED = 3;
/** How long a tree is given to end, so that the next run can start from its top. */
const ENDING_TICKS = 600;

const MENDING_MILLISECONDS = 5000;

/** Tells every task to give this result. */
function giving(status: Status): Improvise {
  return (question, _reader, usual) => (question.kind === 'result' ? status : usual);
}

/**
 * The chain, carried on by ticks with these answers until the node is entered. With `ending`, the tree is first
 * brought to its end. Undefined if that takes a fault, breaks a rule, or misses the node.
 */
function extended(
  runner: Runner,
  chain: Chain,
  ticks: readonly (readonly Answer[])[],
  target: number,
  ending?: Improvise,
): [Chain, Set<number>] | undefined {
  const entered = new Set<number>();
  let { run } = chain;
  const step = (answers: readonly Answer[], improvise?: Improvise): boolean => {
    const isClean = runner.step(answers, improvise) === 'done' && runner.broken.length === 0;
    run = runAfter(run, (run?.tick ?? 0) + 1, runner.interventions);
    for (const event of runner.events) if (isEntry(event)) entered.add(nodeOfEvent(event));
    return isClean && run.tick <= LIMITS.scenarioTicks;
  };
  runner.restore(chain.state);
  if (ending && !runner.isRootRunning) return undefined;
  for (let left = ENDING_TICKS; ending && runner.isRootRunning && !entered.has(target); left--)
    if (left === 0 || !step([], ending)) return undefined;
  for (const answers of ticks) if (!entered.has(target) && !step(answers)) return undefined;
  return entered.has(target) ? [{ state: runner.save(), run }, entered] : undefined;
}

/** Scenarios that pass, and together enter every node that was reached without a fault or a broken rule. */
export function* coveringScenarios({ project, dialect, explorers }: Exploration): Work<Scenario[]> {
  const covered = new Set<Id>();
  const scenarios: Scenario[] = [];
  for (const explorer of explorers) {
    const { tree } = explorer;
    const { runner, sightings } = explorer.search;
    const deadline = performance.now() + MENDING_MILLISECONDS;
    for (const instance of tree.outline) explorer.mend(instance, deadline);
    const chains: Chain[] = [];
    // A longer run enters more on its way.
    const wanted = tree.outline
      .filter(({ index }) => sightings[index]?.run.isFlawed === false)
      .toSorted(
        (first, second) =>
          cheapest(sightings[second.index]!.run, sightings[first.index]!.run) || second.index - first.index,
      );
    for (const { node, index } of wanted) {
      if (covered.has(node.id)) continue;
      const ticks = Array.from(play(runner, stepsOf(sightings[index]!.run)), () => runner.asked);
      const attempts = [...chains.keys()]
        .slice(-CHAINS_TRIED)
        .toReversed()
        .flatMap((at) =>
          [undefined, giving(Status.Succeeded), giving(Status.Failed)].map((ending) => ({ at, ending })),
        );
      for (const { at, ending } of [...attempts, { at: chains.length, ending: undefined }]) {
        const [chain, entered] =
          extended(runner, chains[at] ?? { state: runner.start, run: undefined }, ticks, index, ending) ?? [];
        if (!chain) continue;
        chains[at] = chain;
        for (const other of entered!) covered.add(tree.outline[other]!.node.id);
        break;
      }
      yield;
    }
    for (const { run } of chains) {
      const scenario = scenarioOf(project, runner, run!, `Cover ${scenarios.length + 1}`);
      const turningPoints = new Set(scenario.inputs.map(({ tick }) => tick));
      scenarios.push({
        ...scenario,
        expectations: yield* observe(new Replay(project, dialect, scenario), run!.tick, turningPoints),
      });
    }
  }
  return scenarios;
}
