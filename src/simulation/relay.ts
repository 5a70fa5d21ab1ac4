import { type Listener } from '../engine/events.ts';
import type { Outcome } from '../engine/status.ts';
import type { Change, TimedChange } from './change.ts';
import type { Detail, EventSink } from './run-event.ts';

/** Passes a run's events on, counting them, and makes each of a tick's changes at its place among them. */
export class Relay {
  readonly #sink: EventSink;
  readonly #apply: (change: Change) => void;
  #count = 0;
  /** The node whose result can still be forced. */
  #entering: { readonly node: number; forced?: Outcome } | undefined;
  /** Last first. */
  #pending: TimedChange[] = [];

  constructor(sink: EventSink, apply: (change: Change) => void) {
    this.#sink = sink;
    this.#apply = apply;
  }

  beginTick(changes: readonly TimedChange[]): void {
    this.#count = 0;
    this.#pending = changes.toReversed();
    this.#applyDue();
  }

  /** An earlier change may have cut the tick short of the place of a later one, which is then made now. */
  endTick(): void {
    this.#count = Infinity;
    this.#applyDue();
  }

  detail(detail: Detail): void {
    this.#sink.detail(detail);
    this.#passed();
  }

  /** It does nothing unless a node has just been entered. */
  force(status: Outcome): void {
    if (!this.#entering) return;
    this.#entering.forced = status;
    this.detail({ kind: 'forced', node: this.#entering.node });
  }

  /** For the n-th agent, whose node indexes begin at `offset`. */
  listener(agent: number, offset: number): Listener {
    const onStage = (node: number): number => (node < 0 ? node : node + offset);
    return {
      enter: (node, starting) => {
        this.#sink.enter(node + offset, starting);
        this.#entering = { node: node + offset };
        this.#passed();
        const { forced } = this.#entering;
        this.#entering = undefined;
        return forced;
      },
      result: (node, status) => {
        this.#sink.result(node + offset, status);
        this.#passed();
      },
      halt: (node, by) => this.detail({ kind: 'halt', node: node + offset, by: onStage(by) }),
      write: (node, key, value) => this.detail({ kind: 'write', node: onStage(node), agent, key, value }),
      timer: (node, timer) => this.detail({ kind: 'timer', node: node + offset, timer }),
      reason: (node, text) => this.detail({ kind: 'reason', node: node + offset, text }),
      task: (node, event) => this.#sink.task?.(node + offset, event),
      log: (node, level, text) => this.detail({ kind: 'log', node: onStage(node), agent, level, text }),
    };
  }

  #passed(): void {
    this.#count++;
    if (this.#pending.length > 0) this.#applyDue();
  }

  #applyDue(): void {
    while (this.#pending.length > 0 && this.#pending.at(-1)!.after <= this.#count)
      this.#apply(this.#pending.pop()!.change);
  }
}
