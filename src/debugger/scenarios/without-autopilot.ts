import type { RunnableNodeSet } from '../../engine/node-logic.ts';
import { Refusal } from '../../model/problem.ts';
import type { Project } from '../../model/project.ts';
import { type Scenario, type ScenarioInput, withStubs } from '../../model/scenario.ts';
import { type Subject, type TaskBehaviour, ownStubsOf } from '../../model/task-behaviour.ts';
import { loadedAutopilot } from '../../simulation/autopilot/load.ts';
import { referTo, referToAgent } from './references.ts';
import { Replay, type Work } from './replay.ts';
import { StubScript } from './stub-script.ts';

/** Plays a scenario, on autopilot in the ticks that `isPiloted` names, and gives one in which plain stubs, writes and events do what the autopilot did. */
export function* withoutAutopilot(
  project: Project,
  dialect: RunnableNodeSet,
  scenario: Scenario,
  lastTick: number,
  isPiloted: (tick: number) => boolean,
): Work<Scenario> {
  const piloted = loadedAutopilot()!.withAutopilot(project);
  const supplied = piloted.behaviours.filter((one) => !project.behaviours.includes(one));
  const tasks = new Set(supplied.flatMap(({ task, kind }) => (kind === 'autopilot' ? task : [])));
  const isScripted = ({ task, node }: Subject): boolean => !node && tasks.has(task);
  const unpiloted = { ...piloted, autopilot: undefined };
  const projectAt = (tick: number): Project => (isPiloted(tick) ? piloted : unpiloted);
  const replay = new Replay(projectAt(1), dialect, scenario, true);
  const { run, setup } = replay;
  const scripts = setup.agents.map(() => new StubScript());
  const inputs = scenario.inputs.filter((input) => input.kind !== 'stub' || !isScripted(input.stub));
  /** A stub for a whole task replaces those of its single uses, so they follow it again. */
  const withUses = (stub: TaskBehaviour, tick: number): TaskBehaviour[] => [
    stub,
    ...ownStubsOf(run.behavioursAt(tick > 0 ? run.recording.endOf(tick) : { tick, count: 0 }), stub.task),
  ];

  for (let tick = 1; tick <= lastTick; tick++) {
    replay.tick(projectAt(tick));
    for (const [agent, { calls = [], pilot }] of run.agents.entries()) {
      const switches = scripts[agent]!.add(
        tick,
        calls.filter(([task]) => tasks.has(task)),
      );
      for (const input of switches)
        if (input.kind === 'stub')
          inputs.push(...withUses(input.stub, tick).map((stub) => ({ ...input, stub })));
      for (const { event, value } of pilot?.events ?? [])
        inputs.push({
          tick,
          kind: 'event',
          ...referToAgent(setup, agent),
          event,
          ...(value !== null && { value }),
        });
      for (const { key, value, at } of pilot?.writes ?? []) {
        const write: ScenarioInput = { tick, kind: 'write', ...referToAgent(setup, agent), key, value };
        const node = at && referTo(setup, at.node + setup.agents[agent]!.offset);
        inputs.push(
          node ? { ...write, anchor: { on: 'enter', ...node, ...(at.nth > 1 && { nth: at.nth }) } } : write,
        );
      }
    }
    yield;
  }

  const scripted = scripts.flatMap(({ stubs }) => stubs);
  const shared = scripted.find(({ task }, at) => scripted.findIndex((other) => other.task === task) < at);
  if (shared)
    throw new Refusal(
      `Several characters call ${shared.task}, and one stub cannot repeat what the autopilot did for each. Give it a stub first.`,
    );
  // A missing tree needs a stub even if the run never called it.
  const plain = supplied.map((one): TaskBehaviour =>
    one.kind === 'autopilot' ? { task: one.task, kind: 'pattern', results: 'S' } : one,
  );
  const first = withStubs(plain, scripted).flatMap((stub) => withUses(stub, 0));
  const tree = scenario.tree ?? (piloted.entry === project.entry ? undefined : piloted.entry);
  return {
    ...scenario,
    ...(tree !== undefined && { tree }),
    stubs: withStubs(
      first,
      scenario.stubs.filter((stub) => !isScripted(stub)),
    ),
    inputs: inputs.toSorted((one, other) => one.tick - other.tick),
  };
}
