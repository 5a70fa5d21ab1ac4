import type { Agent } from '../../engine/agent.ts';
import type { WireStop } from '../../live/protocol.ts';
import { conditionOf } from './any-stops.ts';
import { wireValue } from './wire-value.ts';

interface Stop extends WireStop {
  /** The key's value as the editor last saw it. */
  seen?: string;
  readonly holds: (agent: Agent) => boolean;
}

/** The editor's breakpoints on one agent. */
export class Stops {
  readonly #byPlace = new Map<number | string | undefined, Stop[]>();
  readonly #agent: Agent;

  constructor(stops: readonly WireStop[], agent: Agent) {
    const { blackboard, program } = (this.#agent = agent);
    for (const stop of stops) {
      const place = stop.key ?? stop.node;
      const seen = stop.key === undefined ? undefined : wireValue(blackboard.get(stop.key));
      const scope = stop.node === undefined ? undefined : program.outline[stop.node]?.scope;
      const holds = conditionOf(program, stop.condition, scope?.names);
      this.#byPlace.set(place, [...(this.#byPlace.get(place) ?? []), { ...stop, seen, holds }]);
    }
  }

  hitsNode(node: number, trigger: WireStop['on']): boolean {
    return this.#hits(node, ({ on = 'tick' }) => on === trigger || (on === 'tick' && trigger === 'start'));
  }

  hitsKey(key: string, json: string): boolean {
    return this.#hits(key, (stop) => {
      const hasChanged = stop.seen !== json;
      stop.seen = json;
      return hasChanged;
    });
  }

  /** Every stop at the place counts its hit, even after another has been hit. */
  #hits(place: number | string, isTriggered: (stop: Stop) => boolean): boolean {
    let isHit = false;
    for (const stop of this.#byPlace.get(place) ?? []) {
      if (!isTriggered(stop) || !stop.holds(this.#agent)) continue;
      if (stop.skip > 0) stop.skip--;
      else isHit = true;
    }
    return isHit;
  }
}
