import type { Chunk, RunEvent } from './chunk.ts';
import { type Cursor, isBefore } from './cursor.ts';
import type { Frame } from './frame.ts';
import type { Recording } from './recording.ts';

/** A cursor over a recording, with the frame at that cursor. */
export class Playhead {
  readonly recording: Recording;
  cursor: Cursor;
  /** Changed in place as the cursor moves forward. */
  frame: Frame;
  /** Where the frame came from. The recording may have dropped it since. */
  #chunk: Chunk;

  constructor(recording: Recording) {
    this.recording = recording;
    this.cursor = recording.start;
    this.frame = recording.frameAt(this.cursor);
    this.#chunk = recording.chunkAt(this.cursor.tick);
  }

  get isBetweenTicks(): boolean {
    return this.cursor.count === this.recording.endOf(this.cursor.tick).count;
  }

  get isAtEnd(): boolean {
    return this.cursor.tick === this.recording.lastTick && this.isBetweenTicks;
  }

  /** The event that the cursor has just passed. */
  get event(): RunEvent | undefined {
    return this.recording.chunkAt(this.cursor.tick).eventBefore(this.cursor);
  }

  /** The node that the cursor is on, if it is inside a tick. */
  get node(): number | undefined {
    return this.isBetweenTicks ? undefined : this.latestNode;
  }

  /** The last node that did anything in the cursor's tick, up to the cursor. */
  get latestNode(): number | undefined {
    const chunk = this.recording.chunkAt(this.cursor.tick);
    for (let { count } = this.cursor; count > 0; count--) {
      const { node } = chunk.eventBefore({ tick: this.cursor.tick, count })!;
      if (node >= 0) return node;
    }
    return undefined;
  }

  seek(cursor: Cursor): void {
    const chunk = this.recording.chunkAt(cursor.tick);
    if (isBefore(cursor, this.cursor) || chunk !== this.#chunk) return this.reload(cursor);
    chunk.replay(this.frame, this.cursor, cursor);
    this.cursor = cursor;
  }

  /** Like `seek`, for when the recording has changed behind the cursor. */
  reload(cursor: Cursor): void {
    this.cursor = cursor;
    this.#chunk = this.recording.chunkAt(cursor.tick);
    this.frame = this.#chunk.frameAt(cursor);
  }
}
