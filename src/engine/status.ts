// A bundler writes these out in place, which makes a game's bundle smaller than members of an object do.
export const Running = 1 as const;
export const Succeeded = 2 as const;
export const Failed = 3 as const;

/** What a tick of a node gives. */
export const Status = { Running, Succeeded, Failed } as const;
export type Status = (typeof Status)[keyof typeof Status];

/** `Status` as games know it. None is a number, so a count that a task returns by mistake is a fault. */
export const GameStatus = {
  Running: 'Status.Running',
  Succeeded: 'Status.Succeeded',
  Failed: 'Status.Failed',
} as const;
export type GameStatus = (typeof GameStatus)[keyof typeof GameStatus];

/** A result that ends a node's run. */
export type Outcome = typeof Status.Succeeded | typeof Status.Failed;

/** A node's answer that it did not run, in dialects that have one. A game never sees it. */
export const SKIPPED = 6;
export type Result = Status | typeof SKIPPED;

export const STATUS_WORDS = { 1: 'running', 2: 'succeeded', 3: 'failed' } as const;

export const STATUS_LETTERS = { 1: 'R', 2: 'S', 3: 'F' } as const satisfies Record<Status, string>;
export type StatusLetter = (typeof STATUS_LETTERS)[Status];

export type ResultLetter = StatusLetter | 'K';

export function letterOfResult(result: Result): ResultLetter {
  return result === SKIPPED ? 'K' : STATUS_LETTERS[result];
}

export function statusOfLetter(letter: string | undefined): Status {
  if (letter === 'R') return Status.Running;
  return letter === 'F' ? Status.Failed : Status.Succeeded;
}
