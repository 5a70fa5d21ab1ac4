import type { RunnableNodeSet } from '../engine/node-logic.ts';
import type { Outcome } from '../engine/status.ts';
import { treeById } from '../model/lookup.ts';
import { memoByIdentity } from '../model/memo.ts';
import type { Id, Project } from '../model/project.ts';
import { inverseOf } from '../model/rename.ts';
import { withStubs } from '../model/scenario.ts';
import type { TaskBehaviour } from '../model/task-behaviour.ts';
import { runningAlone } from '../simulation/alone.ts';
import { type Change, type Controls, type TimedChange, isEvent } from '../simulation/change.ts';
import {
  renameInBehaviours,
  renameInSimulation,
  renameOwnKeysInSimulation,
} from '../simulation/renaming/run-renames.ts';
import { hasTask, renamedTasks } from '../simulation/renaming/tasks.ts';
import {
  DEFAULT_SETTINGS,
  type RunSettings,
  Simulation,
  type SimulationSnapshot,
} from '../simulation/simulation.ts';
import type { Chunk } from './chunk.ts';
import { type Cursor, isBefore } from './cursor.ts';
import { Frame, type Opening } from './frame.ts';
import { type BehavioursFrom, Recording } from './recording.ts';
import { sameLogic } from './same-logic.ts';
import { eventsOfTick } from './scan.ts';
import type { Visit } from './visit.ts';

type Behaviours = readonly TaskBehaviour[];

const NO_STUBS: Behaviours = [];

const stubbed = memoByIdentity((stubs: Behaviours) => {
  const behavioursOf = memoByIdentity((behaviours: Behaviours) => withStubs(behaviours, stubs));
  return memoByIdentity((project: Project) => ({ ...project, behaviours: behavioursOf(project.behaviours) }));
});

/** The project with a run's own stubs in place of its behaviours. The same inputs give the very same objects. */
export function withRunStubs(project: Project, stubs: Behaviours): Project {
  return stubs.length === 0 ? project : stubbed(stubs)(project);
}

/** Whether the change comes before the cursor. At the cursor's own count, one that adds an event comes after it. */
function isPast({ after, change }: TimedChange, count: number): boolean {
  return after < count || (after === count && !isEvent(change));
}

export interface RunOptions extends RunSettings {
  /** A tree that runs alone, for as long as the project has it. */
  readonly tree?: Id;
}

/** A simulation that records itself, and can be changed at any recorded point. */
export class SimulatedRun {
  readonly recording: Recording;
  readonly settings: RunOptions;
  /** With the stubs that the run began with. */
  readonly firstProject: Project;
  /** By tick, in order: all that the user did to the run, also in ticks that are no longer recorded. */
  readonly changes = new Map<number, readonly TimedChange[]>();
  readonly #dialect: RunnableNodeSet;
  readonly #simulation: Simulation;
  readonly #snapshots = new WeakMap<Chunk, SimulationSnapshot>();
  /** The latest project that was found to run the same as the simulation's own. */
  #inStepWith: Project | undefined;
  readonly #firstStubs: Behaviours;
  /** The run's own stubs at the end of the recording. */
  #stubs: Behaviours;

