// Settles whether two versions of one tree behave alike, by turns of proving it and looking for a run that says no.
import type { BoundRule } from '../../debugger/rules.ts';
import type { Instance } from '../../engine/outline.ts';
import { Status } from '../../engine/status.ts';
import type { CompiledTree } from '../compiled-tree.ts';
import { exhaust, soonest } from '../exhaust.ts';
import type { Run } from '../question.ts';
import { Search, formulasOf } from '../search.ts';
import { shorten } from '../shorten.ts';
import { Walker } from '../walker.ts';
import { Equivalence, type Pair, both, sharedVariables } from './equivalence.ts';
import { PairRunner, SAME_CALLS, SAME_EFFECTS } from './pair-runner.ts';
import { Version, isScoped } from './version.ts';

/** The first level's effort: ticks for each pair of slices, events for each search, and walks for each version. */
const PROOF_TICKS = 500;
const SEARCH_WORK = 40_000;
const WALKS = 40;
/** How many of the tasks after a change are kept running at each level. */
const BUSY_TASKS = 3;
/** For making sure that no run shows the difference sooner. */
const SHORTENING = { ticks: 10_000, milliseconds: 200 } as const;

/** Of a node that is aimed at. With 0, the walk ends as it gets there. */
const WISHES = [0, Status.Running, Status.Succeeded, Status.Failed];

/** A run that shows a difference. `side` is the version that leads in its runner. */
export interface Finding {
  readonly runner: PairRunner;
  readonly side: number;
  readonly run: Run;
  readonly isGoal: () => boolean;
}

/** What the game may write: no key of a subtree's own, unless both versions hand it to a task. */
function gameVariables(versions: Pair<Version>): Pair<PairRunner['variables']> {
  const formulas = both(versions, ({ tree }) => formulasOf(tree));
  const handed = both(versions, (version) => {
    const keys = version.tree.facts.flatMap(({ ports = [], writes = [] }) => [
      ...ports.flatMap(({ key, direction }) => (direction === 'in' ? [] : key)),
      ...writes,
    ]);
    return new Set(keys.map((key) => version.sharedKey(key)));
  });
  return both(sharedVariables(versions, formulas, false), (variables, side) => {
    for (const key of variables.keys())
      if (isScoped(key) && !handed.every((keys) => keys.has(versions[side].sharedKey(key))))
        variables.delete(key);
    return variables;
  });
}

export class Comparison {
  readonly versions: Pair<Version>;
  isProved = false;
  /** Each level tries a few times as hard as the one before. */
  level = 0;
  readonly #equivalence: Equivalence;
  /** Each version leads in one, since a search is steered by its leader's nodes. */
  #searches: Pair<{ runner: PairRunner; search: Search; walker: Walker }> | undefined;

  constructor(trees: Pair<CompiledTree>) {
    this.versions = both(trees, (tree, side) => new Version(tree, trees[1 - side]!.project));
    this.versions[1].takeNamesOf(this.versions[0]);
    this.#equivalence = new Equivalence(this.versions);
  }

  /** Whether a run was found that breaks `SAME_CALLS` or `SAME_EFFECTS`. */
  hasBroken(rule: BoundRule): boolean {
    return !!this.#searches?.some(({ search }) => search.broken.has(rule));
  }

  /** A changed control that keeps the proof from going through, since its real rules are not known. */
  get standIn(): Instance | undefined {
    return this.#equivalence.suspects
      .flatMap((pair) => pair.filter(([top], side) => this.versions[side]!.hasStandIn(top!)))
      .at(0)?.[0];
  }

  *round(deadline: number): Generator<undefined> {
    const level = this.level++;
    const effort = 3 ** level;
    if (!this.hasBroken(SAME_EFFECTS))
      this.isProved = this.#equivalence.prove({ ticks: PROOF_TICKS * 12 ** level, deadline });
    if (this.isProved) return;
    const isOn = (): boolean => !this.hasBroken(SAME_CALLS) && performance.now() < deadline;
    for (const [side, { runner, search, walker }] of (this.#searches ??= this.#startSearches()).entries()) {
      yield;
      search.deadline = deadline;
      walker.mostWork = runner.work + 3 * SEARCH_WORK * effort;
      search.work(0, SEARCH_WORK, () => runner.work === 0 || (runner.work < SEARCH_WORK / 4 && isOn()));
      const { outline } = runner.tree;
      const suspects = this.#equivalence.suspects.flatMap((pair) => pair[side]!);
      if (level === 0 && isOn()) walker.walkFromStart(new Map(suspects.map((suspect) => [suspect, 0])));
      // A timer may show only while a later task keeps the tree busy.
      const later = outline.slice(suspects[0]?.end).filter(({ index }) => runner.tree.callsTask(index));
      for (const task of later.slice(level * BUSY_TASKS, (level + 1) * BUSY_TASKS))
        if (isOn()) walker.walkFromStart(new Map([[task, Status.Running]]));
      for (
        let walk = 0;
        walk < WALKS * effort && runner.work < walker.mostWork && isOn() && search.sightings[0];
        walk++
      ) {
        const suspect = walker.pick(suspects.length > 0 ? suspects : [outline[0]!]);
        const target = walk % 2 === 0 ? suspect : walker.pick(outline.slice(suspect.index, suspect.end));
        walker.walkTowards(target, () => new Map([[target, walker.pick(WISHES)]]));
        yield;
      }
      const end = runner.work + SEARCH_WORK * effort;
      search.work(level, SEARCH_WORK * effort, () => runner.work < end && isOn());
    }
  }

  /** The soonest run that can be found to break the rule, which must have been broken. */
  finding(rule: BoundRule): Finding {
    const findings: Finding[] = [];
    const searches = [...this.#searches!.entries()].toSorted(
      ([, one], [, other]) => Number(other.search.broken.has(rule)) - Number(one.search.broken.has(rule)),
    );
    for (const [side, { runner, search }] of searches) {
      const [found, bound] = [search.broken.get(rule), findings[0]?.run];
      const isGoal = (): boolean => runner.broken.includes(rule);
      const limits = { ticks: SHORTENING.ticks, deadline: performance.now() + SHORTENING.milliseconds };
      const run = found
        ? shorten(runner, found, isGoal, soonest, limits)
        : exhaust(runner, {
            ...limits,
            compare: soonest,
            isGoal,
            bound,
            state: () => ({ key: runner.fullKey() }),
          });
      if (typeof run === 'object') findings.push({ runner, side, run, isGoal });
    }
    return findings.toSorted((one, other) => soonest(one.run, other.run))[0]!;
  }

  #startSearches(): Pair<{ runner: PairRunner; search: Search; walker: Walker }> {
    const variables = gameVariables(this.versions);
    return both(this.versions, (version, side) => {
      const runner = new PairRunner(
        [version, this.versions[1 - side]!],
        [variables[side], variables[1 - side]!],
      );
      const search = new Search(version.tree, runner);
      return { runner, search, walker: new Walker(search) };
    });
  }
}
