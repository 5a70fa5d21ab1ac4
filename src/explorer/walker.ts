// Long runs that are steered towards what is still open, with more or less left to chance. They find what needs
// many interventions at once.
import { type Instance, pathTo } from '../engine/outline.ts';
import { advanceRandom, randomAt } from '../engine/random.ts';
import { Status } from '../engine/status.ts';
import { LIMITS } from '../model/limits.ts';
import { type Answer, type Question, runAfter, withAnswer } from './question.ts';
import type { Search, Trial } from './search.ts';
import { type Random, Steering } from './steering.ts';

/** How often a question is answered at random. */
const NOISES = [0, 0, 0, 0.02, 0.1, 0.3, 1];
const LEANINGS = [undefined, undefined, Status.Failed, Status.Succeeded, Status.Running];
/** How many eventful ticks a walk goes on without reaching anything. */
const LENGTHS = [2, 8, 16, 64];
/** How many quiet ticks it sits through. */
const PAUSES = [0, 1, 8, 64, 512, 4096];

/** The first is the main one. By node to enter, the result that is wanted of it, or 0. */
export type Aims = Map<Instance, number>;

export class Walker implements Random {
  /** A reading of the runner's `work`, at which a walk is cut short. */
  mostWork = Infinity;
  readonly #search: Search;
  readonly #steering: Steering;
  #randomState = 1;

  constructor(search: Search) {
    this.#search = search;
    this.#steering = new Steering(search.runner.tree, this);
  }

  /** From the start, with nothing left to chance. */
  walkFromStart(aims: Aims): void {
    const { runner } = this.#search;
    this.#walk({ state: runner.start, run: runAfter(undefined, 1, []) }, runner.tree.outline[0]!, aims, 0);
  }

  /** From a tick that entered a branch above the node, and intervening only within that branch. */
  walkTowards(target: Instance, aimsIn: (focus: Instance) => Aims): void {
    const { runner, sightings } = this.#search;
    const above = pathTo(target).filter(({ index }) => sightings[index]);
    while (above.length > 1 && this.next() < 0.3) above.pop();
    const focus = above.at(-1)!;
    const near = this.pick([
      focus,
      runner.tree.outline[target.index - 1] ?? focus,
      this.pick(runner.tree.outline.slice(focus.index, focus.end)),
    ]);
    this.#walk(sightings[near.index] ?? sightings[focus.index]!, focus, aimsIn(focus), this.pick(NOISES));
  }

  next(): number {
    this.#randomState = advanceRandom(this.#randomState);
    return randomAt(this.#randomState);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.next() * items.length)]!;
  }

  /** Other values for some of the keys that the tick settles early, and reads again just before an aim. */
  #valuesFor({ state, run }: Trial, aims: Aims): Answer[] {
    const search = this.#search;
    const { runner } = search;
    const [aim] = aims.keys();
    if (!aim?.parent || runner.variables.size === 0) return [];
    runner.restore(state);
    runner.step(run.answers);
    const isNear = (node: number): boolean => node >= aim.parent!.index && node <= aim.index;
    return runner.asked.flatMap((asked) => {
      const near = asked.rereaders?.filter(isNear) ?? [];
      if (near.length === 0 || this.next() < 0.3) return [];
      return {
        ...asked,
        value: this.pick(search.likelyAnswers(asked.question, this.pick([asked.reader, ...near, ...near]))),
      };
    });
  }

  #walk(start: Trial, focus: Instance, aims: Aims, noise: number): void {
    const search = this.#search;
    const { runner, sightings } = search;
    const isInside = (node: number): boolean => node < 0 || (node >= focus.index && node < focus.end);
    const leaning = this.pick(LEANINGS);
    // An aim may need its branch to be entered again, which the rest of the tree must be kept to.
    const steered = this.next() < 0.5 ? runner.tree.outline[0]! : focus;
    const values = this.#valuesFor(start, aims);
    const improvise = (question: Question, reader: number, usual: unknown): unknown => {
      // A value that was picked for the aim is kept on the way there, even if an earlier test would suit another.
      const picked = !isInside(reader) && values.find((value) => value.question === question);
      if (picked) return picked.value;
      const likely = (): readonly unknown[] => search.likelyAnswers(question, reader);
      // A key that is first read outside the branch may matter inside it.
      if (!isInside(reader) && question.kind === 'value' && this.next() < noise / 2)
        return this.pick(question.answers);
      if (!isInside(reader))
        return steered === focus ? usual : this.#steering.keepingCourse(question, reader, usual, likely);
      if (this.next() >= noise) return this.#steering.answer(question, reader, usual, likely);
      return question.kind === 'result' && question.answers.includes(leaning) && this.next() < 0.8
        ? leaning
        : this.pick(question.answers);
    };
    const outside = start.run.answers.filter(({ reader }) => !isInside(reader));
    const kept = values.reduce(withAnswer, outside);
    let trial: Trial = { state: start.state, run: runAfter(start.run.previous, start.run.tick, kept) };
    const length = this.pick(LENGTHS);
    runner.restore(trial.state);
    this.#steering.aimAt(steered, aims);
    const isOn = (): boolean => runner.work < this.mostWork && performance.now() < search.deadline;
    for (let left = length; left > 0 && aims.size > 0 && isOn(); left--) {
      const found = search.found;
      const { run, ending } = search.tick(trial, improvise);
      this.#steering.learn(runner, ending === 'fault');
      if (search.found > found) {
        for (const [aim, wish] of aims)
          if (!wish && sightings[aim.index]?.run.isFlawed === false) aims.delete(aim);
        this.#steering.aimAt(steered, aims);
        left = length;
      }
      // A tick that ended early is tried again with other answers.
      if (ending !== 'done') {
        runner.restore(trial.state);
        continue;
      }
      const state = runner.save();
      let quiet = search.skipQuiet(state, runner.events, noise === 0 ? PAUSES.at(-1)! : this.pick(PAUSES));
      if (quiet === Infinity) {
        runner.restore(state);
        quiet = 0;
      }
      if (run.tick + quiet >= LIMITS.scenarioTicks) return;
      trial = { state: quiet > 0 ? runner.save() : state, run: runAfter(run, run.tick + quiet + 1, []) };
    }
  }
}