  constructor(
    project: Project,
    dialect: RunnableNodeSet,
    settings: RunOptions = DEFAULT_SETTINGS,
    mostBytes?: number,
    stubs = NO_STUBS,
  ) {
    this.settings = settings;
    this.#firstStubs = this.#stubs = stubs;
    this.firstProject = this.projectOf(project);
    this.#dialect = dialect;
    this.#simulation = new Simulation(
      this.firstProject,
      dialect,
      {
        enter: (node, starting) => this.recording.enter(node, starting),
        result: (node, status) => this.recording.result(node, status),
        walk: (agent, top, offset) => this.recording.walk(agent, top, offset),
        detail: (detail) => this.recording.detail(detail),
      },
      settings,
    );
    this.recording = new Recording(Frame.opening(this.#opening()), mostBytes);
    this.#snapshots.set(this.recording.lastChunk, this.#simulation.snapshot());
  }

  /** With what their tasks and autopilots did in the latest tick. */
  get agents(): Simulation['agents'] {
    return this.#simulation.agents;
  }

  /** The project as the run would go on with it, which is what must have no `runBlockers`. */
  projectOf(latest: Project, stubs = this.#stubs): Project {
    const tree = treeById(latest, this.settings.tree);
    return withRunStubs(tree ? runningAlone(latest)(tree) : latest, stubs);
  }

  /** Records one more tick, of the project as it is now. The first tick must be of the project that it began with. `first` are made before it. */
  extend(latest: Project, controls?: Controls, first: readonly Change[] = []): void {
    const simulation = this.#simulation;
    if (this.#stubs.length > 0)
      this.#stubs = this.withLatestNames(this.#stubs, simulation.setup.project, latest);
    const project = this.projectOf(latest);
    const renames = this.recording.renames.catchUp(simulation.setup.project, project);
    for (const rename of renames) renameInSimulation(simulation, rename);
    const edited =
      renames.length > 0 ||
      (project !== this.#inStepWith && !sameLogic(simulation.setup.project, project, this.#dialect));
    this.#inStepWith = project;
    if (edited) renameOwnKeysInSimulation(simulation, project);
    if (edited) simulation.adopt(project);
    if (edited || this.recording.lastChunk.isFull)
      this.#snapshots.set(this.recording.startChunk(this.#opening()), simulation.snapshot());
    const { behaviours } = project;
    const changes: Change[] =
      behaviours === simulation.behaviours ? [] : [{ kind: 'behaviours', behaviours, stubs: this.#stubs }];
    if (controls && JSON.stringify(controls) !== JSON.stringify(simulation.controls))
      changes.push({ kind: 'controls', controls });
    let events = 0;
    this.#record(
      [...changes, ...first].map((change) => ({ after: isEvent(change) ? events++ : events, change })),
    );
    this.#stubs = first.findLast((change) => change.kind === 'behaviours')?.stubs ?? this.#stubs;
  }

  /**
   * Makes a change at the cursor, and records the rest of its tick afresh. Everything after that tick
   * is forgotten. Returns the cursor just past the change.
   */
  rewrite(at: Cursor, change?: Change): Cursor {
    const chunk = this.recording.chunkAt(at.tick);
    const cursor = at.tick < chunk.firstTick ? { tick: chunk.firstTick, count: 0 } : at;
    const wasAtEnd = cursor.count === chunk.eventCount(cursor.tick);
    const past = (this.changes.get(cursor.tick) ?? []).filter((timed) => isPast(timed, cursor.count));
    for (const tick of this.changes.keys()) if (tick >= cursor.tick) this.changes.delete(tick);

    this.#inStepWith = undefined;
    this.#simulation.restore(this.#snapshots.get(chunk)!, chunk.opening.setup);
    this.recording.reopen(chunk);
    for (let tick = chunk.firstTick; tick < cursor.tick; tick++) this.#record(this.changes.get(tick) ?? []);
    this.#record(change ? [...past, { after: cursor.count, change }] : past);
    const end = this.recording.endOf(cursor.tick);
    this.#stubs = this.#stubsBefore(end);
    const count = cursor.count + Number(!!change && isEvent(change));
    return wasAtEnd || count > end.count ? end : { tick: cursor.tick, count };
  }

  /**
   * Makes a visit in the cursor's tick give that result. Values and behaviours that were changed up to the cursor
   * stay changed. Returns the cursor just past the result or, if it was between ticks, at the end of the tick.
   */
  force(cursor: Cursor, { node, entered, left = Infinity }: Visit, status: Outcome): Cursor {
    const { tick, count } = cursor;
    const wasAtEnd = count === this.recording.endOf(tick).count;
    const kept = (this.changes.get(tick) ?? []).filter(
      (timed) => timed.change.kind !== 'force' && isPast(timed, count) && !isPast(timed, entered),
    );
    let at = { tick, count: entered };
    for (const { after, change } of kept) if (after < left) at = this.rewrite(at, change);
    at = this.rewrite(at, { kind: 'force', status });
    const events = eventsOfTick(this.recording, this.recording.endOf(tick));
    const result = events.findIndex(
      (event, place) => place >= at.count && event.kind === 'result' && event.node === node,
    );
    at = { tick, count: wasAtEnd || result < 0 ? events.length : result + 1 };
    for (const { after, change } of kept) if (after >= left) at = this.rewrite(at, change);
    return at;
  }

  /** The behaviours of a tick that ran the project `then`, under the names of the latest one. */
  withLatestNames(behaviours: Behaviours, then: Project, latest: Project): Behaviours {
    return renameInBehaviours(
      behaviours,
      renamedTasks(then, latest, this.#dialect),
      this.recording.renames.since(then),
    );
  }

  /**
   * The change that gives the run the project's behaviours and these stubs of its own. The cursor's tick goes on
   * with the trees that it began with, so whatever was renamed or removed since keeps its old name in it.
   */
  behavioursChange(cursor: Cursor, project: Project, stubs: Behaviours): Change {
    const then = this.recording.chunkAt(cursor.tick).opening.setup.project;
    const renames = renamedTasks(then, project, this.#dialect);
    const oldTasks = new Map([...renames].map(([from, to]) => [to, from]));
    const withOldNames = (latest: Behaviours): Behaviours =>
      renameInBehaviours(latest, oldTasks, inverseOf(this.recording.renames.since(then)));
    const behaviours = withOldNames(this.projectOf(project, stubs).behaviours);
    const removed = this.behavioursAt(cursor).filter(
      ({ task }) =>
        !hasTask(project, task, this.#dialect) &&
        !renames.has(task) &&
        !behaviours.some((one) => one.task === task),
    );
    return {
      kind: 'behaviours',
      behaviours: removed.length > 0 ? [...behaviours, ...removed] : behaviours,
      stubs: withOldNames(stubs),
    };
  }

  /** What the tasks did at the start, and after each change to that. */
  behaviourHistory(): BehavioursFrom[] {
    const later = [...this.changes].flatMap(([tick, changes]) =>
      changes.flatMap(({ after, change }) =>
        change.kind === 'behaviours'
          ? [{ cursor: { tick, count: after }, behaviours: change.behaviours }]
          : [],
      ),
    );
    return [{ cursor: { tick: 0, count: 0 }, behaviours: this.firstProject.behaviours }, ...later];
  }

  /** What the tasks did at that point. */
  behavioursAt(cursor: Cursor): Behaviours {
    return (this.#behavioursChangeBefore(cursor) ?? this.firstProject).behaviours;
  }

  /** Those of `behavioursAt` that belong to the run, and not to its project. */
  stubsAt(cursor: Cursor): Behaviours {
    const isAtEnd = !isBefore(cursor, this.recording.endOf(this.recording.lastTick));
    return isAtEnd ? this.#stubs : this.#stubsBefore(cursor);
  }

  #stubsBefore(cursor: Cursor): Behaviours {
    const change = this.#behavioursChangeBefore(cursor);
    return change ? (change.stubs ?? NO_STUBS) : this.#firstStubs;
  }

  #behavioursChangeBefore({ tick, count }: Cursor): Extract<Change, { kind: 'behaviours' }> | undefined {
    let latest;
    for (const [at, changes] of this.changes) {
      for (const { after, change } of changes) {
        const isMade = at < tick || (at === tick && after <= count);
        if (isMade && change.kind === 'behaviours') latest = change;
      }
    }
    return latest;
  }

  #opening(): Opening {
    const { setup, world } = this.#simulation;
    return { setup, world, blackboards: this.#simulation.blackboards() };
  }

  #record(changes: readonly TimedChange[]): void {
    this.recording.beginTick(this.settings.dt);
    if (changes.length > 0) this.changes.set(this.recording.lastTick, changes);
    this.#simulation.tick(changes);
  }
}
