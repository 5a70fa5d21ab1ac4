import { type Current, DrivenNode } from '../../../engine/driven-node.ts';
import type { TaskEvent } from '../../../engine/events.ts';
import { Progress } from '../../../engine/node-logic.ts';
import type { Instance } from '../../../engine/outline.ts';
import { Status } from '../../../engine/status.ts';
import type { TaskWithHalt } from '../../../engine/task.ts';
import { Slot } from '../nodes/record.ts';

/** What one node does at each of beehave's hooks. */
export interface Rules {
  tick(node: RunningNode): Status;
  /** `before_run`. */
  start?(node: RunningNode): void;
  /** `after_run`. The node then forgets its held child. */
  end?(node: RunningNode): void;
  /** Comes before the node drops its held child. */
  interrupt?(node: RunningNode, by: number): void;
  /** Clears its state after an interrupt, in place of `RunningNode.clear`. */
  reset?(node: RunningNode): void;
  /** What stands for its count in the key of a run's state, if the count is a clock's reading or has no bound. */
  countKey?(node: RunningNode): number;
  /** The user's code or stub that it calls. */
  readonly task?: TaskWithHalt<unknown>;
}

/** The position of no child. */
export const NONE = -1;

const RUNNING = 1;

/** A node with beehave's hooks, over the state of the agent that is being ticked. */
export class RunningNode extends DrivenNode {
  readonly #rules: Rules;

  constructor(instance: Instance, rules: Rules, slot: number, current: Current) {
    super(instance, slot, current);
    this.#rules = rules;
  }

  /** The position of the child that it remembers as running, which need not be running any more. */
  get held(): number {
    return this.read(Slot.Held) - 1;
  }

  set held(position: number) {
    this.write(Slot.Held, position + 1);
  }

  get cursor(): number {
    return this.read(Slot.Cursor);
  }

  set cursor(position: number) {
    this.write(Slot.Cursor, position);
  }

  /** The position of the child at which an earlier tick stopped. */
  get mark(): number {
    return this.read(Slot.Mark) - 1;
  }

  set mark(position: number) {
    this.write(Slot.Mark, position + 1);
  }

  get failMark(): number {
    return this.read(Slot.FailMark) - 1;
  }

  set failMark(position: number) {
    this.write(Slot.FailMark, position + 1);
  }

  /** Of ticks, runs or seconds. */
  get count(): number {
    return this.read(Slot.Count);
  }

  set count(value: number) {
    this.write(Slot.Count, value);
  }

  get flag(): boolean {
    return this.read(Slot.Flag) !== 0;
  }

  set flag(value: boolean) {
    this.write(Slot.Flag, Number(value));
  }

  stateKey(): number[] {
    return Object.values(Slot).map((slot) =>
      slot === Slot.Count && this.#rules.countKey ? this.#rules.countKey(this) : this.read(slot),
    );
  }

  /** Zeroes its slots, except `Drawn`, which belongs to a random parent's shuffle. */
  clear(): void {
    for (let slot = 0; slot < Slot.Drawn; slot++) this.write(slot, 0);
  }

  start(): void {
    this.report('starts');
    if (this.#rules.task) this.progress = Progress.Idle;
    this.#rules.start?.(this);
  }

  tick(): Status {
    const { index } = this.instance;
    const choice = this.enter();
    if (choice?.isForced) this.stop(index);
    const status = (choice?.status as Status | undefined) ?? this.#rules.tick(this);
    if (status !== Status.Running) for (const child of this.children) child.abandon(index);
    this.progress = status === Status.Running ? RUNNING : Progress.Idle;
    this.current.agent.listener?.result(index, status);
    return status;
  }

  end(): void {
    this.#rules.end?.(this);
    this.held = NONE;
  }

  /** beehave interrupts idle nodes too. Their tasks are told all the same. */
  interrupt(by: number): void {
    this.reportHalt(by);
    this.progress = Progress.Idle;
    this.#haltTask();
    this.#rules.interrupt?.(this, by);
    this.drop(by);
    if (this.#rules.reset) this.#rules.reset(this);
    else this.clear();
    for (const child of this.children) child.abandon(by);
  }

  /** For an edit or a forced result, which beehave does not have: halts just what is running, each node once. */
  stop(by: number): void {
    if (!this.isRunning) return;
    this.reportHalt(by);
    this.progress = Progress.Idle;
    this.#haltTask();
    for (const child of this.children) child.stop(by);
    this.#rules.reset?.(this);
    this.clear();
  }

  /** Starts the child unless it is held, and ticks it. */
  visit(position: number): Status {
    const child = this.children[position]!;
    if (position !== this.held) child.start();
    return child.tick();
  }

  /** Forgets the child if it is held, and ends it. */
  release(position: number): void {
    if (this.held === position) this.held = NONE;
    this.children[position]!.end();
  }

  /** Interrupts the held child, if any, and forgets it. */
  drop(by = this.instance.index): void {
    if (this.held === NONE) return;
    this.children[this.held]?.interrupt(by);
    this.held = NONE;
  }

  /** Interrupts the children from one position to another, running or not. */
  sweep(from: number, to: number, by = this.instance.index): void {
    for (let position = from; position <= to; position++) this.children[position]?.interrupt(by);
  }

  /** Traces list what the user's own scripts and scenes are asked. */
  override report(event: TaskEvent): void {
    if (this.#rules.task && this.instance.node.name) super.report(event);
  }

  #haltTask(): void {
    this.report('halts');
    this.#rules.task?.halt?.(this.agent.actor, this.agent);
  }

  /** beehave can stop ticking a running node without interrupting it. The node keeps its state, but is no longer shown as running. */
  abandon(by: number): void {
    if (!this.isRunning) return;
    this.reportHalt(by);
    this.progress = Progress.Idle;
    for (const child of this.children) child.abandon(by);
  }
}
