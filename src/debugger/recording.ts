import type { Agent } from '../engine/agent.ts';
import type { Result, Status } from '../engine/status.ts';
import type { Step } from '../engine/step.ts';
import { LIMITS } from '../model/limits.ts';
import type { TaskBehaviour } from '../model/task-behaviour.ts';
import type { Detail, EventSink } from '../simulation/run-event.ts';
import { Chunk } from './chunk.ts';
import { type Cursor, countUpTo, isBefore } from './cursor.ts';
import { EventKind } from './event-word.ts';
import type { Frame, Opening } from './frame.ts';
import { recordWalk } from './record-walk.ts';
import { RunRenames } from './run-renames.ts';

/** Behaviours of tasks that hold from a point of a run on. */
export interface BehavioursFrom {
  readonly cursor: Cursor;
  readonly behaviours: readonly TaskBehaviour[];
}

/** Every event of a run, in chunks that each begin with a full frame, so any point is quick to reach. */
export class Recording implements EventSink {
  /** Only a simulation has any. */
  readonly renames = new RunRenames();
  readonly chunks: Chunk[];
  /** In order. Only a recording that was read from a file has them: a simulation keeps its own. */
  readonly behaviourHistory: BehavioursFrom[] = [];
  readonly #mostBytes: number;
  #open: Chunk;

  /** `first` is for a recording that begins part of the way through a run. */
  constructor(opening: Frame, mostBytes: number = LIMITS.recordingBytes, first = { tick: 1, time: 0 }) {
    this.#mostBytes = mostBytes;
    this.#open = new Chunk(first.tick, opening, first.time);
    this.chunks = [this.#open];
  }

  /** The chunk that is being written. */
  get lastChunk(): Chunk {
    return this.#open;
  }

  /** The earliest point that can be shown. */
  get start(): Cursor {
    return { tick: this.chunks[0]!.firstTick - 1, count: 0 };
  }

  get lastTick(): number {
    return this.#open.lastTick;
  }

  get isTickless(): boolean {
    return !!this.#open.opening.setup.isTickless;
  }

  get bytes(): number {
    return this.chunks.reduce((sum, chunk) => sum + chunk.bytes, 0);
  }

  /** The run's clock in the tick. */
  timeAt(tick: number): number {
    return this.chunkAt(tick).timeAt(tick);
  }

  /** The chunk that holds the tick. The first one stands for the ticks before it. */
  chunkAt(tick: number): Chunk {
    let [low, high] = [0, this.chunks.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.chunks[middle]!.firstTick <= tick) low = middle;
      else high = middle - 1;
    }
    return this.chunks[low]!;
  }

  endOf(tick: number): Cursor {
    return { tick, count: this.chunkAt(tick).eventCount(tick) };
  }

  /** What the tasks did at that point, if `behaviourHistory` says. */
  behavioursAt(cursor: Cursor): readonly TaskBehaviour[] | undefined {
    const history = this.behaviourHistory;
    const first = { tick: this.start.tick + 1, count: 0 };
    return history[countUpTo(history, isBefore(cursor, first) ? first : cursor) - 1]?.behaviours;
  }

  frameAt(cursor: Cursor): Frame {
    return this.chunkAt(cursor.tick).frameAt(cursor);
  }

  /** Begins a chunk, dropping the oldest if the recording is over its limit. It must come between ticks, and whenever the trees change. */
  startChunk(opening: Opening): Chunk {
    const closing = this.frameAt(this.endOf(this.lastTick));
    return this.startChunkFrom(closing.setup === opening.setup ? closing : closing.movedTo(opening));
  }

  /** Like `startChunk`, for when the whole frame is known. */
  startChunkFrom(opening: Frame): Chunk {
    const isNewSetup = opening.setup !== this.#open.opening.setup;
    const room = this.#open.seal();
    if (this.#open.tickStarts.length === 0) this.chunks.pop();
    this.#open = new Chunk(this.lastTick + 1, opening, this.#open.timeAt(this.lastTick), isNewSetup);
    this.#open.events = room;
    this.chunks.push(this.#open);
    for (let bytes = this.bytes; bytes > this.#mostBytes && this.chunks.length > 2;)
      bytes -= this.chunks.shift()!.bytes;
    return this.#open;
  }

  /** Empties the chunk and forgets all after it, ready for its ticks to be recorded again. */
  reopen(chunk: Chunk): void {
    this.chunks.length = this.chunks.indexOf(chunk) + 1;
    this.#open = chunk;
    chunk.clear();
  }

  beginTick(dt: number): void {
    this.#open.beginTick(dt);
  }

  enter(node: number, starting: boolean): void {
    this.#open.add(starting ? EventKind.Start : EventKind.Resume, node);
  }

  result(node: number, status: Result): void {
    this.#open.add(status, node);
  }

  walk(agent: Agent, top: Step, offset: number): Status {
    return recordWalk(agent, top, this.#open, offset);
  }

  detail(detail: Detail): void {
    this.#open.addDetail(detail);
  }
}
