/** What a tick of a node gives. */
export const Status = { Running: 1, Succeeded: 2, Failed: 3 } as const;
export type Status = (typeof Status)[keyof typeof Status];

/** A result that ends a node's run. */
export type Outcome = typeof Status.Succeeded | typeof Status.Failed;

export const STATUS_LETTERS = { 1: 'R', 2: 'S', 3: 'F' } as const satisfies Record<Status, string>;
export type StatusLetter = (typeof STATUS_LETTERS)[Status];

export function statusOfLetter(letter: string | undefined): Status {
  if (letter === 'R') return Status.Running;
  return letter === 'F' ? Status.Failed : Status.Succeeded;
}
