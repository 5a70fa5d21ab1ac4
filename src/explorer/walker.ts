// Random walks, for what needs several interventions at once, none of which shows anything new by itself.
import { type Instance, pathTo } from '../engine/outline.ts';
import { advanceRandom, randomAt } from '../engine/random.ts';
import { Status } from '../engine/status.ts';
import { LIMITS } from '../model/limits.ts';
import { type Question, runAfter } from './question.ts';
import type { Search, Trial } from './search.ts';

const RATES = [0.1, 0.3, 0.6, 1];
const LEANINGS = [undefined, undefined, Status.Failed, Status.Failed, Status.Succeeded, Status.Running];
const LENGTHS = [1, 2, 4, 8, 16, 64];
const PAUSES = [0, 0, 1, 8, 64, 512, 4096];

export class Walker {
  readonly #search: Search;
  #randomState = 1;

  constructor(search: Search) {
    this.#search = search;
  }

  /** Starts from a tick that entered a branch above the node, and intervenes at random within that branch. */
  walkTowards(target: Instance): void {
    const { runner, sightings } = this.#search;
    const above = pathTo(target).filter(({ index }) => sightings[index]);
    while (above.length > 1 && this.#random() < 0.4) above.pop();
    const focus = above.at(-1)!;
    const inside = runner.tree.outline.slice(focus.index, focus.end);
    const start = sightings[this.#pick(inside).index] ?? sightings[focus.index]!;
    const keys = new Set(inside.flatMap(({ index }) => [...runner.tree.reads[index]!]));
    const isInside = (question: Question, reader: number): boolean =>
      reader < 0 ||
      (reader >= focus.index && reader < focus.end) ||
      (question.kind === 'value' && keys.has(question.variable.key));
    const [rate, leaning] = [this.#pick(RATES), this.#pick(LEANINGS)];
    const improvise = (question: Question, reader: number, usual: unknown): unknown => {
      if (!isInside(question, reader) || this.#random() >= rate) return usual;
      const leans = question.kind === 'result' && question.answers.includes(leaning) && this.#random() < 0.8;
      return leans ? leaning : this.#pick(question.answers);
    };
    const outside = start.run.answers.filter(
      ({ question }) =>
        !isInside(question, 'node' in question ? question.node : Infinity) || this.#random() >= rate,
    );
    let trial: Trial = { state: start.state, run: runAfter(start.run.previous, start.run.tick, outside) };
    runner.restore(trial.state);
    for (let left = this.#pick(LENGTHS); left > 0; left--) {
      const { run, ending } = this.#search.tick(trial, this.#random() < 0.75 ? improvise : undefined);
      if (ending !== 'done') return;
      const state = runner.save();
      const most = this.#pick(PAUSES);
      let quiet = this.#search.skipQuiet(state, runner.events, most);
      if (quiet === Infinity) {
        runner.restore(state);
        quiet = 0;
      }
      if (run.tick + quiet >= LIMITS.scenarioTicks) return;
      trial = { state: quiet > 0 ? runner.save() : state, run: runAfter(run, run.tick + quiet + 1, []) };
    }
  }

  #random(): number {
    this.#randomState = advanceRandom(this.#randomState);
    return randomAt(this.#randomState);
  }

  #pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.#random() * items.length)]!;
  }
}
