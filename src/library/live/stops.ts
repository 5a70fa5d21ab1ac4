import type { Agent } from '../../engine/agent.ts';
import { type KeyReader, compileExpression } from '../../engine/expression.ts';
import { isTruthy } from '../../engine/operators.ts';
import { ScopedBlackboard } from '../../engine/scoped-context.ts';
import type { WireStop } from '../../live/protocol.ts';
import { wireValue } from './wire-value.ts';

interface Stop extends WireStop {
  /** The key's value as the editor last saw it. */
  seen?: string;
  /** The blackboard as its node sees it. */
  readonly keys: KeyReader;
  evaluate?: (keys: KeyReader) => unknown;
}

/** The editor's breakpoints on one agent. */
export class Stops {
  readonly #byPlace = new Map<number | string | undefined, Stop[]>();

  constructor(stops: readonly WireStop[], { blackboard, program }: Agent) {
    for (const stop of stops) {
      const place = stop.key ?? stop.node;
      const seen = stop.key === undefined ? undefined : wireValue(blackboard.get(stop.key));
      const scope = stop.node === undefined ? undefined : program.outline[stop.node]?.scope;
      const keys = scope ? new ScopedBlackboard(blackboard, scope) : blackboard;
      this.#byPlace.set(place, [...(this.#byPlace.get(place) ?? []), { ...stop, seen, keys }]);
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
      if (!isTriggered(stop) || !this.#holds(stop)) continue;
      if (stop.skip > 0) stop.skip--;
      else isHit = true;
    }
    return isHit;
  }

  #holds(stop: Stop): boolean {
    if (stop.condition === undefined) return true;
    try {
      return isTruthy((stop.evaluate ??= compileExpression(stop.condition).evaluate)(stop.keys));
    } catch {
      return true;
    }
  }
}
