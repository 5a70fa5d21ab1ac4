import { Status } from '../../engine/status.ts';
import { LINK_LIMITS } from '../../live/link.ts';
import type { GameAgent } from '../agent.ts';
import type { Probe } from './probe.ts';
import { BEATS_A_SECOND } from './wire.ts';
import { wireName } from './wire-value.ts';

const SILENT_BEATS = 30 * BEATS_A_SECOND;

/** An agent carries its entry, since a search of a map would cost as much as its tick. It comes back as itself too. */
const ENTRY = Symbol('live link');

export interface Entry {
  readonly roster: Roster;
  readonly id: string;
  readonly name: string;
  /** What its ticks give during a hold. */
  status: Status;
  /** The last step in which it ticked. */
  step: number;
  /** Zero while it is not listed. */
  beatsLeft: number;
  probe: Probe | undefined;
}

/** The agents that have ticked lately. It lets go of the others, which a game need not dispose of. */
export class Roster {
  readonly listed = new Map<GameAgent, Entry>();
  hasChanged = false;
  #count = 0;

  /** Notes that the game has ticked the agent. */
  see(agent: GameAgent & { [ENTRY]?: Entry }): Entry {
    let entry = agent[ENTRY];
    if (entry?.roster !== this) entry = agent[ENTRY] = this.#newEntry(agent);
    if (entry.beatsLeft === 0) {
      if (this.listed.size === LINK_LIMITS.agents) return entry;
      this.listed.set(agent, entry);
      this.hasChanged = true;
    }
    entry.beatsLeft = SILENT_BEATS;
    return entry;
  }

  withId(id: string | null): GameAgent | undefined {
    return [...this.listed].find(([, entry]) => entry.id === id)?.[0];
  }

  remove(agent: GameAgent): void {
    if (this.listed.delete(agent)) this.hasChanged = true;
  }

  /** Lets one beat pass, and gives the agents that have now been silent for too long. */
  age(): GameAgent[] {
    const silent: GameAgent[] = [];
    for (const [agent, entry] of this.listed) if (--entry.beatsLeft === 0) silent.push(agent);
    return silent;
  }

  #newEntry(agent: GameAgent): Entry {
    const id = String(++this.#count);
    const name = wireName(agent.name ?? `Agent ${id}`);
    return { roster: this, id, name, status: Status.Running, step: 0, beatsLeft: 0, probe: undefined };
  }
}
