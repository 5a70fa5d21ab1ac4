// Settles the nodes and rules of one tree, by turns of finding runs and proving that there are none.
import type { BoundRule } from '../debugger/rules.ts';
import type { Instance } from '../engine/outline.ts';
import type { Result } from '../engine/status.ts';
import { titleOf } from '../model/node-type.ts';
import type { CompiledTree } from './compiled-tree.ts';
import { Prover } from './prover.ts';
import { reasonFor } from './reason.ts';
import { Search } from './search.ts';
import { Walker } from './walker.ts';

/** Says what is still worth the work. */
export interface Wanted {
  node(instance: Instance): boolean;
  rule(rule: BoundRule): boolean;
}

export class TreeExplorer {
  readonly tree: CompiledTree;
  readonly search: Search;
  /** By node index, why it never runs. */
  readonly reasons: (string | undefined)[];
  readonly proved = new Set<BoundRule>();
  readonly #wanted: Wanted;
  readonly #walker: Walker;
  #prover: Prover | undefined;
  /** The nodes that were unsettled when last looked at, the first last. */
  #open: Instance[];

  constructor(tree: CompiledTree, wanted: Wanted) {
    this.tree = tree;
    this.search = new Search(tree);
    this.reasons = tree.outline.map(() => undefined);
    this.#wanted = wanted;
    this.#walker = new Walker(this.search);
    this.#open = tree.outline.toReversed();
  }

  get isSettled(): boolean {
    while (this.#open.length > 0 && !this.#isOpen(this.#open.at(-1)!)) this.#open.pop();
    return this.#open.length === 0 && this.#openRules().length === 0;
  }

  /** Each round takes a few times as long as the one before. It yields between its parts. */
  *round(round: number, deadline: number): Generator<undefined> {
    const { search } = this;
    const effort = 4 ** round;
    search.work(round, { ticks: round === 0 ? Infinity : 500 * effort, deadline }, () => this.isSettled);
    yield;
    const limits = { ticks: 400 * effort, deadline };
    for (const instance of this.#frontier()) {
      if (performance.now() > deadline) return;
      if (this.reasons[instance.index] === undefined) this.#prove(instance, limits);
      yield;
    }
    for (const rule of this.#openRules()) if (this.#proverOf().proveRule(rule, limits)) this.proved.add(rule);
    for (let walks = 0; walks < 20 * effort && !this.isSettled; walks += 5) {
      const named = this.#openRules().flatMap(({ tests }) => [
        0,
        ...[...tests.values()].flatMap(({ nodes }) => nodes),
      ]);
      for (const target of [...this.#frontier(), ...named.map((index) => this.tree.outline[index]!)]) {
        if (performance.now() > deadline) return;
        for (let walk = 0; walk < 5; walk++) this.#walker.walkTowards(target);
      }
      search.work(0, { ticks: Infinity, deadline }, () => this.isSettled);
      yield;
    }
  }

  #isOpen(instance: Instance): boolean {
    const { index } = instance;
    return !this.search.sightings[index] && this.reasons[index] === undefined && this.#wanted.node(instance);
  }

  #openRules(): BoundRule[] {
    return this.tree.rules.filter(
      (rule) => !this.search.broken.has(rule) && !this.proved.has(rule) && this.#wanted.rule(rule),
    );
  }

  /** In reading order, the highest unreached nodes that have something open in their branches. */
  #frontier(): Instance[] {
    const { sightings } = this.search;
    this.#open = this.#open.filter((instance) => this.#isOpen(instance));
    const frontier = new Set<Instance>();
    for (let instance of this.#open.toReversed()) {
      while (instance.parent && !sightings[instance.parent.index]) instance = instance.parent;
      const siblings = instance.parent?.type.logic ? instance.parent.children : [];
      // A sequence or fallback gets to a child only by way of those before it.
      frontier.add(siblings.find(({ index }) => !sightings[index]) ?? instance);
    }
    return [...frontier].filter(({ parent }) => parent);
  }

  #proverOf(): Prover {
    return (this.#prover ??= new Prover(this.tree, this.#hasGiven));
  }

  readonly #hasGiven = (node: number, result: Result): boolean => this.search.hasGiven(node, result);

  #prove(instance: Instance, limits: { ticks: number; deadline: number }): void {
    const slice = this.#proverOf().proveDead(instance, limits);
    if (!slice) return;
    const reason = reasonFor(this.tree, instance, slice, this.#hasGiven);
    const { type, children } = instance.parent!;
    for (const dead of type.logic ? children.slice(children.indexOf(instance)) : [instance]) {
      this.reasons.fill(
        `It is inside ${titleOf(dead.node, this.tree.dialect)}, which never runs. ${reason}`,
        dead.index,
        dead.end,
      );
      this.reasons[dead.index] = reason;
    }
  }
}
