// Cuts slices out of a tree. Leaving a branch out only adds to what can happen, so what no slice does, the tree does not.
import type { BoundRule } from '../debugger/rules.ts';
import { type Formula, partsOf } from '../engine/node-facts.ts';
import { type Instance, pathTo } from '../engine/outline.ts';
import { type Result, SKIPPED, Status } from '../engine/status.ts';
import { type Variable, keysRead, variablesOf } from '../simulation/key-values.ts';
import { type CompiledTree, formulaOfRule } from './compiled-tree.ts';
import { EVENT_KINDS, EventCode } from './events.ts';
import { type Limits, exhaust, soonest } from './exhaust.ts';
import { MOST_DRAWS } from './runner.ts';
import { type Results, type Slice, SliceRunner, type Summary } from './slice-runner.ts';
import { CARRY_ON } from './steering.ts';

const { Running, Succeeded, Failed } = Status;

const SHORT_BRANCH = 8;

const byNumber = (first: number, second: number): number => first - second;

function union(first: readonly Result[], second: readonly Result[]): Result[] {
  return [...new Set([...first, ...second])].toSorted(byNumber);
}

/** A few values can stand for all that a key may hold only where keys and constants are compared or copied as they are. */
function isPlain(formula: Formula): boolean {
  if (formula.kind === 'assign' && formula.isStart) return true;
  return partsOf(formula).every((part) => {
    if (part.kind === 'value') return typeof part.value !== 'object' || part.value === null;
    return part.kind !== 'other';
  });
}

export function areComplete(
  formulas: readonly Formula[],
  variables: ReadonlyMap<string, readonly Variable[]>,
): boolean {
  return [...keysRead(formulas)].every((key) => variables.get(key)!.every(({ isComplete }) => isComplete));
}

export interface Cut {
  /** As in `Slice`. */
  readonly top: Instance | undefined;
  /** The nodes that matter. Those above them are kept. */
  readonly targets: readonly Instance[];
  /** How many levels of the other branches are kept. */
  readonly depth: number;
  /** Leaves that are kept whatever the depth, with the nodes above them. */
  readonly related?: readonly Instance[];
  readonly rule?: BoundRule;
}

/** What is known of a tree so far. */
export interface Knowledge {
  /** Whether a search has seen the node give that result or, if asked, give it in the tick that started it. */
  hasGiven(node: number, result: Result, atStart?: boolean): boolean;
  isDead(node: number): boolean;
}

export class Slicer {
  readonly #tree: CompiledTree;
  readonly #known: Knowledge;
  /** By node index, how many earlier nodes may write, skip or wake, so that a branch is judged by a subtraction. */
  readonly #before: Record<'writes' | 'skips' | 'wakes', number[]> = { writes: [0], skips: [0], wakes: [0] };
  readonly #alike = new Map<string, Results>();
  readonly #results = new Map<Instance, { results: Results; isFinal: boolean; ticks: number }>();

  constructor(tree: CompiledTree, known: Knowledge) {
    this.#tree = tree;
    this.#known = known;
    for (const { index } of tree.outline) {
      const { formulas, extraResults, wakes, writes } = tree.facts[index]!;
      const assigns = formulas.some((formula) =>
        partsOf(formula).some(({ kind }) => kind === 'assign' || kind === 'other'),
      );
      const isGuessed = tree.isGuessed(index);
      const own = {
        writes: assigns || writes || isGuessed || (tree.callsTask(index) && !tree.isCondition(index)),
        skips: extraResults && (extraResults.includes(SKIPPED) || isGuessed),
        wakes: wakes || isGuessed,
      };
      for (const flag of ['writes', 'skips', 'wakes'] as const)
        this.#before[flag].push(this.#before[flag][index]! + Number(!!own[flag]));
    }
  }

