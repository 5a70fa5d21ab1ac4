// A tick's events, as a runner keeps them: a node's index times `EVENT_KINDS`, plus one of `EventCode` or a `Result`.

export const EventCode = { Start: 0, Resume: 4, Halt: 5 } as const;
export const EVENT_KINDS = 8;

export function nodeOfEvent(event: number): number {
  return event >> 3;
}

export function isEntry(event: number): boolean {
  return (event & 3) === 0;
}
