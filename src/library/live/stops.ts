import { type KeyReader, compileExpression } from '../../engine/expression.ts';
import { isTruthy } from '../../engine/operators.ts';
import type { WireStop } from '../../live/protocol.ts';
import { wireValue } from './wire-value.ts';

interface Stop extends WireStop {
  /** The key's value as the editor last saw it. */
  seen?: string;
  evaluate?: (keys: KeyReader) => unknown;
}

/** The editor's breakpoints on one agent. */
export class Stops {
  readonly #keys: KeyReader;
  readonly #byPlace = new Map<number | string | undefined, Stop[]>();

  constructor(stops: readonly WireStop[], keys: KeyReader) {
    this.#keys = keys;
    for (const stop of stops) {
      const place = stop.key ?? stop.node;
      const seen = stop.key === undefined ? undefined : wireValue(keys.get(stop.key));
      this.#byPlace.set(place, [...(this.#byPlace.get(place) ?? []), { ...stop, seen }]);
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
      return isTruthy((stop.evaluate ??= compileExpression(stop.condition).evaluate)(this.#keys));
    } catch {
      return true;
    }
  }
}
