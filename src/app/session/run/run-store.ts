import type { Breakpoint } from '../../../debugger/breakpoints.ts';
import type { Playhead } from '../../../debugger/playhead.ts';
import type { SimulatedRun } from '../../../debugger/simulated-run.ts';
import type { Stop } from '../../../debugger/stops.ts';
import { DEFAULT_SEED } from '../../../engine/random.ts';
import type { Outcome } from '../../../engine/status.ts';
import type { Ability } from '../../../live/link.ts';
import type { Json } from '../../../model/project.ts';
import type { TaskBehaviour } from '../../../model/task-behaviour.ts';
import { openProject, projectStore } from '../project-store.ts';

/** A running game that a recording comes from. */
export interface Game {
  can(ability: Ability): boolean;
  tasks(): readonly string[] | undefined;
  /** Whether its ticks are arriving. */
  isRunning(): boolean;
  /** Asks the game for one tick, and calls `retry` when it arrives, or asks it to keep running. */
  request(amount: 'tick' | 'flow', retry: () => void): void;
  /** Writes to the agent's blackboard. Throws a `Refusal` if it cannot now. */
  set(key: string, value: Json): void;
  /** Posts an event to the agent, and refuses as `set` does. */
  send(event: string, value: Json): void;
  /** Makes the node give that result when it is next ticked. */
  force(node: number, status: Outcome): void;
  /** Whether it waits before the breakpoint's node by itself, so that the entry which follows is no second stop. */
  waitsAt(breakpoint: Breakpoint): boolean;
}

/** How a run that the explorer found comes about. */
export interface OpenRoute {
  readonly title: string;
  readonly story: string;
  /** Its last. */
  readonly tick: number;
  /** Those that it was given, which the user did not switch. */
  readonly stubs: readonly TaskBehaviour[];
}

/** Where a run's events come from. Only a simulation can be changed in the past. */
export type RunSource = { readonly playhead: Playhead } & (
  | { readonly kind: 'simulation'; readonly run: SimulatedRun; readonly route?: OpenRoute }
  | { readonly kind: 'live'; readonly game: Game }
  | { readonly kind: 'recording' }
);

/** The source's parts change in place; `revision` tells views when they have. */
export interface RunState {
  /** Absent until the first tick, and again after a reset. */
  readonly source: RunSource | undefined;
  /** No two states of any run share one. */
  readonly revision: number;
  /** A recent revision, and the time when it was taken. */
  readonly sample: { readonly revision: number; readonly time: number };
  /** The id of the agent that the user has chosen to watch. */
  readonly agent: string | undefined;
  readonly playing: boolean;
  /** For the next run. */
  readonly seed: number;
  /** Ticks a second. */
  readonly speed: number;
  /** Why the run paused by itself, until the cursor next moves. */
  readonly stop: Stop | undefined;
  /** The kind of step that was taken last, which Step back takes back. Over and out step by `branch`. */
  readonly stride: 'tick' | 'node' | 'branch';
}

export const REAL_TIME = 60;
export const SPEEDS = [1, 2, 5, 10, 30, REAL_TIME, 120, 300, 600] as const;

export const runStore = projectStore<RunState>(() => ({
  source: undefined,
  revision: 0,
  sample: { revision: 0, time: 0 },
  agent: undefined,
  playing: false,
  seed: DEFAULT_SEED,
  speed: REAL_TIME,
  stop: undefined,
  stride: 'tick',
}));

const SAMPLE_MS = 100;
let lastRevision = 0;

export function publishRun(patch: Partial<RunState> = {}, project = openProject()): void {
  const store = runStore.of(project);
  const { playing, sample } = { ...store.getState(), ...patch };
  const now = { revision: ++lastRevision, time: performance.now() };
  const isDue = !playing || now.time - sample.time >= SAMPLE_MS;
  store.setState({ ...patch, revision: now.revision, sample: isDue ? now : sample });
}

export function simulationOf({ source }: RunState): Extract<RunSource, { kind: 'simulation' }> | undefined {
  return source?.kind === 'simulation' ? source : undefined;
}

/** Whether the run is a game's or a recording, on which stubs and the autopilot have no effect. */
export function isFromOutside({ source }: RunState): boolean {
  return !!source && source.kind !== 'simulation';
}

/** Whether the run knows changes and their times, but no ticks. */
export function isTickless({ source }: RunState = runStore.getState()): boolean {
  return !!source?.playhead.recording.isTickless;
}

/** Whether the run's source can do that. Only a game or a robot may be unable to. */
export function sourceCan({ source }: RunState, ability: Ability): boolean {
  return source?.kind !== 'live' || source.game.can(ability);
}

/** Whether the run is of one agent in a game that can stop for its others too. */
export function canStopForAny({ source }: RunState): boolean {
  return source?.kind === 'live' && source.game.can('any');
}

/** The tasks that the attached game says that it has. */
export function gameTasksOf({ source }: RunState): readonly string[] | undefined {
  return source?.kind === 'live' ? source.game.tasks() : undefined;
}

export function tickOf({ source }: RunState): number {
  return source?.playhead.cursor.tick ?? 0;
}

/** The node that the cursor is on. A pause, and a step over or out, have one also at the very end of a tick. */
export function nodeAtCursor({ source, stop, stride }: RunState): number | undefined {
  // One character can change another's key, and its node is then no part of the run that is shown.
  if (stop && stop.node < 0) return undefined;
  const playhead = source?.playhead;
  return stride === 'branch' ? playhead?.latestNode : (playhead?.node ?? stop?.node);
}
