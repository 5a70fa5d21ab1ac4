import type { Result } from '../engine/status.ts';
import type { Detail } from '../simulation/run-event.ts';
import type { WorldState } from '../simulation/world/state.ts';
import type { Cursor } from './cursor.ts';
import { EventKind, kindOfEvent, packEvent, subjectOfEvent } from './event-word.ts';
import type { Frame } from './frame.ts';
import { lastingEvents } from './lasting-events.ts';
import { bytesOfDetail, bytesOfOpening } from './memory.ts';

/** An event unpacked for reading. */
export type RunEvent =
  | { readonly kind: 'enter'; readonly node: number; readonly starting: boolean }
  | { readonly kind: 'result'; readonly node: number; readonly status: Result }
  | Detail;

const TICKS_PER_CHUNK = 120;
const SLICES_PER_CHUNK = 1000;
const EVENTS_PER_CHUNK = 200_000;
/** In a large setup a chunk takes more, so that its frame costs little beside its events. */
const EVENTS_PER_NODE = 16;
const DETAIL_BYTES_PER_CHUNK = 4_000_000;

/** A stretch of ticks in one setup, with the frame that it starts from. */
export class Chunk {
  readonly firstTick: number;
  readonly opening: Frame;
  events: Uint32Array = new Uint32Array(1024);
  details: Detail[] = [];
  /** In a run without ticks, by event: the microseconds since its slice began. */
  stamps = new Int32Array(0);
  #stamped = 0;
  /** By tick, counted from the first: where its events begin. */
  tickStarts: number[] = [];
  length = 0;
  /** The run's clock before its first tick, then in each of its ticks. */
  times: number[];
  /** Replaced whenever the chunk is recorded again, so that what was worked out from it can be dropped. */
  revision: object = {};
  /** An estimate of the memory that its details take. */
  #detailBytes = 0;
  /** Where each halt is in `details`. Halts of the same node by the same node share one entry. */
  #halts = new Map<number, number>();
  readonly #openingBytes: number;
  readonly #mostEvents: number;
  #world: WorldState | undefined;

  constructor(firstTick: number, opening: Frame, time: number, isNewSetup = true) {
    this.#openingBytes = bytesOfOpening(opening, isNewSetup);
    this.#mostEvents = Math.max(EVENTS_PER_CHUNK, EVENTS_PER_NODE * opening.setup.size);
    this.times = [time];
    this.firstTick = firstTick;
    this.opening = opening;
  }

  get lastTick(): number {
    return this.firstTick + this.tickStarts.length - 1;
  }

  /** An estimate of all the memory that it keeps, its frame and a snapshot of the simulation included. */
  get bytes(): number {
    return (
      this.events.byteLength +
      this.stamps.byteLength +
      this.#detailBytes +
      this.times.length * 16 +
      this.#openingBytes
    );
  }

  timeAt(tick: number): number {
    return this.times[Math.max(0, tick - this.firstTick + 1)] ?? this.times.at(-1)!;
  }

  timeOfEvent(tick: number, index: number): number {
    return this.timeAt(tick - 1) + this.stamps[index]! / 1e6;
  }

