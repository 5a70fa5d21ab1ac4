// Finds runs. A tick that shows something new is varied and carried on, the runs with the fewest interventions first.
import TinyQueue from 'tinyqueue';
import type { BoundRule } from '../debugger/rules.ts';
import { type Formula, partsOf } from '../engine/node-facts.ts';
import { type Result, Status } from '../engine/status.ts';
import { LIMITS } from '../model/limits.ts';
import { variablesOf } from '../simulation/key-values.ts';
import { type CompiledTree, formulaOfRule } from './compiled-tree.ts';
import { EVENT_KINDS, EventCode, isEntry, nodeOfEvent } from './events.ts';
import type { State } from './node-state.ts';
import { type Answer, type Asked, RULE, type Run, runAfter, withAnswer } from './question.ts';
import { type Ending, type Improvise, Runner } from './runner.ts';

/** A tick, with the state that it starts from. */
export interface Trial {
  readonly state: State;
  readonly run: Run;
}

/** A tick that enters a node. `isIdle` says that a precondition kept the node from its work. */
export interface Sighting extends Trial {
  readonly isIdle: boolean;
}

/** Lower is better, and 0 cannot be bettered. */
export function flawsOf({ run, isIdle }: Sighting): number {
  return 2 * Number(run.isFlawed) + Number(isIdle);
}

/** Work of a higher tier is done only once the cheaper kind has not been enough. */
interface Job extends Trial {
  readonly tier: number;
  /** `tick` tries the run's last tick, `vary` also tries every other answer in it, and `wait` goes on after it. */
  readonly kind: 'tick' | 'vary' | 'wait';
  /** How many more ticks may do something other than wait, and yet show nothing new. */
  readonly patience: number;
  /** One answer to give in place of the run's own. It is put in only when the job's turn comes. */
  readonly change?: Answer;
  /** For a wait: the events of the tick before. */
  readonly events?: readonly number[];
}

const PATIENCE = 3;
const QUIET_TICKS = 1200;
/** How often a quiet run is checked for standing still. */
const KEY_INTERVAL = 128;
const CLOCK_INTERVAL = 32;
/** A question with more answers than this gets only those that concern the node which asks. */
const FEW_ANSWERS = 12;
/** Later calls in one tick are left as they are. */
const MOST_VARIED = 3;

function costOf({ run, change }: Job): number {
  return run.cost + (change ? 1 + Number(change.isOdd) : 0);
}

function isSameTick(first: readonly number[], second: readonly number[]): boolean {
  return first.length === second.length && first.every((event, at) => event === second[at]);
}

/** What the nodes work out. A key whose writes are noticed is among them, since it needs values to be written. */
export function formulasOf({ facts }: CompiledTree): Formula[] {
  return facts.flatMap(({ formulas, watched = [] }) => [
    ...formulas,
    ...watched.map((key): Formula => ({ kind: 'key', key })),
  ]);
}

function runnerOf(tree: CompiledTree): Runner {
  const formulas = [...formulasOf(tree), ...tree.rules.map(formulaOfRule)];
  return new Runner(tree, [...tree.outline.keys()], variablesOf(formulas, tree.declared), tree.rules);
}

