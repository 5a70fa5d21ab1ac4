// Saves, loads and compares the state of some of an agent's nodes. Most nodes hold only zeros, so only the others are kept.
import type { Agent } from '../engine/agent.ts';
import { isRunning } from '../engine/node-logic.ts';

export class NodeState {
  readonly #agent: Agent;
  readonly #nodes: readonly number[];
  /** The places in the agent's `slots` that belong to those nodes. */
  readonly #slots: Uint32Array;
  /** The node that each of those belongs to. */
  readonly #owners: Uint32Array;

  constructor(agent: Agent, nodes: readonly number[]) {
    const { outline, slotStarts } = agent.program;
    this.#agent = agent;
    this.#nodes = nodes;
    const [slots, owners]: [number[], number[]] = [[], []];
    for (const node of nodes) {
      for (let slot = 0; slot < (outline[node]!.type.slots ?? 0); slot++) {
        slots.push(agent.slotBase + slotStarts[node]! + slot);
        owners.push(node);
      }
    }
    this.#slots = Uint32Array.from(slots);
    this.#owners = Uint32Array.from(owners);
  }

  /** Pairs of a place and a number. A slot's place is negative. */
  save(): number[] {
    const { progress, base, slots } = this.#agent;
    const saved: number[] = [];
    for (const node of this.#nodes)
      if (progress[base + node]) saved.push(base + node, progress[base + node]!);
    for (const slot of this.#slots) if (slots[slot] !== 0) saved.push(~slot, slots[slot]!);
    return saved;
  }

  restore(saved: readonly number[]): void {
    const { progress, base, slots, slotBase, program } = this.#agent;
    if (this.#nodes.length === program.outline.length) {
      progress.fill(0, base, base + this.#nodes.length);
      slots.fill(0, slotBase, slotBase + program.slotCount);
    } else {
      for (const node of this.#nodes) progress[base + node] = 0;
      for (const slot of this.#slots) slots[slot] = 0;
    }
    for (let at = 0; at < saved.length; at += 2) {
      const place = saved[at]!;
      if (place < 0) slots[~place] = saved[at + 1]!;
      else progress[place] = saved[at + 1]!;
    }
  }

  /** What matters of a node's slots to the ticks to come. Times are relative, and expired timers are alike. */
  numbersOf(node: number): number[] {
    const { progress, base, slots, slotBase, program, clock } = this.#agent;
    const instance = program.outline[node]!;
    const { slots: count = 0, keepsSlots, stateKey } = instance.type;
    const start = slotBase + program.slotStarts[node]!;
    const word = progress[base + node]!;
    if (program.driver?.stateKey) return program.driver.stateKey(this.#agent, node);
    if (!keepsSlots && !isRunning(word)) return [];
    const own = [...slots.subarray(start, start + count)];
    return stateKey?.(own, instance, clock) ?? own;
  }

  /** Two states with one key have the same future, given the same answers. `masked` is a node whose time left is not part of it. */
  key(masked?: number): string {
    const { progress, base, slots, program } = this.#agent;
    const busy = new Set(this.#nodes.filter((node) => progress[base + node]));
    for (let at = 0; at < this.#slots.length; at++)
      if (slots[this.#slots[at]!] !== 0) busy.add(this.#owners[at]!);
    let key = '';
    for (const node of Uint32Array.from(busy).toSorted()) {
      const word = progress[base + node]!;
      const numbers = this.numbersOf(node);
      if (node === masked && numbers.length > 0) numbers[program.outline[node]!.type.timeLeftAt!] = 0;
      if (word || numbers.some(Boolean)) key += `${node} ${word} ${numbers.join()};`;
    }
    return key;
  }
}
