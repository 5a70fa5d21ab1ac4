import { Agent as EngineAgent } from '../engine/agent.ts';
import type { Blackboard } from '../engine/blackboard.ts';
import { DEFAULT_DT } from '../engine/clock.ts';
import type { Input } from '../engine/input.ts';
import type { Status } from '../engine/status.ts';

export interface SpawnOptions {
  /** Seeds the random nodes. Without it, a program's agents get 1, 2, 3…: each its own, and the same every game. */
  readonly seed?: number;
  /** Starting values, over those that the project declares. */
  readonly blackboard?: Readonly<Record<string, unknown>> | ReadonlyMap<string, unknown>;
  readonly input?: Input;
}

/** One character's run of a program. */
export interface Agent<Actor> {
  readonly actor: Actor;
  readonly blackboard: Blackboard;
  /** What the input nodes see. Replace it, or change its sets, between ticks. */
  input: Input;
  /**
   * Runs the tree once, `dt` seconds (1/60 unless given) after the tick before, and gives the root's status.
   * What a task throws comes out of here; the next tick tries that task again.
   */
  tick(dt?: number): Status;
}

export class GameAgent<Actor> extends EngineAgent implements Agent<Actor> {
  declare readonly actor: Actor;

  override tick(dt = DEFAULT_DT): Status {
    // One NaN in the clock would stop every timer for good.
    if (!Number.isFinite(dt) || dt < 0) throw new RangeError(`dt must be 0 or more seconds, but is ${dt}.`);
    return super.tick(dt);
  }
}