export class Search {
  readonly runner: Runner;
  /** By node index, the first tick that was found to enter it, or the first better one. */
  readonly sightings: (Sighting | undefined)[];
  readonly broken = new Map<BoundRule, Run>();
  /** Told of each node and rule when it is first reached or broken. */
  onFind: (found: number | BoundRule) => void = () => {};
  /** How many nodes have been reached and rules broken. */
  found = 0;
  /** A reading of `performance.now()`, at which waits and walks are cut short. */
  deadline = Infinity;
  readonly #tree: CompiledTree;
  readonly #queue = new TinyQueue<Job>(
    [],
    (first, second) =>
      first.tier - second.tier || costOf(first) - costOf(second) || first.run.tick - second.run.tick,
  );
  /** By node, a bit for each kind of event that it has had. */
  readonly #events: Uint8Array;
  /** By node, a bit for each result that it has given in the tick that started it, and how it was last entered. */
  readonly #firstResults: Uint8Array;
  readonly #entries: Uint8Array;
  /** By a node's n-th child, a bit for each result that n of its children have given in one tick. */
  readonly #tallies: Uint8Array;
  readonly #tried = new Set<number>();
  readonly #waited = new Set<string>();

  constructor(tree: CompiledTree, runner = runnerOf(tree)) {
    this.#tree = tree;
    this.runner = runner;
    this.sightings = tree.outline.map(() => undefined);
    this.#events = new Uint8Array(tree.outline.length);
    this.#firstResults = new Uint8Array(tree.outline.length);
    this.#entries = new Uint8Array(tree.outline.length);
    this.#tallies = new Uint8Array(tree.outline.length);
    this.#queue.push({
      state: this.runner.start,
      run: runAfter(undefined, 1, []),
      tier: 0,
      kind: 'tick',
      patience: PATIENCE,
    });
  }

  hasGiven(node: number, result: Result, atStart = false): boolean {
    return ((atStart ? this.#firstResults : this.#events)[node]! & (1 << result)) !== 0;
  }

  /** Does the jobs up to a tier, while `goesOn` and until `budget` events have gone by with nothing found. */
  work(tier: number, budget: number, goesOn: () => boolean): void {
    const { runner } = this;
    for (let [found, end] = [this.found, runner.work + budget]; goesOn();) {
      if (this.found > found) [found, end] = [this.found, runner.work + budget];
      const job = this.#queue.peek();
      if (!job || job.tier > tier || runner.work >= end) return;
      this.#queue.pop();
      runner.restore(job.state);
      if (job.kind === 'wait') this.#wait(job);
      else this.#try(job);
    }
  }

  /** Runs a tick from the runner's present state, which is `state`, and takes note of what it shows. */
  tick({ state, run: planned }: Trial, improvise?: Improvise): { run: Run; ending: Ending; isNew: boolean } {
    const { runner } = this;
    const ending = runner.step(planned.answers, improvise);
    const run = runAfter(
      planned.previous,
      planned.tick,
      runner.interventions,
      ending !== 'done' || runner.broken.length > 0,
    );
    runner.events.forEach((event, place) => {
      const node = nodeOfEvent(event);
      const known = this.sightings[node];
      if (!isEntry(event) || (known && flawsOf(known) === 0)) return;
      const sighting = { state, run, isIdle: runner.idleEntries.includes(place) };
      if (!known || flawsOf(sighting) < flawsOf(known)) this.sightings[node] = sighting;
      if (!known) this.#find(node);
    });
    for (const rule of runner.broken.filter((one) => !this.broken.has(one))) {
      this.broken.set(rule, run);
      this.#find(rule);
    }
    const isNew = ending === 'done' && this.#noteEvents();
    if (!improvise) this.#vary({ state, run }, 0, (asked, reader) => this.#isUntried(asked, reader));
    else if (isNew) this.#queue.push({ state, run, tier: 0, kind: 'tick', patience: PATIENCE });
    if (isNew) {
      this.#queue.push({ state, run, tier: 1, kind: 'vary', patience: 0 });
      this.#goOn(run, 0, PATIENCE);
    }
    return { run, ending, isNew };
  }

  /**
   * Runs ticks with no interventions for as long as they only repeat `events`, and gives their count. The runner is
   * left before the tick that follows them. Infinity says that they would go on for ever.
   */
  skipQuiet(state: State, events: readonly number[], most: number): number {
    const { runner } = this;
    let [count, busy, key] = [0, 0, ''];
    for (; count < most; count++) {
      if (count % CLOCK_INTERVAL === CLOCK_INTERVAL - 1 && performance.now() > this.deadline) return count;
      if (runner.step() !== 'done' || runner.broken.some((rule) => !this.broken.has(rule))) break;
      // A tree that is not ticked in every frame has ticks without events.
      if (runner.events.length === 0) continue;
      if (!isSameTick(runner.events, events)) break;
      if (key && key === runner.fullKey()) return Infinity;
      key = busy++ % KEY_INTERVAL === 0 ? runner.fullKey() : '';
    }
    if (count === most) return count;
    runner.restore(state);
    for (let tick = 0; tick < count; tick++) runner.step();
    return count;
  }

  #find(found: number | BoundRule): void {
    this.found++;
    this.onFind(found);
  }

  #try(job: Job): void {
    const {
      state,
      change,
      run: { previous, tick, answers },
    } = job;
    const { run, ending, isNew } = this.tick(
      change ? { state, run: runAfter(previous, tick, withAnswer(answers, change)) } : job,
    );
    if (job.kind === 'vary') this.#vary({ state, run }, job.tier, () => true);
    else if (ending === 'done' && !isNew && job.patience > 0) this.#goOn(run, job.tier, job.patience - 1);
    else if (ending === 'done' && !isNew && (job.events || job.tier > 0))
      this.#goOn(run, job.tier + 1, PATIENCE * 8 ** (job.tier + 1));
  }

  #goOn(run: Run, tier: number, patience: number): void {
    const { runner } = this;
    if (run.tick < LIMITS.scenarioTicks)
      this.#queue.push({ state: runner.save(), run, tier, kind: 'wait', patience, events: runner.events });
  }

  #wait(job: Job): void {
    const { runner } = this;
    const key = runner.fullKey();
    if (this.#waited.has(key)) return;
    const most = Math.min(QUIET_TICKS * 16 ** job.tier, LIMITS.scenarioTicks - job.run.tick - 1);
    const count = this.skipQuiet(job.state, job.events!, most);
    this.#waited.add(key);
    if (count === Infinity) return;
    const run = runAfter(job.run, job.run.tick + count + 1, []);
    this.#try({
      ...job,
      state: count > 0 ? runner.save() : job.state,
      run,
      kind: 'tick',
      patience: count === most ? 0 : job.patience,
    });
  }

  #noteEvents(): boolean {
    const { outline } = this.#tree;
    let isNew = false;
    const note = (bits: Uint8Array, node: number, kind: number): void => {
      isNew ||= (bits[node]! & (1 << kind)) === 0;
      bits[node]! |= 1 << kind;
    };
    const counts = new Map<number, number>();
    for (const event of this.runner.events) {
      const [node, kind] = [nodeOfEvent(event), event % EVENT_KINDS];
      note(this.#events, node, kind);
      if (isEntry(event)) this.#entries[node] = kind;
      else if (this.#entries[node] === EventCode.Start) note(this.#firstResults, node, kind);
      const { parent } = outline[node]!;
      // A parent that runs its children side by side may need several of them to end alike.
      if (
        !parent ||
        parent.type.logic ||
        parent.children.length < 3 ||
        (kind !== Status.Failed && kind !== Status.Running)
      )
        continue;
      const tally = parent.index * EVENT_KINDS + kind;
      const count = counts.get(tally) ?? 0;
      counts.set(tally, count + 1);
      if (count < parent.children.length) note(this.#tallies, parent.children[count]!.index, kind);
    }
    return isNew;
  }

  #isUntried({ question, value, nth }: Asked, reader: number): boolean {
    const given =
      question.kind === 'result' || question.kind === 'control'
        ? Number(value)
        : Number(question.kind === 'event' && value !== undefined);
    const id =
      ((question.id * (this.#tree.outline.length + 1) + reader - RULE) * 4 + given) * MOST_VARIED + nth;
    return !this.#tried.has(id) && !!this.#tried.add(id);
  }

  /** Queues the latest tick again, with each other answer to each of the questions that are wanted. */
  #vary({ state, run }: Trial, tier: number, isWanted: (asked: Asked, reader: number) => boolean): void {
    for (const asked of this.runner.asked) {
      if (asked.nth >= MOST_VARIED) continue;
      let values: Set<unknown> | undefined;
      for (const reader of [asked.reader, ...(asked.rereaders ?? [])])
        if (isWanted(asked, reader))
          for (const value of this.likelyAnswers(asked.question, reader)) (values ??= new Set()).add(value);
      for (const value of values ?? []) {
        if (value === asked.value) continue;
        const isUnlikely =
          asked.question.kind === 'result' &&
          value === Status.Running &&
          this.#tree.looksLikeCondition(asked.question.node);
        this.#queue.push({
          state,
          run,
          change: { ...asked, value },
          tier: tier + Number(isUnlikely),
          kind: 'tick',
          patience: 0,
        });
      }
    }
  }

  /** The answers that can make a difference to the node that asks. */
  likelyAnswers(question: Answer['question'], reader: number): readonly unknown[] {
    const { answers } = question;
    if (question.kind === 'draw' && this.#tree.outline[question.node]!.children.length === 0)
      return [answers[0], answers.at(-1)];
    if (question.kind !== 'value' || answers.length <= FEW_ANSWERS) return answers;
    const formulas = reader < 0 ? this.#tree.rules.map(formulaOfRule) : this.#tree.facts[reader]!.formulas;
    const parts = formulas.flatMap(partsOf);
    if (parts.some(({ kind }) => kind === 'other')) return answers;
    const places = parts.flatMap((part) => (part.kind === 'value' ? answers.indexOf(part.value) : []));
    const near = [
      0,
      answers.indexOf(0),
      answers.length - 2,
      answers.length - 1,
      ...places.flatMap((place) => [place - 1, place, place + 1]),
    ];
    return [...new Set(near)].flatMap((place) =>
      place >= 0 && place < answers.length ? [answers[place]] : [],
    );
  }
}
