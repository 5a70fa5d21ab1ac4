import type { RunnableNodeSet } from '../engine/behaviour.ts';
import type { Project } from '../model/project.ts';
import type { Change, Controls, TimedChange } from '../simulation/change.ts';
import { type RunSettings, Simulation, type SimulationSnapshot } from '../simulation/simulation.ts';
import type { Chunk } from './chunk.ts';
import type { Cursor } from './cursor.ts';
import { Frame, type Opening } from './frame.ts';
import { Recording } from './recording.ts';
import { sameLogic } from './same-logic.ts';

/** What it takes to record a chunk again. */
interface Replay {
  readonly snapshot: SimulationSnapshot;
  /** By tick. */
  readonly changes: Map<number, readonly TimedChange[]>;
}

/** A simulation that records itself, and can be changed at any recorded point. */
export class SimulatedRun {
  readonly recording: Recording;
  readonly #dialect: RunnableNodeSet;
  readonly #simulation: Simulation;
  readonly #replays = new WeakMap<Chunk, Replay>();
  /** The latest project that was found to run the same as the simulation's own. */
  #inStepWith: Project | undefined;

  /** Here and in `extend`, the project must have no `runBlockers`. */
  constructor(project: Project, dialect: RunnableNodeSet, settings?: RunSettings) {
    this.#dialect = dialect;
    this.#simulation = new Simulation(
      project,
      dialect,
      {
        enter: (node, starting) => this.recording.enter(node, starting),
        result: (node, status) => this.recording.result(node, status),
        detail: (detail) => this.recording.detail(detail),
      },
      settings,
    );
    this.recording = new Recording(Frame.opening(this.#opening()));
    this.#keepSnapshot(this.recording.lastChunk);
  }

  /** Records one more tick, of the project as it is now. The first tick must be of the project that it began with. */
  extend(project: Project, controls?: Controls): void {
    const simulation = this.#simulation;
    const edited =
      project !== this.#inStepWith && !sameLogic(simulation.stage.project, project, this.#dialect);
    this.#inStepWith = project;
    if (edited) simulation.adopt(project);
    if (edited || this.recording.lastChunk.isFull)
      this.#keepSnapshot(this.recording.startChunk(this.#opening()));
    const { behaviours } = project;
    const changes: Change[] =
      behaviours === simulation.behaviours ? [] : [{ kind: 'behaviours', behaviours }];
    if (controls && JSON.stringify(controls) !== JSON.stringify(simulation.controls))
      changes.push({ kind: 'controls', controls });
    this.#record(changes.map((change) => ({ after: 0, change })));
  }

  /**
   * Makes a change at the cursor, and records the rest of its tick afresh. Everything after that tick
   * is forgotten. Returns the cursor just past the change.
   */
  rewrite(cursor: Cursor, change?: Change): Cursor {
    const chunk = this.recording.chunkAt(cursor.tick);
    const wasAtEnd = cursor.count === chunk.eventCount(cursor.tick);
    const { snapshot, changes } = this.#replays.get(chunk)!;
    this.#replays.set(chunk, { snapshot, changes: new Map() });
    this.#inStepWith = undefined;
    this.#simulation.restore(snapshot);
    this.recording.reopen(chunk);
    for (let tick = chunk.firstTick; tick < cursor.tick; tick++) this.#record(changes.get(tick) ?? []);

    // A write is itself an event, so one at the cursor's own count lies ahead of the cursor.
    const isPast = ({ after, change: { kind } }: TimedChange): boolean =>
      after < cursor.count || (after === cursor.count && kind !== 'write');
    const past = (changes.get(cursor.tick) ?? []).filter(isPast);
    this.#record(change ? [...past, { after: cursor.count, change }] : past);
    const end = this.recording.endOf(cursor.tick);
    const count = cursor.count + (change?.kind === 'write' ? 1 : 0);
    return wasAtEnd || count > end.count ? end : { tick: cursor.tick, count };
  }

  #opening(): Opening {
    const { stage, world } = this.#simulation;
    return { stage, world, blackboards: this.#simulation.blackboards() };
  }

  #record(changes: readonly TimedChange[]): void {
    this.recording.beginTick();
    if (changes.length > 0)
      this.#replays.get(this.recording.lastChunk)!.changes.set(this.recording.lastTick, changes);
    this.#simulation.tick(changes);
  }

  #keepSnapshot(chunk: Chunk): void {
    this.#replays.set(chunk, { snapshot: this.#simulation.snapshot(), changes: new Map() });
  }
}
