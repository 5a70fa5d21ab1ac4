import { Agent } from '../engine/agent.ts';
import type { Pilot } from './autopilot/pilot.ts';

/** An agent whose random numbers a run can lay down. */
export class SimulatedAgent extends Agent {
  /** The next numbers of this tick. The seed moves on as it would have. */
  draws: number[] | undefined;
  pilot: Pilot | undefined;

  override random(): number {
    const drawn = super.random();
    return this.draws?.shift() ?? drawn;
  }
}
