// Proves that a node never runs, or that a rule is never broken, by exhausting ever larger slices around it.
import type { BoundRule } from '../debugger/rules.ts';
import { type Instance, pathTo } from '../engine/outline.ts';
import type { CompiledTree } from './compiled-tree.ts';
import { isEntry, nodeOfEvent } from './events.ts';
import { type Limits, exhaust, soonest } from './exhaust.ts';
import { type Slice, SliceRunner } from './slice-runner.ts';
import { type Cut, type Knowledge, Slicer } from './slicer.ts';

/** How many levels of the other branches a slice keeps, in the order of trying. */
const DEPTHS = [0, 1, 2, 4, Infinity];

/** A branch of no more nodes than this may be one test. */
const GUARD_SIZE = 4;
/** The tests inside an alternative of this size may leave nothing for a later one. */
const BEHAVIOUR_SIZE = 32;

/** How far above a node a timeout is tried at once, and with how many ticks. */
const NEAR_LEVELS = 2;
const TIMEOUT_TICKS = 4000;

/** A slice that was exhausted. */
export interface Proof extends Slice {
  /** The nodes that gave any result in it. */
  readonly answering: ReadonlySet<number>;
}

export class Prover {
  readonly #tree: CompiledTree;
  readonly #slicer: Slicer;
  /** By node or rule, the slices in which it was found to happen. They need no second try. */
  readonly #refuted = new Map<object, Set<string>>();

  constructor(tree: CompiledTree, known: Knowledge) {
    this.#tree = tree;
    this.#slicer = new Slicer(tree, known);
  }

  /** The smallest slice that was found in which the node is never entered. `limits` are for each slice, and only `levels` of the nodes above are tried as its top. */
  proveDead(target: Instance, limits: Limits, levels = Infinity): Proof | undefined {
    const isEntered = ({ events }: SliceRunner): boolean =>
      events.some((event) => isEntry(event) && nodeOfEvent(event) === target.index);
    const tops = pathTo(target).slice(0, -1).toReversed();
    // A timeout close above is a likely cause, and sitting it out takes many ticks.
    const toTimeout =
      tops
        .slice(0, NEAR_LEVELS)
        .findIndex(({ index }) => this.#tree.outline[index]!.type.timeLeftAt !== undefined) + 1;
    const budget = toTimeout ? { ...limits, ticks: Math.max(limits.ticks, TIMEOUT_TICKS) } : limits;
    const attempt = (top: Instance | undefined, related?: readonly Instance[]): Proof | undefined =>
      this.#prove(target, { top, targets: [target], related }, isEntered, budget);
    const related = levels > 1 ? this.#relatedTo(target) : [];
    let slice = attempt(target.parent);
    for (const [at, top] of tops.entries())
      if (related.some(({ index }) => index > top.index && index < (tops[at - 1]?.index ?? 0)))
        slice ??= attempt(top, related);
    for (const top of [...tops, undefined].slice(1, Math.max(levels, toTimeout))) slice ??= attempt(top);
    if (slice) this.#slicer.forgetAbove(target);
    return slice;
  }

  /** The tests and writes on the way to the node that have a key in common with those just before it. */
  #relatedTo(target: Instance): Instance[] {
    const tree = this.#tree;
    const before = (instance: Instance, size: number): Instance[] =>
      (instance.parent?.children ?? [])
        .filter(({ index, end }) => index < instance.index && end - index <= size)
        .flatMap(({ index, end }) => tree.outline.slice(index, end));
    const keys = [target.parent!, ...before(target, GUARD_SIZE)].flatMap(({ index }) => [
      ...tree.reads[index]!,
    ]);
    return pathTo(target)
      .flatMap((step) => before(step, step === target.parent ? BEHAVIOUR_SIZE : GUARD_SIZE))
      .filter(({ index }) => keys.some((key) => tree.mentions(index, key)));
  }

  proveRule(rule: BoundRule, limits: Limits): boolean {
    const targets = [...rule.tests.values()].flatMap(({ nodes }) =>
      nodes.map((node) => this.#tree.outline[node]!),
    );
    const holdsAll = ({ index, end }: Instance): boolean =>
      targets.every((target) => target.index > index && target.index < end);
    // Under a driver a branch can be ticked many times in one tick, which only its whole tree can show.
    const above =
      targets.length > 0 && !this.#tree.program.driver
        ? pathTo(targets[0]!).filter(holdsAll).toReversed()
        : [];
    return [...above.slice(0, 2), undefined].some((top) =>
      this.#prove(rule, { top, targets, rule }, ({ broken }) => broken.length > 0, limits),
    );
  }

  #prove(
    subject: object,
    cut: Omit<Cut, 'depth'>,
    happens: (runner: SliceRunner) => boolean,
    limits: Limits,
  ): Proof | undefined {
    if (!this.#refuted.has(subject)) this.#refuted.set(subject, new Set());
    const refuted = this.#refuted.get(subject)!;
    let size = 0;
    for (const depth of cut.related ? [0] : DEPTHS) {
      if (performance.now() > limits.deadline) break;
      const slice = this.#slicer.cut({ ...cut, depth }, limits);
      if (!slice || (slice.kept.length === size && depth > 0)) continue;
      size = slice.kept.length;
      const name = `${slice.top} ${size} ${!cut.related} ${[...slice.summaries.values()].reduce((sum, { atStart, later }) => sum + atStart.length + later.length, 0)}`;
      if (refuted.has(name)) continue;
      const runner = new SliceRunner(this.#tree, slice);
      const found = exhaust(runner, {
        ...limits,
        compare: soonest,
        isGoal: () => happens(runner),
        state: () => runner.state(slice.rule ? undefined : slice.top),
      });
      runner.close();
      if (found === 'none') return { ...slice, answering: runner.answering };
      // A larger slice would be harder still.
      if (found === 'unfinished' && depth > 0) break;
      if (found !== 'unfinished') refuted.add(name);
    }
    return undefined;
  }
}
