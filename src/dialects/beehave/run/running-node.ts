import type { Agent } from '../../../engine/agent.ts';
import { Progress, isRunning } from '../../../engine/behaviour.ts';
import type { TaskEvent, Timer } from '../../../engine/events.ts';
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
  /** The user's code or stub that it calls. */
  readonly task?: TaskWithHalt<unknown>;
}

/** Says which agent a tree's nodes stand for just now. */
export interface Current {
  agent: Agent;
}

/** The position of no child. */
export const NONE = -1;

const RUNNING = 1;

/** A node with beehave's hooks, over the state of the agent that is being ticked. */
export class RunningNode {
  readonly instance: Instance;
  readonly children: RunningNode[] = [];
  readonly #rules: Rules;
  readonly #slot: number;
  readonly #current: Current;

  constructor(instance: Instance, rules: Rules, slot: number, current: Current) {
    this.instance = instance;
    this.#rules = rules;
    this.#slot = slot;
    this.#current = current;
  }

  /** What is written or logged through it counts as this node's doing. */
  get agent(): Agent {
    this.#current.agent.node = this.instance.index;
    return this.#current.agent;
  }

  get child(): RunningNode {
    return this.children[0]!;
  }

  get isRunning(): boolean {
    const { progress, base } = this.#current.agent;
    return isRunning(progress[base + this.instance.index]!);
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

  read(slot: number): number {
    const { slots, slotBase } = this.#current.agent;
    return slots[slotBase + this.#slot + slot]!;
  }

  write(slot: number, value: number): void {
    const { slots, slotBase } = this.#current.agent;
    slots[slotBase + this.#slot + slot] = value;
  }

  /** Whether it has been drawn is its parent's to know, so that stays. */
  clear(): void {
    for (let slot = 0; slot < Slot.Drawn; slot++) this.write(slot, 0);
  }

  start(): void {
    this.report('starts');
    if (this.#rules.task) this.#setProgress(Progress.Idle);
    this.#rules.start?.(this);
  }

  tick(): Status {
    const { index } = this.instance;
    const { listener } = this.#current.agent;
    const forced = listener?.enter(index, !this.isRunning);
    if (forced) this.stop(index);
    const status = forced ?? this.#rules.tick(this);
    if (status !== Status.Running) for (const child of this.children) child.#abandon(index);
    this.#setProgress(status === Status.Running ? RUNNING : Progress.Idle);
    listener?.result(index, status);
    return status;
  }

  end(): void {
    this.#rules.end?.(this);
    this.held = NONE;
  }

  /** beehave interrupts idle nodes too. Their tasks are told, but only a running node's halt is an event. */
  interrupt(by: number): void {
    if (this.isRunning) this.agent.listener?.halt(this.instance.index, by);
    this.#setProgress(Progress.Idle);
    this.#haltTask();
    this.#rules.interrupt?.(this, by);
    this.drop(by);
    if (this.#rules.reset) this.#rules.reset(this);
    else this.clear();
    for (const child of this.children) child.#abandon(by);
  }

  /** For an edit or a forced result, which beehave does not have: halts just what is running, each node once. */
  stop(by: number): void {
    if (!this.isRunning) return;
    this.agent.listener?.halt(this.instance.index, by);
    this.#setProgress(Progress.Idle);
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
    this.children[this.held]?.interrupt(by);
    this.held = NONE;
  }

  /** Interrupts the children from one position to another, running or not. */
  sweep(from: number, to: number, by = this.instance.index): void {
    for (let position = from; position <= to; position++) this.children[position]?.interrupt(by);
  }

  /** Tells the debugger why it decides as it does. */
  explain(reason: string): void {
    this.agent.listener?.reason?.(this.instance.index, reason);
  }

  showTimer(timer: Timer): void {
    if (timer.length > 0) this.agent.listener?.timer?.(this.instance.index, timer);
  }

  /** Traces list what the user's own scripts and scenes are asked. */
  report(event: TaskEvent): void {
    if (this.#rules.task && this.instance.node.name) this.agent.listener?.task?.(this.instance.index, event);
  }

  #haltTask(): void {
    this.report('halts');
    this.#rules.task?.halt?.(this.agent.actor, this.agent);
  }

  /** beehave can leave a running node without a word. It keeps its state, but is no longer shown as running. */
  #abandon(by: number): void {
    if (!this.isRunning) return;
    this.agent.listener?.halt(this.instance.index, by);
    this.#setProgress(Progress.Idle);
    for (const child of this.children) child.#abandon(by);
  }

  #setProgress(word: number): void {
    const { progress, base } = this.#current.agent;
    progress[base + this.instance.index] = word;
  }
}
