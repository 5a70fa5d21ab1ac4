import type { LogLevel } from '../engine/events.ts';
import type { Instance } from '../engine/outline.ts';
import { nodeInSetup } from '../simulation/run-setup.ts';
import { type Breakpoint, hitsIn } from './breakpoints.ts';
import { type Cursor, compareCursors, isBefore } from './cursor.ts';
import type { Recording } from './recording.ts';
import { detailsBack } from './scan.ts';

export interface LogLine {
  readonly cursor: Cursor;
  readonly level: LogLevel;
  readonly text: string;
  readonly instance: Instance | undefined;
  /** The agent's name, where there are several. */
  readonly agent: string | undefined;
}

/** The latest lines up to the cursor, from nodes and from breakpoints with messages, oldest first. */
export function logUpTo(
  recording: Recording,
  upTo: Cursor,
  limit: number,
  breakpoints: readonly Breakpoint[] = [],
): LogLine[] {
  const lineOf = (
    cursor: Cursor,
    level: LogLevel,
    text: string,
    { node, agent }: { node: number; agent: number },
  ): LogLine => {
    const { setup } = recording.chunkAt(cursor.tick).opening;
    return {
      cursor,
      level,
      text,
      instance: nodeInSetup(setup, node)?.instance,
      agent: setup.agents.length > 1 ? setup.agents[agent]?.name : undefined,
    };
  };
  const logged = detailsBack(recording, upTo, limit, (detail) => detail.kind === 'log');
  const lines = logged.map(({ cursor, event }) => lineOf(cursor, event.level, event.text, event));
  for (const breakpoint of breakpoints.filter(({ message }) => message !== undefined)) {
    const enough = lines.length + limit;
    for (const chunk of recording.chunks.toReversed()) {
      if (lines.length >= enough) break;
      const hits =
        chunk.firstTick > upTo.tick
          ? []
          : hitsIn(recording, chunk, breakpoint, breakpoints).filter(({ cursor }) => !isBefore(upTo, cursor));
      lines.push(...hits.slice(-limit).map((hit) => lineOf(hit.cursor, 'break', hit.text ?? '', hit)));
    }
  }
  return lines.toSorted((first, second) => compareCursors(first.cursor, second.cursor)).slice(-limit);
}
