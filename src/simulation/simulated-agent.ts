import { Agent } from '../engine/agent.ts';
import type { Status } from '../engine/status.ts';
import type { Pilot } from './autopilot/pilot.ts';

export type Call = readonly [task: string, status: Status];

/** An agent whose random numbers a run can lay down. */
export class SimulatedAgent extends Agent {
  /** The next numbers of this tick. The seed moves on as it would have. */
  draws: number[] | undefined;
  pilot: Pilot | undefined;
  /** If the run `notesCalls`, what tasks have given in this tick, apart from uses with stubs of their own. */
  calls: Call[] | undefined;

  override random(): number {
    const drawn = super.random();
    return this.draws?.shift() ?? drawn;
  }
}
