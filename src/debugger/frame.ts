import { OUTSIDE, type Timer } from '../engine/events.ts';
import type { KeyReader } from '../engine/expression.ts';
import { readPath } from '../engine/fields.ts';
import { counterpart } from '../engine/outline.ts';
import { Status } from '../engine/status.ts';
import { type TreeScope, storedName } from '../engine/tree-scope.ts';
import { isSameData } from '../model/header.ts';
import { memoByIdentity } from '../model/memo.ts';
import { renamedTasks } from '../simulation/renaming/tasks.ts';
import type { Detail } from '../simulation/run-event.ts';
import { type RunSetup, holdersOf } from '../simulation/run-setup.ts';
import type { WorldState } from '../simulation/world/state.ts';
import { EventKind, kindOfEvent, subjectOfEvent } from './event-word.ts';

export const IDLE = 0;
/** In `Frame.halted`, for a node that is idle because it was skipped. */
export const WAS_SKIPPED = 2;

export interface BoardEntry {
  readonly value: unknown;
  /** The tick of its last write; 0 for a starting value. */
  readonly tick: number;
  readonly writer: number;
}

/** How things stand when a setup begins. */
export interface Opening {
  readonly setup: RunSetup;
  /** By agent. */
  readonly blackboards: readonly ReadonlyMap<string, unknown>[];
  readonly world?: WorldState;
}

interface SeenEvents {
  readonly tick: number;
  readonly events: Extract<Detail, { kind: 'event' }>[];
}

/** By run-wide node index: the index just past that node's branch. */
const branchEnds = memoByIdentity((setup: RunSetup) =>
  Uint32Array.from(setup.agents.flatMap(({ outline, offset }) => outline.map(({ end }) => end + offset))),
);

/** What the debugger shows at one point of a run. It is derived from events alone. */
export class Frame {
  readonly setup: RunSetup;
  /** By node: its latest `Status` in its parent's present run, or {@link IDLE}. */
  readonly statuses: Uint8Array;
  /** By node: the tick of its latest event. */
  readonly touchedAt: Uint32Array;
  /** By node: 1 from a halt, or {@link WAS_SKIPPED} from a skip, until it is next entered. */
  readonly halted: Uint8Array;
  /** By agent. */
  readonly boards: readonly Map<string, BoardEntry>[];
  world: WorldState | undefined;
  /** By node: the timer that it last set. */
  readonly timers = new Map<number, Timer & { readonly tick: number; readonly time: number }>();
  /** By utility node: its children's scores when it last ticked. An edit clears them. */
  readonly scores = new Map<number, readonly number[]>();
  /** Those of the latest tick that had any. */
  #seen: SeenEvents = { tick: -1, events: [] };
  readonly #ends: Uint32Array;

  constructor(setup: RunSetup, boards: readonly ReadonlyMap<string, BoardEntry>[]) {
    this.setup = setup;
    this.statuses = new Uint8Array(setup.size);
    this.touchedAt = new Uint32Array(setup.size);
    this.halted = new Uint8Array(setup.size);
    this.boards = boards.map((board) => new Map(board));
    this.#ends = branchEnds(setup);
  }

  static opening({ setup, blackboards, world }: Opening): Frame {
    const entriesOf = (board: ReadonlyMap<string, unknown>): Map<string, BoardEntry> =>
      new Map([...board].map(([key, value]) => [key, { value, tick: 0, writer: OUTSIDE }]));
    return Object.assign(new Frame(setup, blackboards.map(entriesOf)), { world });
  }

  clone(): Frame {
    const copy = new Frame(this.setup, this.boards);
    copy.statuses.set(this.statuses);
    copy.touchedAt.set(this.touchedAt);
    copy.halted.set(this.halted);
    copy.world = this.world;
    for (const [node, timer] of this.timers) copy.timers.set(node, timer);
    for (const [node, scores] of this.scores) copy.scores.set(node, scores);
    copy.#seen = { tick: this.#seen.tick, events: [...this.#seen.events] };
    return copy;
  }

