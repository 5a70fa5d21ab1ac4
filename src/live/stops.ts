import { type Breakpoint, countHits } from '../debugger/breakpoints.ts';
import type { Recording } from '../debugger/recording.ts';
import type { WireStop } from './protocol.ts';

/** The breakpoints that pause, as the game must watch for them from the end of the recording on. */
export function wireStops(recording: Recording, breakpoints: readonly Breakpoint[]): WireStop[] {
  const { id, outline } = recording.lastChunk.opening.setup.agents[0]!;
  const pausing = breakpoints.filter(
    ({ disabled, message, agent = id }) => !disabled && message === undefined && agent === id,
  );
  return pausing.flatMap((breakpoint): WireStop[] => {
    const { node, key, on = 'tick', condition, fromHit = 1 } = breakpoint;
    const skip =
      fromHit > 1
        ? Math.max(0, fromHit - 1 - countHits(recording, breakpoint, recording.endOf(recording.lastTick)))
        : 0;
    if (key !== undefined) return [{ key, condition, skip }];
    const uses = outline.filter((instance) => instance.node.id === node);
    // The game counts each instance's hits apart. With several, it stops at every hit and the editor counts.
    return uses.map(({ index }) => ({ node: index, on, condition, skip: uses.length > 1 ? 0 : skip }));
  });
}
