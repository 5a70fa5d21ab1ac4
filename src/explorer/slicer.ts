// Cuts slices out of a tree. Leaving a branch out only adds to what can happen, so what no slice does, the tree does not.
import type { BoundRule } from '../debugger/rules.ts';
import { type Formula, partsOf } from '../engine/node-facts.ts';
import type { Instance } from '../engine/outline.ts';
import { type Result, SKIPPED, Status } from '../engine/status.ts';
import { type Variable, keysRead, variablesOf } from '../simulation/key-values.ts';
import { type CompiledTree, formulaOfRule } from './compiled-tree.ts';
import { type Limits, exhaust, soonest } from './exhaust.ts';
import { EVENT_KINDS, MOST_DRAWS } from './runner.ts';
import { type Slice, SliceRunner, type Summary } from './slice-runner.ts';

const { Running, Succeeded, Failed } = Status;

const CARRY_ON = { and: Succeeded, or: Failed, not: undefined } as const;

/** A few values can stand for all that a key may hold only where keys and constants are compared or copied as they are. */
function isPlain(formula: Formula): boolean {
  return partsOf(formula).every((part) => {
    if (part.kind === 'value') return typeof part.value !== 'object' || part.value === null;
    return part.kind !== 'other';
  });
}

function areComplete(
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
  readonly rule?: BoundRule;
}

export class Slicer {
  readonly #tree: CompiledTree;
  /** Whether a search has seen the node give that result, which no proof then need ask. */
  readonly #hasGiven: (node: number, result: Result) => boolean;
  /** By node index, how many earlier nodes may write, skip or wake, so that a branch is judged by a subtraction. */
  readonly #before: Record<'writes' | 'skips' | 'wakes', number[]> = { writes: [0], skips: [0], wakes: [0] };
  readonly #results = new Map<Instance, { results: Result[]; isFinal: boolean; ticks: number }>();

  constructor(tree: CompiledTree, hasGiven: (node: number, result: Result) => boolean) {
    this.#tree = tree;
    this.#hasGiven = hasGiven;
    for (const { index } of tree.outline) {
      const { formulas, extraResults, wakes } = tree.facts[index]!;
      const assigns = formulas.some((formula) =>
        partsOf(formula).some(({ kind }) => kind === 'assign' || kind === 'other'),
      );
      const isGuessed = tree.isGuessed(index);
      const own = {
        writes: assigns || isGuessed || (tree.callsTask(index) && !tree.isCondition(index)),
        skips: extraResults && (extraResults.includes(SKIPPED) || isGuessed),
        wakes: wakes || isGuessed,
      };
      for (const flag of ['writes', 'skips', 'wakes'] as const)
        this.#before[flag].push(this.#before[flag][index]! + Number(!!own[flag]));
    }
  }

