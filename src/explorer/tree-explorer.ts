// Settles the nodes and rules of one tree, by turns of finding runs and proving that there are none.
import type { BoundRule } from '../debugger/rules.ts';
import type { Instance } from '../engine/outline.ts';
import { type Result, Status } from '../engine/status.ts';
import { titleOf } from '../model/node-type.ts';
import type { CompiledTree } from './compiled-tree.ts';
import type { Limits } from './exhaust.ts';
import { Prover } from './prover.ts';
import { reasonFor } from './reason.ts';
import { Search } from './search.ts';
import type { Knowledge } from './slicer.ts';
import { type Aims, Walker } from './walker.ts';

/** Says what is still worth the work. */
export interface Wanted {
  node(instance: Instance): boolean;
  rule(rule: BoundRule): boolean;
}

/** The first round's share for each part, in events and in ticks. */
const SEARCH_WORK = 40_000;
const WALK_WORK = 100_000;
const PROOF_TICKS = 400;

const WISHES = {
  running: Status.Running,
  halted: Status.Running,
  succeeded: Status.Succeeded,
  failed: Status.Failed,
} as const;

export class TreeExplorer implements Knowledge {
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
    const { runner } = search;
    const effort = 3 ** round;
    /** Says yes until a part has done its share of work since it last found something. */
    const share = (work: number): (() => boolean) => {
      let [found, end] = [search.found, runner.work + work];
      return () => {
        if (search.found > found) [found, end] = [search.found, Math.max(end, runner.work + work / 4)];
        return runner.work < end && !this.isSettled && performance.now() < deadline;
      };
    };
    // The first tick is tried as it is, however little time there is.
    if (round === 0) search.work(0, () => runner.work === 0);
    for (let found = -1; found < search.found && !this.isSettled && performance.now() < deadline;) {
      found = search.found;
      this.#walker.walkFromStart(this.#aimsIn(this.tree.outline[0]!));
      yield;
    }
    search.work(round, share(SEARCH_WORK * effort));
    yield;
    const tried = new Set<Instance | BoundRule>();
    const limits = { ticks: PROOF_TICKS * effort, deadline };
    for (const goesOn = share(WALK_WORK * effort); ;) {
      const frontier = this.#frontier();
      for (const [position, target] of frontier.entries()) {
        const isOpen = (): boolean =>
          !search.sightings[target.index] && !this.isDead(target.index) && performance.now() < deadline;
        if (isOpen()) this.#prove(target, limits, 1);
        // What is open just before it is likely to be the cause, and is easier to settle.
        const earlier = frontier[position - 1];
        const waits =
          earlier && earlier.index > target.parent!.index && !this.isDead(earlier.index) && round < 2;
        for (let walk = 0; walk < (waits ? 1 : 3) && isOpen() && goesOn(); walk++) this.#walkTowards(target);
        if (isOpen() && !waits && !tried.has(target) && tried.add(target)) this.#prove(target, limits);
      }
      for (const rule of this.#openRules()) if (goesOn()) this.#walkTowardsRule(rule);
      for (const rule of this.#openRules())
        if (!tried.has(rule) && tried.add(rule) && this.#proverOf().proveRule(rule, limits))
          this.proved.add(rule);
      yield;
      if (!goesOn() || frontier.length + this.#openRules().length === 0) return;
    }
  }

  hasGiven(node: number, result: Result, atStart?: boolean): boolean {
    return this.search.hasGiven(node, result, atStart);
  }

  isDead(node: number): boolean {
    return this.reasons[node] !== undefined;
  }

  #aimsIn({ index, end }: Instance): Aims {
    return new Map(
      this.#open.flatMap((open) =>
        open.index >= index && open.index < end && this.#isOpen(open) ? [[open, 0]] : [],
      ),
    );
  }

  #walkTowards(target: Instance): void {
    const isAlone = this.#walker.next() < 0.6;
    // What is open before the target may be a distraction, and what is open after it is worth going on to.
    this.#walker.walkTowards(
      target,
      (focus) => new Map([...this.#aimsIn(isAlone ? { ...focus, index: target.index } : focus), [target, 0]]),
    );
  }

  #walkTowardsRule({ tests }: BoundRule): void {
    const { outline } = this.tree;
    const named = [...tests.values()].flatMap(({ test, nodes }) =>
      nodes.length > 0 ? [[outline[this.#walker.pick(nodes)]!, WISHES[test]] as const] : [],
    );
    const [target] = named.length > 0 ? this.#walker.pick(named) : [outline[0]!];
    // A test may be negated, so some are left out.
    const aims = named.filter(([node]) => node === target || this.#walker.next() < 0.7);
    this.#walker.walkTowards(
      target,
      (focus) =>
        new Map([
          [focus, Status.Running],
          ...aims.filter(([{ index }]) => index >= focus.index && index < focus.end),
        ]),
    );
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
    return (this.#prover ??= new Prover(this.tree, this));
  }

  #prove(instance: Instance, limits: Limits, levels?: number): void {
    const slice = this.#proverOf().proveDead(instance, limits, levels);
    if (!slice) return;
    const reason = reasonFor(this.tree, instance, slice, this);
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
