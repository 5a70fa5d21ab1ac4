import { SKIPPED, Status } from '../engine/status.ts';

/** A recorded event is one 32-bit word: its kind, and a node index or an index into its chunk's details. */
export const EventKind = { Resume: 0, ...Status, Start: 4, Detail: 5, Skipped: SKIPPED } as const;
export type EventKind = (typeof EventKind)[keyof typeof EventKind];

const KIND_BITS = 3;

export function packEvent(kind: EventKind, subject: number): number {
  return (subject << KIND_BITS) | kind;
}

export function kindOfEvent(word: number): EventKind {
  return (word & ((1 << KIND_BITS) - 1)) as EventKind;
}

export function subjectOfEvent(word: number): number {
  return word >>> KIND_BITS;
}
