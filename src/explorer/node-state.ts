// Saves, loads and compares the state of some of an agent's nodes. Most nodes hold only zeros, so only the others are kept.
import type { Agent, AgentSnapshot } from '../engine/agent.ts';
import { isRunning } from '../engine/node-logic.ts';
import type { Status } from '../engine/status.ts';

/** All that the ticks to come depend on. */
export interface State {
  readonly nodes: readonly number[];
  readonly clock: number;
  readonly driverState: unknown;
  readonly randomState: number;
  /** The lists that loops are going through. */
  readonly taskStates: AgentSnapshot['taskStates'];
  readonly values: readonly (readonly [string, unknown])[];
  /** The results that tasks last gave: by node for one use, and by the complement of a first use for all like it. */
  readonly results: ReadonlyMap<number, Status>;
  readonly held: ReadonlySet<string>;
  /** In a comparison, the state of the other version. */
  readonly partner?: State;
}

export class NodeState {
  readonly #agent: Agent;
  readonly #nodes: Uint32Array;
  /** By place among the nodes: where its slots begin and end in the agent's. */
  readonly #starts: Uint32Array;
  readonly #ends: Uint32Array;

  constructor(agent: Agent, nodes: readonly number[]) {
    const { outline, slotStarts } = agent.program;
    this.#agent = agent;
    this.#nodes = Uint32Array.from(nodes);
    this.#starts = this.#nodes.map((node) => agent.slotBase + slotStarts[node]!);
    this.#ends = this.#starts.map((start, at) => start + (outline[nodes[at]!]!.type.slots ?? 0));
  }

  /** Pairs of a place and a number. A slot's place is negative. */
  save(): number[] {
    const { progress, base, slots } = this.#agent;
    const [nodes, starts, ends] = [this.#nodes, this.#starts, this.#ends];
    const saved: number[] = [];
    for (let at = 0; at < nodes.length; at++) {
      const place = base + nodes[at]!;
      if (progress[place] !== 0) saved.push(place, progress[place]!);
      for (let slot = starts[at]!; slot < ends[at]!; slot++)
        if (slots[slot] !== 0) saved.push(~slot, slots[slot]!);
    }
    return saved;
  }

  restore(saved: readonly number[]): void {
    const { progress, base, slots, slotBase, program } = this.#agent;
    const [nodes, starts, ends] = [this.#nodes, this.#starts, this.#ends];
    if (nodes.length === program.outline.length) {
      progress.fill(0, base, base + nodes.length);
      slots.fill(0, slotBase, slotBase + program.slotCount);
    } else {
      for (let at = 0; at < nodes.length; at++) {
        progress[base + nodes[at]!] = 0;
        for (let slot = starts[at]!; slot < ends[at]!; slot++) slots[slot] = 0;
      }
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
    if (program.driver?.stateKey) return program.driver.stateKey(this.#agent, node);
    const instance = program.outline[node]!;
    const { slots: count = 0, keepsSlots, stateKey } = instance.type;
    const own: number[] = [];
    if (count === 0 || (!keepsSlots && !isRunning(progress[base + node]!))) return own;
    for (let slot = 0; slot < count; slot++) own.push(slots[slotBase + program.slotStarts[node]! + slot]!);
    return stateKey?.(own, instance, clock) ?? own;
  }

  /** Two states with one key have the same future, given the same answers. `masked` is a node whose time left is not part of it. */
  key(masked?: number): string {
    const { progress, base, slots, program } = this.#agent;
    const [nodes, starts, ends] = [this.#nodes, this.#starts, this.#ends];
    let key = '';
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at]!;
      const word = progress[base + node]!;
      let slot = starts[at]!;
      while (slot < ends[at]! && slots[slot] === 0) slot++;
      if (word === 0 && slot === ends[at]) continue;
      const numbers = this.numbersOf(node);
      if (node === masked) numbers[program.outline[node]!.type.timeLeftAt!] = 0;
      while (numbers.at(-1) === 0) numbers.pop();
      if (word || numbers.length > 0) key += `${node} ${word} ${numbers.join()};`;
    }
    return key;
  }
}
