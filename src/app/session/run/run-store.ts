import { create } from 'zustand';
import type { Playhead } from '../../../debugger/playhead.ts';
import type { SimulatedRun } from '../../../debugger/simulated-run.ts';
import type { Stop } from '../../../debugger/stops.ts';
import { DEFAULT_SEED } from '../../../engine/random.ts';
import type { Json } from '../../../model/project.ts';

/** A running game that a recording comes from. */
export interface Remote {
  /** Whether its ticks are arriving. */
  isRunning(): boolean;
  /** Asks for one more tick, calling `retry` when that has come, or for ticks to flow. */
  request(amount: 'tick' | 'flow', retry: () => void): void;
  /** Writes to the agent's blackboard. Throws a `Refusal` if it cannot now. */
  set(key: string, value: Json): void;
}

export interface Session {
  readonly remote?: Remote;
  /** Absent for a recording that can be watched, but not changed or continued. */
  readonly run?: SimulatedRun;
  readonly playhead: Playhead;
}

/** The session's parts change in place; `revision` tells views when they have. */
export interface RunState {
  /** Absent until the first tick, and again after a reset. */
  readonly session: Session | undefined;
  readonly revision: number;
  /** The id of the agent that the user has chosen to watch. */
  readonly agent: string | undefined;
  readonly playing: boolean;
  /** For the next run. */
  readonly seed: number;
  /** Ticks a second. */
  readonly speed: number;
  /** Why the run paused by itself, until the cursor next moves. */
  readonly stop: Stop['reason'] | undefined;
  /** What Step back takes back: the kind of step that was taken last. */
  readonly stride: 'tick' | 'node';
}

export const REAL_TIME = 60;
export const SPEEDS = [1, 2, 5, 10, 30, REAL_TIME, 120, 300, 600] as const;

export const useRun = create<RunState>(() => ({
  session: undefined,
  revision: 0,
  agent: undefined,
  playing: false,
  seed: DEFAULT_SEED,
  speed: REAL_TIME,
  stop: undefined,
  stride: 'tick',
}));

export function publishRun(patch: Partial<RunState> = {}): void {
  useRun.setState(({ revision }) => ({ ...patch, revision: revision + 1 }));
}

export function tickOf({ session }: RunState): number {
  return session?.playhead.cursor.tick ?? 0;
}