  /** Undefined if a node that must be kept cannot be. */
  cut({ top, targets, depth, related = [], rule }: Cut, limits: Limits): Slice | undefined {
    const above = new Set<Instance>();
    for (const target of targets)
      for (let step = target; step !== top && step.parent; step = step.parent) above.add(step.parent);
    const leading = new Set(related.flatMap(pathTo));
    const ruleFormulas = rule ? [formulaOfRule(rule)] : [];
    const refused = new Set<Instance>();
    for (;;) {
      const kept: Instance[] = [];
      const left: Instance[] = [];
      const visit = (instance: Instance, level: number): void => {
        const isWanted =
          above.has(instance) ||
          leading.has(instance) ||
          level < depth ||
          (level === depth && depth > 0 && instance.children.length === 0) ||
          // Only a parent that may do anything makes up for the passes that a branch asks for.
          (!top && this.has(instance, 'wakes'));
        const isKept =
          isWanted &&
          !this.#known.isDead(instance.index) &&
          !refused.has(instance) &&
          this.canKeep(instance) &&
          (!!rule || !targets.includes(instance));
        (isKept ? kept : left).push(instance);
        if (isKept) for (const child of instance.children) visit(child, above.has(instance) ? 0 : level + 1);
      };
      visit(top ?? this.#tree.outline[0]!, 0);
      const isNeeded = (instance: Instance): boolean =>
        above.has(instance) ||
        (!top && this.has(instance, 'wakes') && (!!rule || !targets.includes(instance)));
      if (
        left.some(
          (instance) => instance === top || (isNeeded(instance) && !this.#known.isDead(instance.index)),
        )
      )
        return undefined;
      const formulasOf = ({ index }: Instance): readonly Formula[] => this.#tree.facts[index]!.formulas;
      const variables = variablesOf(
        [...kept.flatMap(formulasOf), ...ruleFormulas],
        this.#tree.declared,
        true,
      );
      for (const key of rule?.tests.keys() ?? []) variables.get(key)?.splice(0);
      if (!ruleFormulas.every(isPlain) || !areComplete(ruleFormulas, variables)) return undefined;
      const incomplete = kept.filter((instance) => !areComplete(formulasOf(instance), variables));
      for (const instance of incomplete) refused.add(instance);
      if (incomplete.length > 0) continue;
      const summaries = this.#summarise(left, targets, !!rule, limits);
      return { top: top?.index, kept: kept.map(({ index }) => index), summaries, variables, rule };
    }
  }

  /** Told of each node that is proved dead, which may narrow what the branches above it can give. */
  forgetAbove(dead: Instance): void {
    for (const instance of pathTo(dead)) this.#results.delete(instance);
  }

  /** The results that a branch may give, whatever its parent does. */
  #resultsOf(instance: Instance, limits: Limits): Results {
    const { index, end, children } = instance;
    if (this.#known.isDead(index)) return { atStart: [], later: [] };
    const known = this.#results.get(instance);
    if (known && (known.isFinal || known.ticks >= limits.ticks)) return known.results;
    const all = this.allResults(instance);
    const isPlainlyFree = all.atStart.every(
      (result) => result === Running || result === SKIPPED || this.#known.hasGiven(index, result, true),
    );
    // A long branch that has been seen to end both ways at once is not worth a proof that it never keeps running.
    if (isPlainlyFree && end - index > SHORT_BRANCH) return all;
    const slice =
      this.canKeep(instance) && !this.#tree.callsTask(index)
        ? this.#withSummaries(instance, limits)
        : undefined;
    const rough = slice && this.#resultsIn(slice, all.atStart, limits);
    // Summaries lose what the children have to do with each other, such as a wait and its timeout.
    const hasUnseen = [Succeeded, Failed].some(
      (result) =>
        (rough ?? all).later.concat((rough ?? all).atStart).includes(result) &&
        !this.#known.hasGiven(index, result),
    );
    const isWorthWhole = slice && hasUnseen && children.length > 0 && end - index <= SHORT_BRANCH;
    const whole = isWorthWhole
      ? this.cut({ top: instance, targets: [], depth: Infinity }, limits)
      : undefined;
    const exact = whole && this.#resultsIn(whole, all.atStart, limits);
    const found = exact ?? rough;
    const isFinal =
      (!slice || !!rough) &&
      (!whole || !!exact) &&
      children.every((child) => this.#results.get(child)?.isFinal !== false);
    // One that can only fault has no results, and so would pass for dead.
    const results = found?.atStart.length ? found : all;
    this.#results.set(instance, { results, isFinal, ticks: limits.ticks });
    return results;
  }

  /** Those of `all` that the slice's top can give. Undefined if the limits do not allow finding out. */
  #resultsIn(slice: Slice, all: readonly Result[], limits: Limits): Results | undefined {
    const index = slice.top!;
    const { outline, program, facts } = this.#tree;
    const kept = slice.kept
      .map((node) => outline[node]!)
      .map(({ type, args, children, index: at }) => [
        type.type,
        args,
        children.map((child) => slice.summaries.has(child.index)),
        this.#tree.isCondition(at),
        facts[at],
      ]);
    // Without a driver, a node's rules follow from its type, its arguments and the keys that those stand for.
    const likeness = JSON.stringify([program.driver ? index : -1, all, kept, [...slice.summaries.values()]]);
    if (this.#alike.has(likeness)) return this.#alike.get(likeness);
    const runner = new SliceRunner(this.#tree, slice);
    const [atStart, later] = [new Set<Result>(), new Set<Result>()];
    const isGoal = (): boolean => {
      const has = (kind: number): boolean => runner.events.includes(index * EVENT_KINDS + kind);
      for (const result of all) if (has(result)) (has(EventCode.Start) ? atStart : later).add(result);
      return atStart.size === all.length && later.size === all.length;
    };
    const verdict = exhaust(runner, { ...limits, compare: soonest, isGoal, state: () => runner.state() });
    runner.close();
    if (verdict !== 'unfinished')
      this.#alike.set(likeness, {
        atStart: [...atStart].toSorted(byNumber),
        later: [...later].toSorted(byNumber),
      });
    return this.#alike.get(likeness);
  }

  #withSummaries(instance: Instance, limits: Limits): Slice | undefined {
    const { formulas } = this.#tree.facts[instance.index]!;
    const variables = variablesOf(formulas, this.#tree.declared, true);
    if (!areComplete(formulas, variables)) return undefined;
    return {
      top: instance.index,
      kept: [instance.index],
      summaries: this.#summarise(instance.children, [], false, limits),
      variables,
    };
  }

  /** Neighbours that a sequence or fallback goes straight through are as one: the first gives any of their results. */
  #summarise(
    left: readonly Instance[],
    targets: readonly Instance[],
    isRule: boolean,
    limits: Limits,
  ): Map<number, Summary> {
    const summaries = new Map<number, Summary>();
    let open: { first: Instance; last: Instance } | undefined;
    for (const instance of left) {
      const { parent, index } = instance;
      const isTarget = targets.includes(instance);
      const results = isTarget && !isRule ? this.allResults(instance) : this.#resultsOf(instance, limits);
      const writes = this.has(instance, 'writes');
      const carryOn = parent?.type.logic && !parent.type.childRoles ? CARRY_ON[parent.type.logic] : undefined;
      const any = [...results.atStart, ...results.later];
      const joins = !isTarget && carryOn && results.atStart.includes(carryOn) && !any.includes(SKIPPED);
      if (joins && open && open.last.parent === parent && open.last.end === index) {
        const first = summaries.get(open.first.index)!;
        summaries.set(open.first.index, {
          atStart: union(first.atStart, results.atStart),
          later: union(first.later, [...first.atStart, ...any]),
          writes: first.writes || writes,
        });
        summaries.set(index, { atStart: [carryOn], later: [], writes: false });
        open.last = instance;
      } else {
        summaries.set(index, { ...results, writes });
        open = joins ? { first: instance, last: instance } : undefined;
      }
    }
    return summaries;
  }

  allResults(instance: Instance): Results {
    const { index, children, type } = instance;
    const { neverFails, extraResults = [] } = this.#tree.facts[index]!;
    const isInstant =
      children.length === 0 &&
      (this.#tree.isCondition(index) || (type.isStatement && !this.#tree.callsTask(index)));
    const skip = this.has(instance, 'skips') ? [SKIPPED as Result] : [];
    const all = union(
      [Succeeded, ...(neverFails ? [] : [Failed]), ...(isInstant ? [] : [Running])],
      [...extraResults, ...skip],
    );
    return { atStart: all, later: all };
  }

  /** Whether trying every answer makes the node do all that it can. */
  canKeep({ index }: Instance): boolean {
    const { formulas, watched, controls, draws = 1 } = this.#tree.facts[index]!;
    return (
      !watched && !controls && draws <= MOST_DRAWS && formulas.every(isPlain) && !this.#tree.isGuessed(index)
    );
  }

  has({ index, end }: Instance, flag: 'writes' | 'skips' | 'wakes'): boolean {
    return this.#before[flag][end]! > this.#before[flag][index]!;
  }
}
