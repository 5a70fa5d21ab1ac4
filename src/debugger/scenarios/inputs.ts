// Between a scenario's inputs, which are anchored to nodes, and a run's changes, which count events.
import { BY_USER } from '../../engine/events.ts';
import { Status } from '../../engine/status.ts';
import type { Project } from '../../model/project.ts';
import { type Anchor, type Occurrence, type ScenarioInput, withStubs } from '../../model/scenario.ts';
import type { TaskBehaviour } from '../../model/task-behaviour.ts';
import { behaviourIn, wayOf } from '../../simulation/behaviours.ts';
import type { Change } from '../../simulation/change.ts';
import { type Stage, tasksOnStage } from '../../simulation/stage.ts';
import type { RunEvent } from '../chunk.ts';
import { eventsOfTick } from '../scan.ts';
import { type SimulatedRun, withRunStubs } from '../simulated-run.ts';
import { referTo, referToAgent, resolve, resolveAgent } from './references.ts';

export type ForceInput = Extract<ScenarioInput, { kind: 'force' }>;
type TickInput = Exclude<ScenarioInput, { kind: 'controls' }>;

export function anchorOf(input: ScenarioInput): Anchor | undefined {
  if (input.kind === 'force') return { ...input, on: 'enter' };
  return input.kind === 'controls' ? undefined : input.anchor;
}

const isByUser = (event: RunEvent | undefined): boolean =>
  event?.kind === 'forced' || event?.node === BY_USER;

/** How many of the tick's events come before the input, or Infinity if the tick misses its anchor. */
function placeOf(input: TickInput, stage: Stage, events: readonly RunEvent[]): number {
  const anchor = anchorOf(input);
  let count = 0;
  if (anchor) {
    const nodes = resolve(stage, anchor);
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
  stage: Stage,
  project: Project,
  earlier: readonly TaskBehaviour[],
): Change {
  if (input.kind === 'stub') {
    const stubs = withStubs(earlier, [input.stub]);
    return { kind: 'behaviours', behaviours: withRunStubs(project, stubs).behaviours, stubs };
  }
  if (input.kind === 'force')
    return { kind: 'force', status: input.status === 'failed' ? Status.Failed : Status.Succeeded };
  return { kind: 'write', agent: resolveAgent(stage, input.agent), key: input.key, value: input.value };
}

/** Records one more tick with its inputs. Gives the forces that found no node. */
export function playTick(
  run: SimulatedRun,
  project: Project,
  inputs: readonly ScenarioInput[],
): ForceInput[] {
  const controls = inputs.findLast((input) => input.kind === 'controls');
  run.extend(project, controls && { held: controls.held, pointer: controls.pointer });
  const { recording } = run;
  const [tick, { stage }] = [recording.lastTick, recording.lastChunk.opening];
  const pending = inputs.filter((input) => input.kind !== 'controls');
  const missed: ForceInput[] = [];
  // Each input can change the rest of the tick, so the next one's place is looked for afresh.
  while (pending.length > 0) {
    const events = eventsOfTick(recording, recording.endOf(tick));
    const places = pending.map((input) => placeOf(input, stage, events));
    const place = places.reduce((least, other) => Math.min(least, other));
    const input = pending.splice(places.indexOf(place), 1)[0]!;
    if (input.kind === 'force' && place === Infinity) missed.push(input);
    else {
      const change = changeOf(input, stage, project, run.stubsAt(recording.endOf(tick)));
      run.rewrite({ tick, count: Math.min(place, events.length) }, change);
    }
  }
  return missed;
}

function occurrenceAt(stage: Stage, events: readonly RunEvent[], at: number): Occurrence {
  const { kind, node } = events[at]!;
  const nth = events.slice(0, at + 1).filter((event) => event.kind === kind && event.node === node).length;
  return { ...referTo(stage, node), ...(nth > 1 && { nth }) };
}

/** A change in the middle of a node's work moves on to the next anchor, and one after the last to the next tick. */
function timingOf(
  stage: Stage,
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
      return { tick, anchor: { on: kind, ...occurrenceAt(stage, events, at) } };
  }
  return { tick: tick + 1 };
}

const isSame = (first: TaskBehaviour, second: TaskBehaviour): boolean =>
  JSON.stringify(first) === JSON.stringify(second);

/**
 * What the run began with. Stubs are all kept, since users switch them as they debug. Code and world tasks are
 * part of what is tested, so they are kept only where the project now has something else.
 */
export function stubsOf(run: SimulatedRun, project: Project): TaskBehaviour[] {
  return tasksOnStage(run.recording.chunks[0]!.opening.stage)
    .map((task) => behaviourIn(run.firstProject, task))
    .filter((first) => wayOf(first) === 'stub' || !isSame(first, behaviourIn(project, first.task)));
}

/** All that the user did to the run, up to the end of a tick. */
export function inputsOf(run: SimulatedRun, lastTick: number): ScenarioInput[] {
  const { recording } = run;
  const inputs: ScenarioInput[] = [];
  let project = run.firstProject;
  for (const [tick, changes] of run.changes) {
    const { stage } = recording.chunkAt(tick).opening;
    const isInside = changes.some(({ after }) => after > 0);
    const events = isInside ? eventsOfTick(recording, recording.endOf(tick)) : [];
    for (const { after, change } of changes) {
      const timing = timingOf(stage, events, tick, after);
      if (change.kind === 'controls') inputs.push({ tick, kind: 'controls', ...change.controls });
      else if (change.kind === 'write') {
        const { agent, key, value } = change;
        inputs.push({
          ...timing,
          kind: 'write',
          ...referToAgent(stage, agent),
          key,
          ...(value !== undefined && { value }),
        });
      } else if (change.kind === 'behaviours') {
        const before = project;
        project = { ...project, behaviours: change.behaviours };
        for (const task of tasksOnStage(stage)) {
          const stub = behaviourIn(project, task);
          if (!isSame(stub, behaviourIn(before, task))) inputs.push({ ...timing, kind: 'stub', stub });
        }
      } else if (timing.anchor?.on === 'enter') {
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
