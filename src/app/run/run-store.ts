import { create } from 'zustand';
import type { Stop } from '../../debugger/breakpoints.ts';
import type { Playhead } from '../../debugger/playhead.ts';
import type { SimulatedRun } from '../../debugger/simulated-run.ts';

export interface Session {
  readonly run: SimulatedRun;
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