  /** The agent's blackboard as a node with that scope reads it. */
  keysOf(agent: number, scope: TreeScope | undefined): KeyReader {
    const board = this.boards[agent]!;
    const stored = {
      get: (key: string) => board.get(key)?.value ?? null,
      has: (key: string) => board.has(key),
    };
    // Only a `$key` argument makes a path of a name.
    return {
      get: (name) => (scope?.names.has(name) ? readPath(stored, storedName(scope, name)) : stored.get(name)),
    };
  }

  /** By name, the events that the agent sees in the cursor's tick, once it has begun its part of that tick. */
  eventsSeen(agent: number, tick: number): Map<string, unknown> {
    const own = this.#seen.tick === tick ? this.#seen.events.filter((event) => event.agent === agent) : [];
    return new Map(own.map(({ name, value }) => [name, value]));
  }

  /** The same picture on edited trees: each node that still exists keeps its marks. */
  movedTo(opening: Opening): Frame {
    const { setup } = opening;
    const renames = renamedTasks(this.setup.project, setup.project, setup.dialect);
    const moved = new Map<number, number>();
    const frame = Frame.opening(opening);
    setup.agents.forEach((member, position) => {
      const known = this.setup.agents.findIndex(({ id }) => id === member.id);
      // A character that was renamed keeps its place in the list.
      const agent = known < 0 && setup.agents.length === this.setup.agents.length ? position : known;
      const before = this.setup.agents[agent];
      for (const instance of before?.outline ?? []) {
        const next = counterpart(instance, member.outline, renames);
        if (next) moved.set(before!.offset + instance.index, member.offset + next.index);
      }
      for (const [key, entry] of this.boards[agent] ?? []) {
        // A rename changes keys and values without a write.
        if (!isSameData(entry.value, opening.blackboards[position]!.get(key))) continue;
        frame.boards[position]!.set(key, {
          ...entry,
          writer: moved.get(entry.writer) ?? Math.min(entry.writer, OUTSIDE),
        });
      }
    });
    for (const [from, to] of moved) {
      frame.statuses[to] = this.statuses[from]!;
      frame.touchedAt[to] = this.touchedAt[from]!;
      frame.halted[to] = this.halted[from]!;
      if (this.timers.has(from)) frame.timers.set(to, this.timers.get(from)!);
    }
    return frame;
  }

  apply(word: number, details: readonly Detail[], tick: number, time = 0): void {
    const kind = kindOfEvent(word);
    const node = subjectOfEvent(word);
    if (kind === EventKind.Detail) return this.#applyDetail(details[node]!, tick, time);
    if (kind === EventKind.Start) this.#clearBranch(node);
    this.statuses[node] = kind === EventKind.Start || kind === EventKind.Resume ? Status.Running : kind;
    this.touchedAt[node] = tick;
    this.halted[node] = 0;
    if (kind === EventKind.Skipped) [this.statuses[node], this.halted[node]] = [IDLE, WAS_SKIPPED];
  }

  #applyDetail(detail: Detail, tick: number, time: number): void {
    if (detail.kind === 'halt') {
      this.#clearBranch(detail.node);
      this.statuses[detail.node] = IDLE;
      this.touchedAt[detail.node] = tick;
      this.halted[detail.node] = 1;
    } else if (detail.kind === 'world') this.world = detail.state;
    else if (detail.kind === 'timer') this.timers.set(detail.node, { ...detail.timer, tick, time });
    else if (detail.kind === 'scores') this.scores.set(detail.node, detail.scores);
    else if (detail.kind === 'event') {
      if (this.#seen.tick !== tick) this.#seen = { tick, events: [] };
      this.#seen.events.push(detail);
    } else if (detail.kind === 'write') {
      const { key, value, node } = detail;
      for (const agent of holdersOf(this.setup, detail.agent, key)) {
        if (value === undefined) this.boards[agent]!.delete(key);
        else this.boards[agent]!.set(key, { value, tick, writer: node });
      }
    }
  }

  #clearBranch(node: number): void {
    // Most branches are so short that a call of `fill` would take longer.
    const { statuses } = this;
    // Without ticks, a child's start can be reported before its parent's, and only its own report ends its run.
    const kept = this.setup.isTickless ? Status.Running : IDLE;
    for (let below = this.#ends[node]! - 1; below > node; below--)
      if (statuses[below] !== kept) statuses[below] = IDLE;
  }
}