  /** Gives that time to the events that have none yet, which are all in the last slice. */
  stamp(time: number): void {
    if (this.stamps.length < this.length) {
      const grown = new Int32Array(this.events.length);
      grown.set(this.stamps);
      this.stamps = grown;
    }
    const microseconds = Math.round((time - this.times[this.times.length - 2]!) * 1e6);
    while (this.#stamped < this.length) this.stamps[this.#stamped++] = microseconds;
  }

  /** The cursor just past the event at that place in `events`. */
  cursorPast(index: number): Cursor {
    const tick = this.firstTick + this.tickStarts.findLastIndex((start) => start <= index);
    return { tick, count: index - this.startOf(tick) + 1 };
  }

  /** Bounds the work of a seek, which replays at most one chunk. */
  get isFull(): boolean {
    return (
      this.tickStarts.length >= (this.opening.setup.isTickless ? SLICES_PER_CHUNK : TICKS_PER_CHUNK) ||
      this.length >= this.#mostEvents ||
      this.#detailBytes >= DETAIL_BYTES_PER_CHUNK
    );
  }

  /** Twice as large as a full chunk. Only events that belong to no tick can make it so. */
  get isOverfull(): boolean {
    return this.length > 2 * this.#mostEvents || this.#detailBytes > 2 * DETAIL_BYTES_PER_CHUNK;
  }

  /** Where the tick's events begin in `events`. */
  startOf(tick: number): number {
    return tick < this.firstTick ? 0 : (this.tickStarts[tick - this.firstTick] ?? this.length);
  }

  eventCount(tick: number): number {
    return this.startOf(tick + 1) - this.startOf(tick);
  }

  /** The event that a cursor has just passed. */
  eventBefore({ tick, count }: Cursor): RunEvent | undefined {
    if (count < 1 || count > this.eventCount(tick)) return undefined;
    const word = this.events[this.startOf(tick) + count - 1]!;
    const [kind, node] = [kindOfEvent(word), subjectOfEvent(word)];
    if (kind === EventKind.Detail) return this.details[node];
    if (kind === EventKind.Start || kind === EventKind.Resume)
      return { kind: 'enter', node, starting: kind === EventKind.Start };
    return { kind: 'result', node, status: kind };
  }

  /** Applies the events between two points of this chunk to the frame. */
  replay(frame: Frame, from: Cursor, to: Cursor): void {
    for (let tick = from.tick; tick <= to.tick; tick++) {
      const [start, time] = [this.startOf(tick), this.timeAt(tick)];
      const end = tick === to.tick ? start + to.count : this.startOf(tick + 1);
      for (let at = tick === from.tick ? start + from.count : start; at < end; at++) {
        frame.apply(this.events[at]!, this.details, tick, time);
      }
    }
  }

  frameAt(cursor: Cursor): Frame {
    const frame = this.opening.clone();
    if (cursor.tick < this.firstTick) return frame;
    const { events, details } = this;
    const count = this.startOf(cursor.tick) + cursor.count;
    const lasting = lastingEvents(events, count, frame.setup.size, details.length);
    for (let tick = this.firstTick, next = 0; tick <= cursor.tick; tick++) {
      const [end, time] = [this.startOf(tick + 1), this.timeAt(tick)];
      for (; next < lasting.length && lasting[next]! < end; next++)
        frame.apply(events[lasting[next]!]!, details, tick, time);
    }
    return frame;
  }

  beginTick(dt: number): void {
    this.times.push(this.times.at(-1)! + dt);
    this.tickStarts.push(this.length);
  }

  add(kind: EventKind, subject: number): void {
    this.makeRoom(1)[this.length++] = packEvent(kind, subject);
  }

  /** Gives `events`, with room for that many more. */
  makeRoom(count: number): Uint32Array {
    if (this.length + count <= this.events.length) return this.events;
    const grown = new Uint32Array(this.events.length * 2 + count + 1024);
    grown.set(this.events);
    return (this.events = grown);
  }

  addDetail(detail: Detail): void {
    const halt =
      detail.kind === 'halt' ? detail.node * (this.opening.setup.size + 1) + detail.by + 1 : undefined;
    let index = halt === undefined ? undefined : this.#halts.get(halt);
    if (index === undefined) {
      index = this.details.push(detail) - 1;
      this.#detailBytes += bytesOfDetail(detail, this.#world);
      if (detail.kind === 'world') this.#world = detail.state;
      if (halt !== undefined) this.#halts.set(halt, index);
    }
    this.add(EventKind.Detail, index);
  }

  /** Gives back the room that was kept for more events, which the next chunk can write in. */
  seal(): Uint32Array {
    const room = this.events;
    this.events = room.slice(0, this.length);
    this.stamps = this.stamps.slice(0, this.length);
    this.#halts.clear();
    return room;
  }

  clear(): void {
    this.revision = {};
    this.times.length = 1;
    this.#detailBytes = 0;
    this.#world = undefined;
    this.#halts.clear();
    this.details = [];
    this.tickStarts = [];
    this.length = 0;
  }
}
