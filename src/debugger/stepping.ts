import { BY_USER } from '../engine/events.ts';
import { nodeInSetup } from '../simulation/run-setup.ts';
import type { Chunk } from './chunk.ts';
import type { Cursor } from './cursor.ts';
import type { Recording } from './recording.ts';
import { eventsOfTick } from './scan.ts';
import { type Visit, visitAround, visitsOf } from './visit.ts';

function isOfAgent({ opening: { setup } }: Chunk, node: number, agent: string | undefined): boolean {
  return agent === undefined || setup.agents[nodeInSetup(setup, node)!.agent]!.id === agent;
}

/** With an agent's id, only that agent's nodes are stops. */
function isNodeStop(chunk: Chunk, cursor: Cursor, agent: string | undefined): boolean {
  const event = chunk.eventBefore(cursor);
  return (event?.kind === 'enter' || event?.kind === 'halt') && isOfAgent(chunk, event.node, agent);
}

/** The end of the cursor's tick or, from there, of the next one. That tick must be recorded. */
export function nextTickEnd(recording: Recording, cursor: Cursor): Cursor {
  const end = recording.endOf(cursor.tick);
  return cursor.count < end.count ? end : recording.endOf(cursor.tick + 1);
}

export function previousTickEnd(recording: Recording, cursor: Cursor): Cursor {
  return recording.endOf(Math.max(cursor.tick - 1, recording.start.tick));
}

/** The next node that is entered or halted. The end of each tick is a stop too, so that its results are seen. */
export function nextNodeStop(recording: Recording, cursor: Cursor, agent?: string): Cursor {
  const end = nextTickEnd(recording, cursor);
  const chunk = recording.chunkAt(end.tick);
  for (let count = end.tick === cursor.tick ? cursor.count + 1 : 1; count < end.count; count++) {
    if (isNodeStop(chunk, { tick: end.tick, count }, agent)) return { tick: end.tick, count };
  }
  return end;
}

/** A user's write counts as part of the pause that it was made in. Gives the count before such writes. */
export function beforeUsersWrites(recording: Recording, { tick, count }: Cursor): number {
  const chunk = recording.chunkAt(tick);
  while (chunk.eventBefore({ tick, count })?.node === BY_USER) count--;
  return count;
}

export function previousNodeStop(recording: Recording, cursor: Cursor, agent?: string): Cursor {
  const chunk = recording.chunkAt(cursor.tick);
  let count = beforeUsersWrites(recording, cursor);
  while (--count > 0)
    if (isNodeStop(chunk, { tick: cursor.tick, count }, agent)) return { tick: cursor.tick, count };
  return previousTickEnd(recording, cursor);
}

/**
 * Moves over a whole node, or out of the one that the cursor is in: forwards to its result, backwards
 * to its entry. From a node's own far end, it goes on to its next sibling, or else to its parent.
 * With an agent's id, it keeps to that agent's nodes.
 */
export function stepAround(
  recording: Recording,
  cursor: Cursor,
  how: 'over' | 'out',
  step: -1 | 1,
  agent?: string,
): Cursor | undefined {
  const end = recording.endOf(cursor.tick);
  const chunk = recording.chunkAt(cursor.tick);
  const visits = visitsOf(eventsOfTick(recording, end)).filter(({ node }) => isOfAgent(chunk, node, agent));
  const here = visitAround(visits, cursor.count);
  const [nearEnd, farEnd] = step > 0 ? (['entered', 'left'] as const) : (['left', 'entered'] as const);
  const at = (count: number | undefined): Cursor | undefined =>
    count === undefined || count === cursor.count ? undefined : { tick: cursor.tick, count };
  const entryBeside = (nodes: readonly Visit[]): Cursor | undefined =>
    at(
      (step > 0
        ? nodes.find(({ entered }) => entered > cursor.count)
        : nodes.findLast(({ entered }) => entered < cursor.count)
      )?.entered,
    );
  if (!here) return entryBeside(visits.filter(({ parent }) => !parent));
  // A halted node has no visit of its own: the cursor is between the children of the node that halts it.
  if (chunk.eventBefore(cursor)?.kind === 'halt')
    return (how === 'over' ? entryBeside(here.children) : undefined) ?? at(here[farEnd]);
  if (how === 'out') return at((here.parent ?? here)[farEnd]);
  const siblings = here.parent?.children ?? [];
  const sibling = siblings[siblings.indexOf(here) + step];
  // Backwards, a sibling is passed whole, since nothing is to be seen at its result that was not at this node's entry.
  return at(here[farEnd]) ?? at(sibling?.[step > 0 ? nearEnd : farEnd]) ?? at(here.parent?.[farEnd]);
}
