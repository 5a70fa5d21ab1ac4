import { EventKind, kindOfEvent, subjectOfEvent } from './event-word.ts';

/** What an event overwrites in a frame, as bits. */
const Overwrites = { Node: 1, Branch: 2, Detail: 4 } as const;
const OVERWRITES_BY_KIND = new Uint8Array(8).fill(Overwrites.Node);
OVERWRITES_BY_KIND[EventKind.Start] = Overwrites.Node | Overwrites.Branch;
OVERWRITES_BY_KIND[EventKind.Detail] = Overwrites.Detail;

/** The places, in order, of the events before `end` that later ones do not wholly overwrite. */
export function lastingEvents(events: Uint32Array, end: number, nodes: number, details: number): Uint32Array {
  const overwritten = new Uint8Array(Math.max(nodes, details));
  const lasting = new Uint32Array(Math.min(end, 2 * nodes + details));
  let first = lasting.length;
  let untouched = nodes + details;
  for (let at = end - 1; at >= 0; at--) {
    const word = events[at]!;
    const subject = subjectOfEvent(word);
    const fresh = OVERWRITES_BY_KIND[kindOfEvent(word)]! & ~overwritten[subject]!;
    if (fresh === 0) continue;
    overwritten[subject]! |= fresh;
    lasting[--first] = at;
    // Once every node and every detail has had its say, nothing earlier can show.
    if (fresh !== Overwrites.Branch && --untouched === 0) break;
  }
  return lasting.subarray(first);
}
