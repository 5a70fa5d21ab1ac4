import { Team as EngineTeam } from '../engine/team.ts';
import { insist } from './load.ts';

/** Agents that share their team keys and hear each other's events. They may be of different programs. */
export interface Team {
  /** Each member sees the event throughout the next tick that it begins. */
  send(name: string, value?: unknown): void;
}

export function insistEventName(name: unknown): void {
  insist(typeof name === 'string' && name !== '', "An event's name", 'text that is not empty');
}

export const Team: new () => Team = class extends EngineTeam {
  override send(name: string, value?: unknown): void {
    insistEventName(name);
    super.send(name, value);
  }
};

export function insistTeam(team: unknown): asserts team is EngineTeam | undefined {
  insist(team === undefined || team instanceof Team, 'team', 'what new Team() gave');
}
