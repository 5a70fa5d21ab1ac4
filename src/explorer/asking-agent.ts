import { Agent } from '../engine/agent.ts';
import type { OpenBlackboard } from './open-blackboard.ts';

interface Game {
  readonly board: OpenBlackboard;
  eventValue(name: string): unknown;
  draw(): number;
}

/** An agent whose actor decides its keys, events and random numbers. */
export class AskingAgent extends Agent {
  override get blackboard(): OpenBlackboard {
    return (this.actor as Game).board;
  }

  override eventValue(name: string): unknown {
    return (this.actor as Game).eventValue(name);
  }

  override random(): number {
    return (this.actor as Game).draw();
  }
}
