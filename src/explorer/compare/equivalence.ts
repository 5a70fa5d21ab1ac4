// Proves that two versions of a tree behave alike. Equal branches need no work, so only what differs is run.
import { type Formula, partsOf } from '../../engine/node-facts.ts';
import { type Instance, ownKeysOf } from '../../engine/outline.ts';
import { uniqueNames } from '../../engine/tree-scope.ts';
import { headOf } from '../../model/field-path.ts';
import { isSameData } from '../../model/header.ts';
import { variablesOf } from '../../simulation/key-values.ts';
import type { Limits } from '../exhaust.ts';
import type { Summary } from '../slice-runner.ts';
import { Slicer, areComplete } from '../slicer.ts';
import { type Half, areAlike } from './slice-pair.ts';
import type { Version } from './version.ts';

export type Pair<Item> = readonly [before: Item, after: Item];

export function both<Item, Made>(pair: Pair<Item>, make: (item: Item, side: 0 | 1) => Made): Pair<Made> {
  return [make(pair[0], 0), make(pair[1], 1)];
}

/** How many levels of a branch that both versions have are kept, in the order of trying. */
const DEPTHS = [0, 1, 2, Infinity];

/** Slices further up are harder still, so a try ends after this many have run out of ticks. */
const MOST_UNFINISHED = 2;

const NOTHING_KNOWN = { hasGiven: (): boolean => false, isDead: (): boolean => false };

/** By version, the variables of its keys. Each has the same values in both. */
export function sharedVariables(
  versions: Pair<Version>,
  formulas: Pair<readonly Formula[]>,
  isExhaustive: boolean,
): Pair<ReturnType<typeof variablesOf>> {
  const shared = versions.flatMap((version, side) =>
    formulas[side]!.map((formula) => version.withSharedKeys(formula)),
  );
  const declared = new Map(versions.flatMap(({ tree }) => [...tree.declared]));
  const variables = variablesOf(shared, declared, isExhaustive);
  return both(
    versions,
    (version) =>
      new Map(
        [...variables].map(([name, each]) => {
          const key = version.sharedKey(name);
          return [key, each.map((variable) => ({ ...variable, key }))];
        }),
      ),
  );
}

export class Equivalence {
  /** The smallest branches that could not be proved alike in the latest try, each with the first children in which they differ. */
  suspects: Pair<readonly Instance[]>[] = [];
  readonly #versions: Pair<Version>;
  readonly #slicers: Pair<Slicer>;
  /** By version and node index, a number that two branches share only if they are known to behave alike. */
  readonly #kinds: Pair<number[]>;
  /** The tries that showed a difference, which more time would not change. */
  readonly #refuted = new Set<string>();
  #unfinished = 0;

