import type { Program } from '../api.ts';

// oxlint-disable-next-line typescript/no-explicit-any -- programs of any actor and blackboard may share a link
type AnyProgram = Program<any, any>;

export type Programs = AnyProgram | readonly AnyProgram[];

export interface ConnectOptions {
  /** What the editor calls the game, and knows it by after a restart. */
  readonly name?: string;
  /** The editor's port on this machine: 7420 unless given. */
  readonly port?: number;
}

export interface Connection {
  /** Releases any hold, and stops looking for the editor. */
  close(): void;
}
