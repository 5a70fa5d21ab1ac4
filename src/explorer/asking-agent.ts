import { Agent } from '../engine/agent.ts';
import type { OpenBlackboard } from './open-blackboard.ts';

/** A listener may want to know what the agent sends, although it has no team. */
interface SendListener {
  sent?(name: string, value: unknown): void;
}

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

  override sendToTeam(name: string, value: unknown): void {
    (this.listener as SendListener | undefined)?.sent?.(name, value);
  }

  override random(): number {
    return (this.actor as Game).draw();
  }
}
