// Between a scenario's inputs, which are anchored to nodes, and a run's changes, which count events.
import { BY_USER } from '../../engine/events.ts';
import { Status } from '../../engine/status.ts';
import { isSameData } from '../../model/header.ts';
import type { Project } from '../../model/project.ts';
import { renamedValue } from '../../model/rename.ts';
import { type Anchor, type Occurrence, type ScenarioInput, withStubs } from '../../model/scenario.ts';
import { type TaskBehaviour, chosenBehaviour, ownStubsOf } from '../../model/task-behaviour.ts';
import { behaviourIn, wayOf } from '../../simulation/behaviours.ts';
import type { Change } from '../../simulation/change.ts';
import { renameScopedKey } from '../../simulation/renaming/expression.ts';
import { renamedTasks } from '../../simulation/renaming/tasks.ts';
import { type RunSetup, nodeInSetup, tasksInSetup } from '../../simulation/run-setup.ts';
import type { RunEvent } from '../chunk.ts';
import { eventsOfTick } from '../scan.ts';
import type { SimulatedRun } from '../simulated-run.ts';
import { referTo, referToAgent, resolve, resolveAgent } from './references.ts';

export type ForceInput = Extract<ScenarioInput, { kind: 'force' }>;
type TickInput = Exclude<ScenarioInput, { kind: 'controls' }>;

export function anchorOf(input: ScenarioInput): Anchor | undefined {
  if (input.kind === 'force') return { ...input, on: 'enter' };
  return 'anchor' in input ? input.anchor : undefined;
}

const isByUser = (event: RunEvent | undefined): boolean =>
  event?.kind === 'forced' || event?.node === BY_USER;

/** How many of the tick's events come before the input, or Infinity if the tick misses its anchor. */
function placeOf(input: TickInput, setup: RunSetup, events: readonly RunEvent[]): number {
  const anchor = anchorOf(input);
  let count = 0;
  if (anchor) {
    const nodes = resolve(setup, anchor);
    let left = anchor.nth ?? 1;
    count =
      1 + events.findIndex(({ kind, node }) => kind === anchor.on && nodes.includes(node) && --left === 0);
    if (count === 0) return Infinity;
  }
  while (isByUser(events[count])) count++;
  return count;
}

function changeOf(
  input: TickInput,
  run: SimulatedRun,
  project: Project,
  earlier: readonly TaskBehaviour[],
): Change {
  if (input.kind === 'stub') {
    const stubs = withStubs(earlier, [input.stub]);
    return { kind: 'behaviours', behaviours: run.projectOf(project, stubs).behaviours, stubs };
  }
  if (input.kind === 'force')
    return { kind: 'force', status: input.status === 'failed' ? Status.Failed : Status.Succeeded };
  const agent = resolveAgent(run.recording.lastChunk.opening.setup, input.agent);
  if (input.kind === 'event') return { kind: 'event', agent, event: input.event, value: input.value };
  return input.kind === 'chance'
    ? { kind: 'chance', agent, draws: input.draws }
    : { kind: 'write', agent, key: input.key, value: input.value };
}

/** Records one more tick with its inputs. Gives the forces that found no node. */
export function playTick(
  run: SimulatedRun,
  project: Project,
  inputs: readonly ScenarioInput[],
): ForceInput[] {
  const controls = inputs.findLast((input) => input.kind === 'controls');
  const { recording } = run;
  const others = inputs.filter((input) => input.kind !== 'controls');
  let stubs = run.stubsAt(recording.endOf(recording.lastTick));
  const first = others
    .filter((input) => !anchorOf(input))
    .map((input) => {
      const change = changeOf(input, run, project, stubs);
      if (change.kind === 'behaviours') stubs = change.stubs!;
      return change;
    });
  run.extend(project, controls && { held: controls.held, pointer: controls.pointer }, first);
  const [tick, { setup }] = [recording.lastTick, recording.lastChunk.opening];
  const pending = others.filter(anchorOf);
  const missed: ForceInput[] = [];
  // Each input can change the rest of the tick, so the next one's place is looked for afresh.
  while (pending.length > 0) {
    const events = eventsOfTick(recording, recording.endOf(tick));
    const places = pending.map((input) => placeOf(input, setup, events));
    const place = places.reduce((least, other) => Math.min(least, other));
    const input = pending.splice(places.indexOf(place), 1)[0]!;
    if (input.kind === 'force' && place === Infinity) missed.push(input);
    else {
      const change = changeOf(input, run, project, run.stubsAt(recording.endOf(tick)));
      run.rewrite({ tick, count: Math.min(place, events.length) }, change);
    }
  }
  return missed;
}

function occurrenceAt(setup: RunSetup, events: readonly RunEvent[], at: number): Occurrence {
  const { kind, node } = events[at]!;
  const nth = events.slice(0, at + 1).filter((event) => event.kind === kind && event.node === node).length;
  return { ...referTo(setup, node), ...(nth > 1 && { nth }) };
}

/** A change in the middle of a node's work moves on to the next anchor, and one after the last to the next tick. */
function timingOf(
  setup: RunSetup,
  events: readonly RunEvent[],
  tick: number,
  after: number,
): { tick: number; anchor?: Anchor } {
  const previous = events.findLastIndex((event, at) => at < after && !isByUser(event));
  if (after === 0 || (previous < 0 && events.length > 0)) return { tick };
  const last = events.findLastIndex(({ kind }) => kind === 'result');
  for (let at = previous; at < last; at++) {
    const { kind } = events[at]!;
    if (kind === 'enter' || kind === 'result' || kind === 'halt')
      return { tick, anchor: { on: kind, ...occurrenceAt(setup, events, at) } };
  }
  return { tick: tick + 1 };
}

