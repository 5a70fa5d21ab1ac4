import type { LogLevel } from '../engine/events.ts';
import type { Input } from '../engine/input.ts';
import type { GameStatus as Status } from '../engine/status.ts';
import type { TaskContext as EngineContext } from '../engine/task.ts';
import type { Json } from '../model/project.ts';
import type { Team } from './team.ts';

export type AnyBoard = Record<string, unknown>;

/** An agent's shared memory. `Board` gives each key's type. A missing key reads as null. */
export interface Blackboard<Board = AnyBoard> {
  get<Key extends keyof Board & string>(key: Key): Board[Key];
  has(key: keyof Board & string): boolean;
  set<Key extends keyof Board & string>(key: Key, value: Board[Key]): void;
  delete(key: keyof Board & string): void;
  entries(): [string, unknown][];
}

/** After an `await`, reading `isStarting`, `args`, `state` or `signal` throws: take them before it. */
export interface TaskContext<Board = AnyBoard, Args = readonly unknown[]> extends Omit<
  EngineContext,
  'args' | 'blackboard'
> {
  /** The node's arguments, with `$key` read from the blackboard. */
  readonly args: Args;
  readonly blackboard: Blackboard<Board>;
  /** Aborted if this run of the node is halted, or the agent disposed of. */
  readonly signal: AbortSignal;
}

/** True succeeds and false fails. A promise runs until it settles, and succeeds if it has no value. */
export type TaskResult = Status | boolean | PromiseLike<Status | boolean | void>;

export type Task<Actor, Board = AnyBoard, Args = readonly unknown[]> =
  | ((actor: Actor, task: TaskContext<Board, Args>) => TaskResult)
  | {
      tick: (actor: Actor, task: TaskContext<Board, Args>) => TaskResult;
      /** Called once if the task is interrupted while running. */
      halt?: (actor: Actor, task: TaskContext<Board, Args>) => void;
    };

export interface CompileOptions<Actor> {
  /** The name of the tree to run, in place of the project's entry. */
  readonly tree?: string;
  /** Hears of each fault, such as an expression over values of the wrong type. The node fails. By default, `console.error`. */
  readonly onError?: (error: Error, actor: Actor) => void;
  /** Hears the log nodes and `task.log`. By default, the console. */
  readonly onLog?: (text: string, level: Exclude<LogLevel, 'fault'>, actor: Actor) => void;
}

/** Like `Partial`, but a key such as "constructor", which every object seems to have, may be left out too. */
type SomeOf<Board> = {
  readonly [Key in keyof Board]?:
    Board[Key] | (Key extends keyof typeof Object.prototype ? (typeof Object.prototype)[Key] : never);
};

export interface SpawnOptions<Board = AnyBoard> {
  /** The name of the tree to run, in place of the program's entry. It is compiled on first use. */
  readonly tree?: string;
  /** What the editor calls this agent. */
  readonly name?: string;
  /** Seeds the random nodes. Without it, a program's agents get 1, 2, 3…: each its own, and the same every game. */
  readonly seed?: number;
  /** Starting values, over those that the project declares and those that the team has. */
  readonly blackboard?: SomeOf<Board> | ReadonlyMap<keyof Board & string, unknown>;
  readonly input?: Input;
  /** Without one, the agent is a team of one. */
  readonly team?: Team;
}

/** A compiled project, shared by all of its agents. */
export interface Program<Actor, Board = AnyBoard> {
  /** The actor is handed to each of this agent's tasks. Throws a `CompileError` if the tree cannot run. */
  spawn(actor: Actor, options?: SpawnOptions<Board>): Agent<Actor, Board>;
  /** A new agent that goes on from a saved one. Throws, naming the cause, if the data does not fit this tree. */
  restore(
    actor: Actor,
    saved: SavedAgent,
    options?: Omit<SpawnOptions<Board>, 'seed' | 'tree'>,
  ): Agent<Actor, Board>;
}

/** One character's run of a program. */
export interface Agent<Actor, Board = AnyBoard> {
  readonly actor: Actor;
  readonly name: string | undefined;
  readonly blackboard: Blackboard<Board>;
  /** What the input nodes see. Replace it, or change its sets, between ticks. */
  input: Input;
  /**
   * Runs the tree once, `dt` seconds (1/60 unless given) after the tick before, and gives the root's status.
   * What a task throws comes out of here; the next tick tries that task again.
   */
  tick(dt?: number): Status;
  /** The agent sees the event throughout the next tick that it begins. Of several with one name, the last value holds. */
  send(name: string, value?: unknown): void;
  /** Throws if the agent holds anything but JSON data. `omit` names the keys, parameters, locals and events to leave out. */
  save(options?: { readonly omit?: readonly ((keyof Board & string) | (string & {}))[] }): SavedAgent;
  /** Halts its running tasks and ends it for good. From within its own tick, that happens as the tick ends. */
  dispose(): void;
}

export type SavedValues = readonly (readonly [name: string, value: Json])[];

export interface SavedNode {
  /** Its id, after those of the references that lead to it. */
  readonly id: string;
  readonly type: string;
  readonly task?: string;
  /** For an id that only counts nodes: branches around it, with and without their arguments, and its place in each. */
  readonly places?: readonly (readonly [hash: number, offset: number])[];
  readonly progress: number;
  /** The ids of a running node's children, by which its progress counts. */
  readonly children?: readonly string[];
  /** Timers and counts. Those that JSON cannot hold are text. */
  readonly numbers: readonly (number | string)[];
  /** A task's `state`, or the list of a forEach. */
  readonly state?: Json;
  /** On the root of a running tree: its parameters and locals, by the names that the tree gives them. */
  readonly keys?: SavedValues;
}

/** Plain JSON data. */
export interface SavedAgent {
  readonly format: 'tickwood-agent';
  readonly version: 1;
  readonly name?: string;
  /** The tree that it chose, if it did. */
  readonly tree?: string;
  readonly clock: number;
  readonly random: number;
  readonly blackboard: SavedValues;
  /** Those that its next tick will see. */
  readonly events?: SavedValues;
  /** Declared keys that the agent no longer had. */
  readonly deleted: readonly string[];
  /** Those that have any state. */
  readonly nodes: readonly SavedNode[];
}
