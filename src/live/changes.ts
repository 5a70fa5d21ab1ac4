// Writes what a source without ticks reports into a recording, in slices of time.
import { SLICES_PER_SECOND } from '../debugger/changes.ts';
import { Frame, IDLE } from '../debugger/frame.ts';
import { Recording } from '../debugger/recording.ts';
import { OUTSIDE } from '../engine/events.ts';
import { Status, statusOfLetter } from '../engine/status.ts';
import { InputError } from '../model/problem.ts';
import type { RunSetup } from '../simulation/run-setup.ts';
import type { GameMessage } from './protocol.ts';

type Message<Type> = Extract<GameMessage, { type: Type }>;
type Start = Pick<Message<'watching'>, 'blackboard' | 'running' | 'ended' | 'time' | 'gap'>;

/** A longer silence, in seconds, takes one slice. It is most likely a clock that was set. */
const LONGEST_SILENCE = 3600;
/** A time that lies further back, in seconds, is from a clock that was set. */
const FURTHEST_BACK = 1;
/** After this many slices, all but short silences take one, which bounds the work for any clock. */
const PLENTY = { slices: 5_000_000, longestSilence: 0.25 } as const;

function openingOf(setup: RunSetup, { blackboard, running, ended = [] }: Start): Frame {
  const frame = Frame.opening({ setup: { ...setup, isTickless: true }, blackboards: [new Map(blackboard)] });
  for (const [node, letter] of ended) frame.statuses[node] = statusOfLetter(letter);
  for (const node of running) frame.statuses[node] = Status.Running;
  return frame;
}

export class ChangeRecorder {
  readonly recording: Recording;
  /** By node, what the source last said. A frame differs: it goes on showing a result after the node is reset. */
  #statuses: Uint8Array;
  /** The source's clock when the run's was 0. */
  #origin: number;
  /** The run's clock. */
  #now = 0;

  constructor(setup: RunSetup, start: Start, mostBytes?: number) {
    const opening = openingOf(setup, start);
    this.recording = new Recording(opening, mostBytes);
    this.#statuses = opening.statuses.map((status) => (status === Status.Running ? status : IDLE));
    this.#origin = start.time ?? 0;
    this.#beginSlice();
  }

  get setup(): RunSetup {
    return this.recording.lastChunk.opening.setup;
  }

  /** Goes on from the state that the source reports. Nothing is known of the time since its last report. */
  restart(setup: RunSetup, start: Start): void {
    const { recording } = this;
    const time = start.time ?? this.#origin + this.#now;
    this.#origin = Math.min(this.#origin, time - this.#now);
    if (start.gap || time - this.#origin > this.#now + 1) {
      recording.startChunkFrom(new Frame({ ...this.setup, isGap: true }, [new Map()]));
      this.#beginSlice();
    }
    this.#passTo(time - 1 / SLICES_PER_SECOND);
    const opening = openingOf(setup, start);
    recording.startChunkFrom(opening);
    this.#statuses = opening.statuses.map((status) => (status === Status.Running ? status : IDLE));
    this.#beginSlice();
    this.#passTo(time);
  }

  /** Throws an `InputError`, and adds nothing, if the message names a node that the tree lacks. */
  add(message: Message<'changes' | 'events'>): void {
    if (message.type === 'events') return this.#addDetails(message);
    if (message.changes.some(([, node]) => node >= this.setup.size))
      throw new InputError('live', 'The source reported a node that its tree does not have.');
    for (const [time, node, letter] of message.changes)
      this.change(time, node, letter === 'I' ? IDLE : statusOfLetter(letter));
    this.#passTo(message.time);
  }

  /** `time` is on the source's clock. One that lies in the past counts as now, and a clock that was set back goes on from there. */
  change(time: number, node: number, status: Status | typeof IDLE): void {
    const { recording } = this;
    const wasRunning = this.#statuses[node] === Status.Running;
    this.#statuses[node] = status;
    if (time - this.#origin < this.#now - FURTHEST_BACK) this.#origin = time - this.#now;
    this.#passTo(time);
    // Going idle after a result is only a reset.
    if (wasRunning ? status === Status.Running : status === IDLE) return;
    if (status === IDLE) recording.detail({ kind: 'halt', node, by: OUTSIDE });
    else {
      // A parent that reports only its result must not clear those of its children.
      const clears = status === Status.Running || this.setup.agents[0]!.outline[node]!.children.length === 0;
      if (!wasRunning) recording.enter(node, clears);
      recording.result(node, status);
    }
    recording.lastChunk.stamp(this.#now);
  }

  #addDetails({ events }: Message<'events'>): void {
    for (const event of events) {
      if (this.recording.lastChunk.isOverfull) this.#beginSlice();
      if (event[0] === 'write' || event[0] === 'delete')
        this.recording.detail({ kind: 'write', node: OUTSIDE, agent: 0, key: event[2], value: event[3] });
      else if (event[0] === 'log' && event[1] < this.setup.size)
        this.recording.detail({ kind: 'log', node: event[1], agent: 0, level: event[2], text: event[3] });
      else continue;
      this.recording.lastChunk.stamp(this.#now);
    }
  }

  #passTo(time: number): void {
    const { recording } = this;
    this.#now = Math.max(this.#now, time - this.#origin);
    for (let silence; (silence = this.#now - recording.lastChunk.times.at(-1)!) > 0;) {
      const longest = recording.lastTick < PLENTY.slices ? LONGEST_SILENCE : PLENTY.longestSilence;
      if (silence > longest) this.#beginSlice(silence);
      this.#beginSlice();
      if (silence > longest) return;
    }
  }

  #beginSlice(seconds = 1 / SLICES_PER_SECOND): void {
    if (this.recording.lastChunk.isFull) this.recording.startChunk({ setup: this.setup, blackboards: [] });
    this.recording.beginTick(seconds);
  }
}
