import type { Argument } from './argument.ts';
import type { PortValue } from './ports.ts';

/** What a task does in simulation. A game ignores it and supplies its own code. */
export type TaskBehaviour = { readonly task: string } & (
  | /** Its n-th call gives the n-th letter (R, S or F), cycling. */
    { readonly kind: 'pattern'; readonly results: string }
    /** Runs for a time, then gives its result. */
  | { readonly kind: 'timed'; readonly seconds: number; readonly result: 'S' | 'F' }
  /** Succeeds with this probability, from 0 to 1, and otherwise fails. */
  | { readonly kind: 'chance'; readonly chance: number }
  /** Succeeds if the expression over the blackboard holds. */
  | { readonly kind: 'expression'; readonly expression: string }
  /** For the user's own composite or decorator: the node type to simulate it as, and values for that type's ports. */
  | { readonly kind: 'actsLike'; readonly type: string; readonly ports?: readonly PortValue[] }
  /** The autopilot decides. Only a run has this: no project is saved with it. */
  | { readonly kind: 'autopilot'; readonly role: 'action' | 'condition' }
  /** JavaScript, run in the sandbox. */
  | { readonly kind: 'code'; readonly code: string }
  /** One of the world's ready-made tasks. `args` stand in for those that a node leaves out. */
  | { readonly kind: 'world'; readonly action: string; readonly args: readonly Argument[] }
);