  constructor(versions: Pair<Version>) {
    const numbers = new Map<string, number>();
    this.#versions = versions;
    this.#slicers = both(versions, ({ tree }) => new Slicer(tree, NOTHING_KNOWN));
    this.#kinds = both(versions, (version) => {
      const kinds = version.tree.outline.map(() => 0);
      for (const instance of version.tree.outline.toReversed()) {
        const inner = instance.children.map(({ index }) => kinds[index]!);
        const text = `${version.signatureOf(instance)}${inner.join()}`;
        if (!numbers.has(text)) numbers.set(text, numbers.size);
        kinds[instance.index] = version.within(instance) === instance ? numbers.get(text)! : inner[0]!;
      }
      return kinds;
    });
  }

  /** `limits` are for each pair of slices. */
  prove(limits: Limits): boolean {
    const roots = both(this.#versions, ({ tree }) => tree.outline[0]!);
    [this.suspects, this.#unfinished] = [[], 0];
    const isAlike = this.#proveBranches(roots, limits) || this.#proveSlices(roots, true, limits);
    return isAlike && this.#startAlike();
  }

  /** A slice takes any values for its keys, so it cannot see that they begin differently, nor what is not simulated. */
  #startAlike(): boolean {
    const used = new Set(
      this.#versions
        .flatMap(({ tree, values }) => [
          ...tree.facts.flatMap(({ formulas }) => formulas.flatMap(partsOf)),
          ...tree.facts.flatMap(({ watched = [] }) => watched.map((key) => ({ key }))),
          ...values.flat(),
        ])
        .flatMap((part) => ('key' in part && part.key ? [part.key, headOf(part.key)] : [])),
    );
    const [first, second] = both(this.#versions, (version) => {
      const { outline, facts, declared, program } = version.tree;
      const loading = outline.filter(({ index }) => program.driver && facts[index]!.loaded?.length);
      return [
        [...used].map((key) => [declared.get(key)?.value ?? null, !declared.get(key)?.team]),
        loading.map((instance) => version.signatureOf(instance)),
        ownKeysOf(outline[0]!)
          .map(({ key, value }) => version.textOf([key, value]))
          .toSorted(),
        facts.flatMap(({ unsimulated = [] }) => unsimulated),
      ];
    });
    return isSameData(first, second);
  }

  #proveBranches(pair: Pair<Instance>, limits: Limits): boolean {
    const tops = both(pair, (instance, side) => this.#versions[side].within(instance));
    const [first, second] = tops;
    const kind = this.#kinds[0][first.index]!;
    if (kind === this.#kinds[1][second.index]) return true;
    const [signature, other] = both(tops, (top, side) => this.#versions[side].signatureOf(top));
    const suspected = this.suspects.length;
    const isAlike =
      (signature === other &&
        first.children.length === second.children.length &&
        first.children
          .map((child, at) => this.#proveBranches([child, second.children[at]!], limits))
          .every(Boolean)) ||
      this.#proveSlices(tops, false, limits);
    if (!isAlike && this.suspects.length === suspected) this.suspects.push(this.#withFirstChange(tops));
    if (!isAlike) return false;
    this.suspects.length = suspected;
    this.#kinds[1].fill(kind, pair[1].index, second.index + 1);
    return true;
  }

  #withFirstChange(tops: Pair<Instance>): Pair<Instance[]> {
    const kinds = both(tops, ({ children }, side) => children.map(({ index }) => this.#kinds[side][index]));
    const at = kinds[0].findIndex((kind, position) => kind !== kinds[1][position]);
    return both(tops, (top) => [top, top.children[at] ?? top.children.at(-1) ?? top]);
  }

  /** With `isWhole`, the trees are ticked from their roots as usual. Otherwise the tops' parents may do anything. */
  #proveSlices(tops: Pair<Instance>, isWhole: boolean, limits: Limits): boolean {
    const [{ tree, settings }, other] = this.#versions;
    const { driver } = tree.program;
    const canCut = (!driver || !!driver.statusOf) && settings === other.settings;
    if (!isWhole && !canCut) return false;
    let size = 0;
    for (const depth of canCut ? DEPTHS : [Infinity]) {
      const name = `${tops[0].index} ${isWhole} ${depth}`;
      if (
        this.#refuted.has(name) ||
        this.#unfinished >= MOST_UNFINISHED ||
        performance.now() > limits.deadline
      )
        continue;
      const halves = this.#cut(tops, isWhole, depth);
      const kept = halves[0].slice.kept.length + halves[1].slice.kept.length;
      const isSound = halves.every(({ version, names }, side) =>
        [...names.keys()].every(
          // Only a parent that may do anything makes up for the passes that a branch asks for.
          (node) => canCut && !(isWhole && this.#slicers[side]!.has(version.tree.outline[node]!, 'wakes')),
        ),
      );
      const verdict = isSound && kept > size && areAlike(halves, limits);
      if (verdict === undefined) this.#unfinished++;
      // A larger slice would be harder still.
      if (verdict !== false) return !!verdict;
      this.#refuted.add(name);
      size = kept;
    }
    return false;
  }

  /** Keeps what only one version has, and `depth` levels of the rest. */
  #cut(tops: Pair<Instance>, isWhole: boolean, depth: number): Pair<Half> {
    const kinds = both(tops, ({ index, end }, side) => new Set(this.#kinds[side].slice(index, end)));
    const refused = new Set<Instance>();
    for (;;) {
      const parts = both(tops, (top, side) => {
        const [kept, left] = [[] as Instance[], [] as Instance[]];
        const visit = (instance: Instance, level: number): void => {
          const isPassage = this.#versions[side].within(instance) !== instance;
          const isShared = !isPassage && kinds[1 - side]!.has(this.#kinds[side][instance.index]!);
          const isKept =
            (!isShared || level < depth) &&
            !refused.has(instance) &&
            this.#slicers[side].canKeep(instance) &&
            !this.#versions[side].hasStandIn(instance);
          (isKept ? kept : left).push(instance);
          if (isKept) for (const child of instance.children) visit(child, level + Number(isShared));
        };
        visit(top, 0);
        return { kept, left };
      });
      const formulasOf = (side: 0 | 1, { index }: Instance): readonly Formula[] =>
        this.#versions[side].tree.facts[index]!.formulas;
      const formulas = both(parts, ({ kept }, side) => kept.flatMap((each) => formulasOf(side, each)));
      const variables = sharedVariables(this.#versions, formulas, true);
      const incomplete = both(parts, ({ kept }, side) =>
        kept.filter((each) => !areComplete(formulasOf(side, each), variables[side])),
      ).flat();
      for (const instance of incomplete) refused.add(instance);
      if (incomplete.length > 0) continue;
      return both(parts, ({ kept, left }, side) => {
        const [slicer, unique] = [this.#slicers[side], uniqueNames()];
        const summaryOf = (each: Instance): Summary => ({
          ...slicer.allResults(each),
          writes: slicer.has(each, 'writes'),
        });
        const slice = {
          top: isWhole ? undefined : tops[side].index,
          kept: kept.map(({ index }) => index),
          summaries: new Map(left.map((each) => [each.index, summaryOf(each)])),
          variables: variables[side],
        };
        const names = new Map(left.map(({ index }) => [index, unique(`${this.#kinds[side][index]}`)]));
        return { version: this.#versions[side], slice, names };
      });
    }
  }
}