/** Whether these events of a tick show that the agent has begun it, so that it sees a new event only in the next. */
function hasBegun(setup: RunSetup, events: readonly RunEvent[], agent: number): boolean {
  return events.some((event) =>
    event.kind === 'event'
      ? event.agent === agent
      : event.kind === 'enter' && nodeInSetup(setup, event.node)!.agent === agent,
  );
}

/**
 * What the run began with and changed to, as stubs for a scenario of the project. Stubs are all kept, since users
 * switch them as they debug. The project's code and world tasks are what is tested, so they are never copied; and as
 * no input can go back to them, the stubs that a task had before it last did are left out too.
 */
export function stubsOf(
  run: SimulatedRun,
  lastTick: number,
  project: Project,
): { first: TaskBehaviour[]; later: Map<Change, TaskBehaviour[]> } {
  const { recording } = run;
  const start = {
    kind: 'behaviours',
    behaviours: run.firstProject.behaviours,
    stubs: run.stubsAt({ tick: 0, count: 0 }),
  } as const;
  const switches = [...run.changes].flatMap(([tick, changes]) =>
    changes.flatMap(({ after, change }) =>
      change.kind === 'behaviours' &&
      (tick < lastTick || (tick === lastTick && after < recording.endOf(tick).count))
        ? [{ tick, change }]
        : [],
    ),
  );
  const byTask = new Map<string, { change: Change; stubs: readonly TaskBehaviour[] }[]>();
  for (const { tick, change } of [{ tick: 0, change: start }, ...switches]) {
    const { setup } = recording.chunkAt(tick).opening;
    const renames = renamedTasks(setup.project, project, setup.dialect);
    for (const name of tasksInSetup(setup)) {
      const task = renames.get(name) ?? name;
      const [then, now] = [
        behaviourIn({ ...setup.project, behaviours: change.behaviours }, name),
        behaviourIn(project, task),
      ];
      const isKept =
        chosenBehaviour(change.stubs ?? [], name) || (wayOf(then) === 'stub' && wayOf(now) === 'stub');
      const latest = (some: TaskBehaviour[]): readonly TaskBehaviour[] =>
        run.withLatestNames(some, setup.project, project);
      // The general stub comes first, since it replaces those of single uses.
      const stubs = [
        ...(isKept ? latest([then]) : wayOf(now) === 'stub' ? [now] : []),
        ...latest(ownStubsOf(change.behaviours, name)),
      ];
      const all = byTask.get(task) ?? [];
      const isReplaced = ({ node }: TaskBehaviour): boolean => !!chosenBehaviour(stubs, task, node);
      const earlier = all.every((one) => one.stubs.every(isReplaced)) ? all : [];
      const isNew = !isSameData(stubs, earlier.at(-1)?.stubs ?? []);
      byTask.set(task, isNew ? [...earlier, { change, stubs }] : earlier);
    }
  }
  const later = new Map<Change, TaskBehaviour[]>();
  for (const { change, stubs } of [...byTask.values()].flat())
    later.set(change, [...(later.get(change) ?? []), ...stubs]);
  return { first: later.get(start) ?? [], later };
}

/** All that the user did to the run, up to the end of a tick. `stubs` stand for its changes of behaviour. */
export function inputsOf(
  run: SimulatedRun,
  lastTick: number,
  stubs: ReadonlyMap<Change, TaskBehaviour[]>,
): ScenarioInput[] {
  const { recording } = run;
  const inputs: ScenarioInput[] = [];
  for (const [tick, changes] of run.changes) {
    const then = recording.chunkAt(tick).opening.setup;
    const renames = recording.renames.since(then.project);
    const agents = then.agents.map((member) => ({ ...member, id: renames.reduce(renamedValue, member.id) }));
    const setup = { ...then, agents };
    const isInside = changes.some(({ after }) => after > 0);
    const events = isInside ? eventsOfTick(recording, recording.endOf(tick)) : [];
    for (const { after, change } of changes) {
      const timing = timingOf(setup, events, tick, after);
      if (change.kind === 'controls') inputs.push({ tick, kind: 'controls', ...change.controls });
      else if (change.kind === 'chance')
        inputs.push({ tick, kind: 'chance', ...referToAgent(setup, change.agent), draws: change.draws });
      else if (change.kind === 'event') {
        const { agent, event, value } = change;
        inputs.push({
          tick: hasBegun(setup, events.slice(0, after), agent) ? tick + 1 : tick,
          kind: 'event',
          ...referToAgent(setup, agent),
          event,
          ...(value !== undefined && { value: renames.reduce(renamedValue, value) }),
        });
      } else if (change.kind === 'write') {
        const { agent, key, value } = change;
        inputs.push({
          ...timing,
          kind: 'write',
          ...referToAgent(setup, agent),
          key: renames.reduce(renameScopedKey, key),
          ...(value !== undefined && { value: renames.reduce(renamedValue, value) }),
        });
      } else if (change.kind === 'behaviours') {
        for (const stub of stubs.get(change) ?? []) inputs.push({ ...timing, kind: 'stub', stub });
      } else if (events[after]?.kind === 'forced' && timing.anchor?.on === 'enter') {
        const { on: _on, ...occurrence } = timing.anchor;
        inputs.push({
          tick,
          kind: 'force',
          ...occurrence,
          status: change.status === Status.Failed ? 'failed' : 'succeeded',
        });
      }
    }
  }
  return inputs.filter(({ tick }) => tick <= lastTick);
}
