// Settles the nodes and rules of one tree, by turns of finding runs and proving that there are none.
import type { BoundRule } from '../debugger/rules.ts';
import { type Instance, pathTo } from '../engine/outline.ts';
import { type Result, Status } from '../engine/status.ts';
import { titleOf } from '../model/node-type.ts';
import type { CompiledTree } from './compiled-tree.ts';
import type { Limits } from './exhaust.ts';
import { Prover } from './prover.ts';
import { reasonFor } from './reason.ts';
import { Search, flawsOf } from './search.ts';
import type { Knowledge } from './slicer.ts';
import { type Aims, Walker } from './walker.ts';

/** Says what is still worth the work. */
export interface Wanted {
  node(instance: Instance): boolean;
  rule(rule: BoundRule): boolean;
}

/** The first level's effort: events for the search, walks for each node or rule, and ticks for each slice. */
const SEARCH_WORK = 40_000;
const WALKS = 6;
const PROOF_TICKS = 400;
/** Rules are few, and their slices reach up to the root. */
const RULE_TICKS = 9600;

const MENDING_WALKS = 30;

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
  /** Each level tries a few times as hard as the one before. */
  level = 0;
  readonly #wanted: Wanted;
  /** By node: how many walks have aimed at it. */
  readonly #tries = new Map<Instance, number>();
  /** By node: from how many levels above it a proof has failed, since anything near it was last proved. */
  readonly #failed = new Map<Instance, number>();
  #deaths = 0;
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

  /** Tries each way of settling what is open, the cheapest first, until one has worked. If none does, `level` goes up. */
  *round(deadline: number): Generator<undefined> {
    const { search, level } = this;
    const { runner } = search;
    const effort = 3 ** level;
    const limits = { ticks: PROOF_TICKS * effort, deadline };
    const isOn = (): boolean => !this.isSettled && performance.now() < deadline;
    const isOpen = ({ index }: Instance): boolean =>
      !search.sightings[index] && !this.isDead(index) && isOn();
    const before = this.gains;
    search.deadline = deadline;
    if (runner.work === 0) {
      // The search comes first, as its runs are the shortest. Its first tick is tried however little time there is.
      search.work(0, SEARCH_WORK, () => runner.work === 0 || (runner.work < SEARCH_WORK && isOn()));
      for (let gains = -1; gains < this.gains && isOn();) {
        gains = this.gains;
        this.#walker.walkFromStart(this.#aimsIn(this.tree.outline[0]!));
        yield;
      }
      // Walks only guess at values, so many tests of one key are left to the search.
      search.work(0, 4 * SEARCH_WORK, isOn);
    }
    for (const target of this.#frontier()) {
      if (isOpen(target)) this.#prove(target, limits, 1);
      const tries = this.#tries.get(target) ?? 0;
      this.#tries.set(target, Math.max(tries, WALKS * effort));
      for (let walk = tries; walk < WALKS * effort && isOpen(target); walk++) this.#walkTowards(target);
      yield;
    }
    if (this.gains > before) return;
    for (let walk = 0; walk < WALKS * effort; walk++)
      for (const rule of this.#openRules()) if (isOn()) this.#walkTowardsRule(rule);
    search.work(level, SEARCH_WORK * effort, isOn);
    for (const rule of this.#openRules())
      if (this.#proverOf().proveRule(rule, { ticks: RULE_TICKS * effort, deadline })) this.proved.add(rule);
    let earlier: Instance | undefined;
    for (const target of this.#frontier()) {
      // What is open just before it is likely to be the cause, and is easier to settle.
      const waits = earlier && earlier.index > target.parent!.index && level < 2;
      if (isOpen(target) && !this.#prove(target, limits, waits ? 1 : level < 2 ? 3 * effort : Infinity))
        earlier = target;
      yield;
    }
    if (this.gains > before) return;
    this.level++;
    this.#failed.clear();
  }

  /** Looks a little longer for a run to the node that has no fault, breaks no rule and lets it do its work. */
  mend(target: Instance, deadline: number): void {
    this.search.deadline = deadline;
    const { sightings } = this.search;
    const goesOn = (): boolean =>
      !!sightings[target.index] && flawsOf(sightings[target.index]!) > 0 && performance.now() < deadline;
    if (sightings[target.index]?.isIdle) this.search.work(0, SEARCH_WORK, goesOn);
    for (let walk = 0; walk < MENDING_WALKS && goesOn(); walk++)
      this.#walker.walkTowards(target, () => new Map([[target, 0]]));
  }

  /** It grows whenever something is settled. */
  get gains(): number {
    return this.search.found + this.#deaths + this.proved.size;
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
      (focus) => new Map([[target, 0], ...this.#aimsIn(isAlone ? { ...focus, index: target.index } : focus)]),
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

  #prove(instance: Instance, limits: Limits, levels: number): boolean {
    if (levels <= (this.#failed.get(instance) ?? 0)) return false;
    this.#failed.set(instance, levels);
    const slice = this.#proverOf().proveDead(instance, limits, levels);
    if (!slice) return false;
    this.#deaths++;
    for (const { children } of pathTo(instance)) for (const child of children) this.#failed.delete(child);
    const reason = reasonFor(this.tree, instance, slice);
    const { type, children } = instance.parent!;
    for (const dead of type.logic ? children.slice(children.indexOf(instance)) : [instance]) {
      this.reasons.fill(
        `It is inside ${titleOf(dead.node, this.tree.dialect)}, which never runs. ${reason}`,
        dead.index,
        dead.end,
      );
      this.reasons[dead.index] = reason;
    }
    return true;
  }
}
