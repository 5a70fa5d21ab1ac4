import type { Agent } from '../../../engine/agent.ts';
import { ENDLESS_TICK } from '../../../engine/events.ts';
import type { Instance } from '../../../engine/outline.ts';
import { formatCount } from '../../../model/limits.ts';
import { titleOf } from '../../../model/node-type.ts';
import { btcppNodes } from '../node-set.ts';

/** How often nodes may go round again within one tick, by a new pass or by a loop of their own. */
const MOST_ROUNDS = 10_000;
/** Large trees reach the cap sooner, so that a stuck tick stays quick and small. */
const MOST_VISITS = 200_000;

/** What lasts for one tick of one agent. */
export class TickState {
  readonly agent: Agent;
  /** After an error nothing more is ticked, and every open node halts and fails. */
  isAborted = false;
  visits = 0;
  #rounds = 0;
  /** The outermost node that was still going round late in the tick. */
  #culprit: Instance | undefined;

  constructor(agent: Agent) {
    this.agent = agent;
  }

  abort({ index, node }: Instance, message: string): void {
    this.isAborted = true;
    this.agent.node = index;
    this.agent.log(`${titleOf(node, btcppNodes)}: ${message}`, 'fault');
  }

  countRound(instance: Instance): void {
    const spent = Math.max(++this.#rounds / MOST_ROUNDS, this.visits / MOST_VISITS);
    if (spent > 0.5 && instance.index < (this.#culprit?.index ?? Infinity)) this.#culprit = instance;
    if (spent <= 1) return;
    this.abort(
      this.#culprit!,
      `${ENDLESS_TICK} ${formatCount(this.#rounds - 1)} times, because this node keeps starting again. Something below it has to return RUNNING for the tick to end.`,
    );
  }
}
