// Plays a run that was found again, to shorten it or to write it down.
import { referTo } from '../debugger/scenarios/references.ts';
import { StubScript } from '../debugger/scenarios/stub-script.ts';
import { DEFAULT_SEED } from '../engine/random.ts';
import type { Status } from '../engine/status.ts';
import { isSameData } from '../model/header.ts';
import { entryTree } from '../model/lookup.ts';
import type { Json, Project } from '../model/project.ts';
import { type Anchor, type Scenario, type ScenarioInput, withStubs } from '../model/scenario.ts';
import { runningAlone } from '../simulation/alone.ts';
import type { RunSetup } from '../simulation/run-setup.ts';
import type { CompiledTree } from './compiled-tree.ts';
import { EVENT_KINDS, EventCode, isEntry, nodeOfEvent } from './events.ts';
import { type Run, runAfter, stepsOf } from './question.ts';
import type { Ending, Runner } from './runner.ts';

export type Steps = readonly Pick<Run, 'tick' | 'answers'>[];

/** Runs the steps from the start, and yields after each tick, up to the last step's or the first that ends early. */
export function* play(runner: Runner, steps: Steps): Generator<{ run: Run; ending: Ending }> {
  runner.restore(runner.start);
  let run: Run | undefined;
  for (let tick = 1, next = 0; next < steps.length; tick++) {
    const ending = runner.step(steps[next]!.tick === tick ? steps[next++]!.answers : []);
    run = runAfter(run, tick, runner.interventions);
    yield { run, ending };
    if (ending !== 'done') return;
  }
}

export function setupOf({ project, dialect, outline }: CompiledTree): RunSetup {
  return {
    project,
    dialect,
    agents: [{ id: 'agent', name: 'agent', outline, offset: 0 }],
    size: outline.length,
  };
}

function anchorAfter({ events }: Runner, setup: RunSetup, place: number): Anchor {
  const node = nodeOfEvent(events[place]!);
  const isResult = (event: number): boolean =>
    nodeOfEvent(event) === node && !isEntry(event) && event % EVENT_KINDS !== EventCode.Halt;
  const nth = events.slice(0, place + 1).filter(isResult).length;
  return { on: 'result', ...referTo(setup, node), ...(nth > 1 && { nth }) };
}

/** The inputs, apart from stubs, that make the runner's latest tick happen. */
function inputsOf(runner: Runner, setup: RunSetup, tick: number): ScenarioInput[] {
  const { asked, writes, held } = runner;
  const drawn = asked.filter(({ question }) => question.kind === 'draw');
  const draws = drawn
    .slice(0, drawn.findLastIndex(({ value, usual }) => value !== usual) + 1)
    .map(({ value }) => value as number);
  const isPressed = runner.interventions.some(({ question }) => question.kind === 'control');
  return [
    ...(isPressed ? [{ tick, kind: 'controls', held: [...held] } as const] : []),
    ...(draws.length > 0 ? [{ tick, kind: 'chance', draws } as const] : []),
    ...asked.flatMap(({ question, value }): ScenarioInput[] =>
      question.kind === 'event' && value !== undefined
        ? [{ tick, kind: 'event', event: question.event, ...(value !== null && { value: value as Json }) }]
        : [],
    ),
    ...writes.map(({ key, value, after }): ScenarioInput => ({
      tick,
      kind: 'write',
      key,
      value: value as Json,
      ...(after >= 0 && { anchor: anchorAfter(runner, setup, after) }),
    })),
  ];
}

/** A scenario in which the project makes that run. It has no expectations yet. `shown` is a runner that the first one drives. */
export function scenarioOf(
  project: Project,
  runner: Runner,
  run: Run,
  name: string,
  shown = runner,
): Scenario {
  const { tree, dialect, guesses, declared } = shown.tree;
  const setup = setupOf(shown.tree);
  const script = new StubScript();
  // A tree that runs alone starts with its first character's values, and this run may be another's.
  const usual = new Map(runningAlone(project)(tree).blackboard.map(({ key, value }) => [key, value]));
  const inputs = [...new Set([...usual.keys(), ...declared.keys()])].flatMap((key): ScenarioInput[] => {
    const value = declared.get(key)?.value;
    return isSameData(value, usual.get(key)) ? [] : [{ tick: 1, kind: 'write', key, value: value ?? null }];
  });
  for (const played of play(runner, stepsOf(run))) {
    const { tick } = played.run;
    const calls = shown.asked.flatMap(({ question, value }) =>
      question.kind === 'result' ? [[question.task, value as Status] as const] : [],
    );
    inputs.push(...script.add(tick, calls), ...inputsOf(shown, setup, tick));
  }
  const isAlone = project.world || entryTree(project, dialect) !== tree;
  return {
    name,
    seed: DEFAULT_SEED,
    ...(isAlone && { tree: tree.name }),
    stubs: withStubs(guesses, script.stubs),
    inputs,
    expectations: [],
  };
}
