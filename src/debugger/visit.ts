import { BY_USER } from '../engine/events.ts';
import type { Result } from '../engine/status.ts';
import type { RunEvent } from './chunk.ts';

/** One entry into a node within a tick, with all that happened before it gave its result. */
export interface Visit {
  readonly node: number;
  readonly starting: boolean;
  readonly parent: Visit | undefined;
  readonly children: Visit[];
  /** The cursor counts just past its entry and its result. It has no result while the events end inside it. */
  readonly entered: number;
  left?: number;
  /** The count at which its work began: past its entry, and past what the user wrote while paused there. */
  began: number;
  status?: Result;
  /** The error that made it fail. */
  fault?: string;
  forced?: boolean;
  /** Why it decided as it did, if it or its type says. */
  reason?: string;
  /** Its children's, if it chooses by score. */
  scores?: readonly number[];
  /** It runs beside its parent's main child, and decides nothing. */
  isService?: boolean;
}

/** A tick's events as nested visits, in order of entry. */
export function visitsOf(events: readonly RunEvent[]): Visit[] {
  const visits: Visit[] = [];
  let open: Visit | undefined;
  events.forEach((event, passed) => {
    if (event.kind === 'enter') {
      const visit: Visit = {
        node: event.node,
        starting: event.starting,
        parent: open,
        children: [],
        entered: passed + 1,
        began: passed + 1,
      };
      open?.children.push(visit);
      visits.push((open = visit));
    }
    if (event.node === BY_USER && open?.began === passed) open.began++;
    if (event.kind === 'log' && event.level === 'fault') {
      // An engine may blame a node further up, such as a loop that never ends.
      let blamed = open;
      while (blamed && blamed.node !== event.node) blamed = blamed.parent;
      if (blamed) blamed.fault = event.text;
    }
    if (open?.node !== event.node) return;
    if (event.kind === 'forced') open.forced = true;
    if (event.kind === 'reason') open.reason = event.text;
    if (event.kind === 'scores') open.scores = event.scores;
    if (event.kind !== 'result') return;
    Object.assign(open, { left: passed + 1, status: event.status });
    open = open.parent;
  });
  return visits;
}

/** The innermost visit that a cursor is in, counting its entry and its result as inside it. */
export function visitAround(visits: readonly Visit[], count: number): Visit | undefined {
  return visits.findLast(({ entered, left = Infinity }) => entered <= count && count <= left);
}
