import type { Agent } from '../engine/agent.ts';
import {
  type Choice,
  type Listener,
  type LogLevel,
  OUTSIDE,
  type TaskEvent,
  type Timer,
} from '../engine/events.ts';
import type { Outcome, Result, Status } from '../engine/status.ts';
import type { Step } from '../engine/step.ts';
import type { WalkingListener } from '../engine/walk.ts';
import type { Change, TimedChange } from './change.ts';
import type { Detail, EventSink } from './run-event.ts';

const NEVER = -1;

/** Passes a run's events on, counting them, and makes each of a tick's changes at its place among them. */
export class EventRouter {
  readonly #sink: EventSink;
  readonly #apply: (change: Change) => void;
  #count = 0;
  /** The node whose result can still be forced. */
  #entering: { readonly node: number; forced?: Choice } | undefined;
  /** The tick's changes that are still to be made, the next one last. */
  #pending: TimedChange[] = [];
  /** How many events come before the next change. */
  #nextDue: number = NEVER;

  constructor(sink: EventSink, apply: (change: Change) => void) {
    this.#sink = sink;
    this.#apply = apply;
  }

  beginTick(changes: readonly TimedChange[]): void {
    this.#count = 0;
    this.#pending = changes.toReversed();
    this.#nextDue = changes[0]?.after ?? NEVER;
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

  /** Forces the result of the node that has just been entered. At any other point it does nothing. */
  force(status: Outcome): void {
    if (!this.#entering) return;
    this.#entering.forced = { status, isForced: true };
    this.detail({ kind: 'forced', node: this.#entering.node });
  }

  enter(node: number, starting: boolean): Choice | undefined {
    this.#sink.enter(node, starting);
    return this.#nextDue === NEVER ? undefined : this.#passedEntry(node);
  }

  result(node: number, status: Result): void {
    this.#sink.result(node, status);
    this.#passed();
  }

  walk(agent: Agent, top: Step, offset: number): Status | undefined {
    return this.#nextDue === NEVER ? this.#sink.walk?.(agent, top, offset) : undefined;
  }

  task(node: number, event: TaskEvent): void {
    this.#sink.task?.(node, event);
  }

  /** For the n-th agent, whose node indexes begin at `offset`. */
  listener(agent: number, offset: number): Listener {
    return new AgentListener(this, agent, offset);
  }

  #passedEntry(node: number): Choice | undefined {
    this.#entering = { node };
    this.#passed();
    const { forced } = this.#entering;
    this.#entering = undefined;
    return forced;
  }

  /** Events are counted only while a change is waiting for its place. */
  #passed(): void {
    if (this.#nextDue !== NEVER && ++this.#count >= this.#nextDue) this.#applyDue();
  }

  #applyDue(): void {
    while (this.#pending.length > 0 && this.#pending.at(-1)!.after <= this.#count)
      this.#apply(this.#pending.pop()!.change);
    this.#nextDue = this.#pending.at(-1)?.after ?? NEVER;
  }
}

/** Turns one agent's node indexes into the setup's. */
class AgentListener implements WalkingListener {
  readonly #router: EventRouter;
  readonly #agent: number;
  readonly #offset: number;

  constructor(router: EventRouter, agent: number, offset: number) {
    this.#router = router;
    this.#agent = agent;
    this.#offset = offset;
  }

  enter(node: number, starting: boolean): Choice | undefined {
    return this.#router.enter(node + this.#offset, starting);
  }

  result(node: number, status: Result): void {
    this.#router.result(node + this.#offset, status);
  }

  walk(agent: Agent, top: Step): Status | undefined {
    return this.#router.walk(agent, top, this.#offset);
  }

  halt(node: number, by: number): void {
    this.#router.detail({ kind: 'halt', node: this.#runWide(node), by: this.#runWide(by) });
  }

  write(node: number, key: string, value: unknown): void {
    this.#router.detail({ kind: 'write', node: this.#runWide(node), agent: this.#agent, key, value });
  }

  timer(node: number, timer: Timer): void {
    this.#router.detail({ kind: 'timer', node: this.#runWide(node), timer });
  }

  reason(node: number, text: string): void {
    this.#router.detail({ kind: 'reason', node: this.#runWide(node), text });
  }

  scores(node: number, scores: readonly number[]): void {
    this.#router.detail({ kind: 'scores', node: this.#runWide(node), scores });
  }

  event(name: string, value: unknown): void {
    this.#router.detail({ kind: 'event', node: OUTSIDE, agent: this.#agent, name, value });
  }

  task(node: number, event: TaskEvent): void {
    this.#router.task(this.#runWide(node), event);
  }

  log(node: number, level: LogLevel, text: string): void {
    this.#router.detail({ kind: 'log', node: this.#runWide(node), agent: this.#agent, level, text });
  }

  #runWide(node: number): number {
    return node < 0 ? node : node + this.#offset;
  }
}
