import type { Agent } from './agent.ts';
import type { Choice, TaskEvent, Timer } from './events.ts';
import { isRunning } from './node-logic.ts';
import type { Instance } from './outline.ts';

/** Says which agent a tree's nodes stand for just now. */
export interface Current {
  agent: Agent;
}

/** A node of a tree that a `Driver` runs. All agents share it, and it reads and writes the current one's state. */
export abstract class DrivenNode {
  readonly instance: Instance;
  readonly children: this[] = [];
  /** Where its slots begin, counted from the agent's `slotBase`. */
  readonly slot: number;
  protected readonly current: Current;

  constructor(instance: Instance, slot: number, current: Current) {
    this.instance = instance;
    this.slot = slot;
    this.current = current;
  }

  /** What is written or logged through it counts as this node's doing. */
  get agent(): Agent {
    const { agent } = this.current;
    agent.node = this.instance.index;
    return agent;
  }

  get child(): this {
    return this.children[0]!;
  }

  get isRunning(): boolean {
    return isRunning(this.progress);
  }

  read(slot: number): number {
    const { slots, slotBase } = this.current.agent;
    return slots[slotBase + this.slot + slot]!;
  }

  write(slot: number, value: number): void {
    const { slots, slotBase } = this.current.agent;
    slots[slotBase + this.slot + slot] = value;
  }

  /** Tells the debugger why it decides as it does. */
  explain(reason: string): void {
    this.current.agent.listener?.reason?.(this.instance.index, reason);
  }

  showTimer(timer: Timer): void {
    if (timer.length > 0) this.current.agent.listener?.timer?.(this.instance.index, timer);
  }

  report(event: TaskEvent): void {
    this.current.agent.listener?.task?.(this.instance.index, event);
  }

  /** Reports the start of its tick. */
  protected enter(): Choice | undefined {
    return this.current.agent.listener?.enter(this.instance.index, !this.isRunning);
  }

  /** Only a running node's halt is an event. */
  protected reportHalt(by: number): void {
    if (this.isRunning) this.current.agent.listener?.halt(this.instance.index, by);
  }

  protected get progress(): number {
    const { progress, base } = this.current.agent;
    return progress[base + this.instance.index]!;
  }

  protected set progress(word: number) {
    const { progress, base } = this.current.agent;
    progress[base + this.instance.index] = word;
  }
}

/** Gives each of an outline's nodes its children, and returns the root. */
export function linkNodes<Node extends DrivenNode>(nodes: readonly Node[]): Node {
  for (const node of nodes.slice(1)) nodes[node.instance.parent!.index]!.children.push(node);
  return nodes[0]!;
}
