import type { LogLevel } from '../engine/events.ts';
import type { Instance } from '../engine/outline.ts';
import { nodeOnStage } from '../simulation/stage.ts';
import type { Cursor } from './cursor.ts';
import { EventKind, kindOfEvent } from './event-word.ts';
import type { Recording } from './recording.ts';

export interface LogLine {
  readonly cursor: Cursor;
  readonly level: LogLevel;
  readonly text: string;
  readonly instance: Instance | undefined;
}

/** The latest lines logged up to the cursor, oldest first. */
export function logUpTo(recording: Recording, upTo: Cursor, limit: number): LogLine[] {
  const lines: LogLine[] = [];
  for (const chunk of recording.chunks.toReversed()) {
    if (lines.length >= limit) break;
    if (chunk.firstTick > upTo.tick || !chunk.details.some(({ kind }) => kind === 'log')) continue;
    for (
      let tick = Math.min(upTo.tick, chunk.lastTick);
      tick >= chunk.firstTick && lines.length < limit;
      tick--
    ) {
      for (let count = tick === upTo.tick ? upTo.count : chunk.eventCount(tick); count > 0; count--) {
        if (kindOfEvent(chunk.events[chunk.startOf(tick) + count - 1]!) !== EventKind.Detail) continue;
        const event = chunk.eventBefore({ tick, count })!;
        if (event.kind !== 'log') continue;
        const instance = nodeOnStage(chunk.opening.stage, event.node)?.instance;
        lines.push({ cursor: { tick, count }, level: event.level, text: event.text, instance });
      }
    }
  }
  return lines.slice(0, limit).toReversed();
}
