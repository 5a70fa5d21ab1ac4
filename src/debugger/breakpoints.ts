import type { Id } from '../model/project.ts';
import { nodeOnStage } from '../simulation/stage.ts';
import type { Cursor } from './cursor.ts';
import { EventKind, kindOfEvent } from './event-word.ts';
import type { Recording } from './recording.ts';

/** Pauses whenever any use of the node is entered. */
export interface Breakpoint {
  readonly node: Id;
}

export interface Stop {
  readonly cursor: Cursor;
  readonly reason: 'breakpoint' | 'fault';
}

/** The first point after `from`, up to the end of the tick `to` is in, at which the debugger must pause. */
export function findStop(
  recording: Recording,
  from: Cursor,
  to: Cursor,
  breakpoints: readonly Breakpoint[],
): Stop | undefined {
  const chunk = recording.chunkAt(to.tick);
  const start = chunk.startOf(to.tick);
  for (let count = from.tick === to.tick ? from.count + 1 : 1; count <= to.count; count++) {
    if (breakpoints.length === 0 && kindOfEvent(chunk.events[start + count - 1]!) !== EventKind.Detail)
      continue;
    const cursor = { tick: to.tick, count };
    const event = chunk.eventBefore(cursor)!;
    if (event.kind === 'log' && event.level === 'fault') return { cursor, reason: 'fault' };
    if (event.kind === 'log' && event.level === 'break') return { cursor, reason: 'breakpoint' };
    if (event.kind !== 'enter') continue;
    const id = nodeOnStage(chunk.opening.stage, event.node)?.instance.node.id;
    if (breakpoints.some(({ node }) => node === id)) return { cursor, reason: 'breakpoint' };
  }
  return undefined;
}
