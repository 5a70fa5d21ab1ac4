import type { Agent } from '../engine/agent.ts';
import type { LogLevel, TaskEvent, Timer } from '../engine/events.ts';
import type { Result, Status } from '../engine/status.ts';
import type { Step } from '../engine/step.ts';
import type { WorldState } from './world/state.ts';

/** An event that carries more than a node. `node` is `OUTSIDE` where no node caused it. */
export type Detail =
  | { readonly kind: 'timer'; readonly node: number; readonly timer: Timer }
  /** The user has forced the result that follows. */
  | { readonly kind: 'forced'; readonly node: number }
  /** See `Listener.reason`. */
  | { readonly kind: 'reason'; readonly node: number; readonly text: string }
  /** See `Listener.scores`. */
  | { readonly kind: 'scores'; readonly node: number; readonly scores: readonly number[] }
  /** The agent sees this event throughout the tick. */
  | {
      readonly kind: 'event';
      readonly node: number;
      readonly agent: number;
      readonly name: string;
      readonly value: unknown;
    }
  | { readonly kind: 'world'; readonly node: number; readonly state: WorldState }
  | { readonly kind: 'halt'; readonly node: number; readonly by: number }
  /** An undefined value means that the key was deleted. A team key changes for all its `holdersOf`. */
  | {
      readonly kind: 'write';
      readonly node: number;
      readonly agent: number;
      readonly key: string;
      readonly value: unknown;
    }
  | {
      readonly kind: 'log';
      readonly node: number;
      readonly agent: number;
      readonly level: LogLevel;
      readonly text: string;
    };

/** Takes the events of a whole run, in order. Node indexes are run-wide: see `RunAgent.offset`. */
export interface EventSink {
  enter(node: number, starting: boolean): void;
  result(node: number, status: Result): void;
  /** See `WalkingListener`. The agent's node indexes begin at `offset`. */
  walk?(agent: Agent, top: Step, offset: number): Status;
  /** Not an event of the run: see `Listener.task`. */
  task?(node: number, event: TaskEvent): void;
  detail(detail: Detail): void;
}