  /** Undefined if a node that must be kept cannot be. */
  cut({ top, targets, depth, rule }: Cut, limits: Limits): Slice | undefined {
    const above = new Set<Instance>();
    for (const target of targets)
      for (let step = target; step !== top && step.parent; step = step.parent) above.add(step.parent);
    const ruleFormulas = rule ? [formulaOfRule(rule)] : [];
    const refused = new Set<Instance>();
    for (;;) {
      const kept: Instance[] = [];
      const left: Instance[] = [];
      const visit = (instance: Instance, level: number): void => {
        const isWanted =
          above.has(instance) ||
          level < depth ||
          (level === depth && depth > 0 && instance.children.length === 0) ||
          // Only a parent that may do anything makes up for the passes that a branch asks for.
          (!top && this.#has(instance, 'wakes'));
        const isKept =
          isWanted &&
          !refused.has(instance) &&
          this.#canKeep(instance) &&
          (!!rule || !targets.includes(instance));
        (isKept ? kept : left).push(instance);
        if (isKept) for (const child of instance.children) visit(child, above.has(instance) ? 0 : level + 1);
      };
      visit(top ?? this.#tree.outline[0]!, 0);
      const isNeeded = (instance: Instance): boolean =>
        above.has(instance) ||
        (!top && this.#has(instance, 'wakes') && (!!rule || !targets.includes(instance)));
      if (left.some(isNeeded)) return undefined;
      const formulasOf = ({ index }: Instance): readonly Formula[] => this.#tree.facts[index]!.formulas;
      const variables = variablesOf([...kept.flatMap(formulasOf), ...ruleFormulas], this.#tree.starting);
      for (const key of rule?.tests.keys() ?? []) variables.get(key)?.splice(0);
      if (!ruleFormulas.every(isPlain) || !areComplete(ruleFormulas, variables)) return undefined;
      const incomplete = kept.filter((instance) => !areComplete(formulasOf(instance), variables));
      for (const instance of incomplete) refused.add(instance);
      if (incomplete.length > 0) continue;
      const summaries = this.#summarise(left, targets, !!rule, limits);
      return { top: top?.index, kept: kept.map(({ index }) => index), summaries, variables, rule };
    }
  }

  /** The results that a branch may give, whatever its parent does. */
  resultsOf(instance: Instance, limits: Limits): Result[] {
    const known = this.#results.get(instance);
    if (known && (known.isFinal || known.ticks >= limits.ticks)) return known.results;
    const all = this.#allResults(instance);
    const isPlainlyFree = all.every(
      (result) => result === Running || result === SKIPPED || this.#hasGiven(instance.index, result),
    );
    // A long branch that has been seen to end both ways is not worth a proof that it never keeps running.
    if (isPlainlyFree && instance.end - instance.index > 8) return all;
    const slice =
      this.#canKeep(instance) && !this.#tree.callsTask(instance.index)
        ? this.#withSummaries(instance, limits)
        : undefined;
    const found = new Set<Result>();
    let isFinal = true;
    if (slice) {
      const runner = new SliceRunner(this.#tree, slice);
      const isGoal = (): boolean => {
        for (const result of all)
          if (runner.events.includes(instance.index * EVENT_KINDS + result)) found.add(result);
        return found.size === all.length;
      };
      isFinal =
        exhaust(runner, { ...limits, compare: soonest, isGoal, state: () => runner.state() }) !==
        'unfinished';
      runner.close();
    }
    // One that can only fault has no results, and is left as running.
    const results =
      slice && isFinal
        ? all.filter((result) => found.has(result) || (found.size === 0 && result === Running))
        : all;
    const isSure = isFinal && instance.children.every((child) => this.#results.get(child)?.isFinal !== false);
    this.#results.set(instance, {
      results: results.length > 0 ? results : all,
      isFinal: isSure,
      ticks: limits.ticks,
    });
    return this.#results.get(instance)!.results;
  }

  #withSummaries(instance: Instance, limits: Limits): Slice | undefined {
    const { formulas } = this.#tree.facts[instance.index]!;
    const variables = variablesOf(formulas, this.#tree.starting);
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
      const results = isTarget && !isRule ? this.#allResults(instance) : this.resultsOf(instance, limits);
      const writes = this.#has(instance, 'writes');
      const carryOn = parent?.type.logic && !parent.type.childRoles ? CARRY_ON[parent.type.logic] : undefined;
      const joins = !isTarget && carryOn && results.includes(carryOn) && !results.includes(SKIPPED);
      if (joins && open && open.last.parent === parent && open.last.end === index) {
        const first = summaries.get(open.first.index)!;
        summaries.set(open.first.index, {
          results: [...new Set([...first.results, ...results])],
          writes: first.writes || writes,
        });
        summaries.set(index, { results: [carryOn], writes: false });
        open.last = instance;
      } else {
        summaries.set(index, { results, writes });
        open = joins ? { first: instance, last: instance } : undefined;
      }
    }
    return summaries;
  }

  #allResults(instance: Instance): Result[] {
    const { index, children, type } = instance;
    const { neverFails, extraResults = [] } = this.#tree.facts[index]!;
    const isInstant =
      children.length === 0 &&
      (this.#tree.isCondition(index) || (type.isStatement && !this.#tree.callsTask(index)));
    const skip = this.#has(instance, 'skips') ? [SKIPPED as Result] : [];
    return [
      ...new Set([
        Succeeded,
        ...(neverFails ? [] : [Failed]),
        ...(isInstant ? [] : [Running]),
        ...extraResults,
        ...skip,
      ]),
    ];
  }

  /** Whether trying every answer makes the node do all that it can. */
  #canKeep({ index }: Instance): boolean {
    const { formulas, watched, controls, draws = 1 } = this.#tree.facts[index]!;
    return (
      !watched && !controls && draws <= MOST_DRAWS && formulas.every(isPlain) && !this.#tree.isGuessed(index)
    );
  }

  #has({ index, end }: Instance, flag: 'writes' | 'skips' | 'wakes'): boolean {
    return this.#before[flag][end]! > this.#before[flag][index]!;
  }
}
