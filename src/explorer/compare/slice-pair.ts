// Runs a slice of each version through every state that the two can be in together, with one game answering both.
import type { Choice } from '../../engine/events.ts';
import { isRunning } from '../../engine/node-logic.ts';
import type { Result, Status } from '../../engine/status.ts';
import { isSameList } from '../../model/lists.ts';
import type { Variable } from '../../simulation/key-values.ts';
import { EVENT_KINDS, isEntry, nodeOfEvent } from '../events.ts';
import type { Limits } from '../exhaust.ts';
import type { Question } from '../question.ts';
import { type Slice, SliceRunner } from '../slice-runner.ts';
import { Tracer } from './tracer.ts';
import type { Version } from './version.ts';

/** A slice of one version. A branch that is left out has the same name in both, if they are known to be alike. */
export interface Half {
  readonly version: Version;
  readonly slice: Slice;
  readonly names: ReadonlyMap<number, string>;
}

/** What a tick of both slices is taken to cost, in events. A longer one counts as several. */
const TICK_WORK = 80;

/** Goes through every way of answering one tick's questions. A question has one answer for both versions. */
class Game {
  readonly #choices: { at: number; readonly count: number }[] = [];
  readonly #given = new Map<string, number>();

  /** The position of the answer among that many. */
  choose(name: string, count: number): number {
    if (!this.#given.has(name))
      this.#given.set(name, (this.#choices[this.#given.size] ??= { at: 0, count }).at);
    return this.#given.get(name)!;
  }

  /** False once all have been tried. */
  next(): boolean {
    this.#given.clear();
    for (let last; (last = this.#choices.at(-1)); this.#choices.pop())
      if (++last.at < last.count) return true;
    return false;
  }
}

class HalfRunner extends SliceRunner {
  /** All that the game, the branches that are left out and the top's parent can notice of the latest tick. */
  trace: string[] = [];
  /** The game gave an answer that this version rules out, such as running to a condition. */
  isRuledOut = false;
  readonly #half: Half;
  readonly #game: Game;
  /** What the tree has written since the last entry of the trace. Nothing can tell in what order. */
  readonly #written = new Map<string, unknown>();

  constructor(half: Half, game: Game) {
    const { version, slice } = half;
    super(version.tree, slice);
    this.#half = half;
    this.#game = game;
    const calls: string[] = [];
    const callAt = (node: number): string =>
      (calls[node] ??= version.textOf([this.tree.taskNameOf(node), version.givenTo(node)]));
    this.agent.listener = new Tracer(this, (deed) =>
      this.#note(deed.kind + ('node' in deed ? callAt(deed.node) : deed.text)),
    );
  }

  tick(): void {
    const { top } = this.#half.slice;
    this.trace = [];
    this.isRuledOut = false;
    this.#written.clear();
    const ending = this.step();
    const isResult = (event: number): boolean => nodeOfEvent(event) === (top ?? 0) && !isEntry(event);
    if (ending !== 'done') return void this.trace.push(ending);
    const results = this.events.filter(isResult).map((event) => event % EVENT_KINDS);
    this.#note(
      top === undefined ? `gives ${results.at(-1)}` : `gives ${results.join()} ${this.#seenByParent(top)}`,
    );
  }

  override enter(node: number, starting: boolean): Choice | undefined {
    const name = this.#half.names.get(node);
    if (name !== undefined) this.#note(`enters ${name} as ${this.#seenByParent(node)}`);
    // Deleting a key that has no value here makes no write.
    for (const formula of name === undefined ? this.tree.facts[node]!.formulas : [])
      if (formula.kind === 'assign' && formula.parts[1].kind === 'value' && formula.parts[1].value === null)
        this.#note(`clears ${this.#half.version.textOf(formula.parts[0])}`);
    return super.enter(node, starting);
  }

  override halt(node: number): void {
    if (this.#half.names.has(node)) this.#note(`halts ${this.#half.names.get(node)}`);
    super.halt(node);
  }

  override result(node: number, status: Result): void {
    super.result(node, status);
    // A driver keeps its requests for another pass there.
    if (node === this.#half.slice.top) this.#note(this.#half.version.textOf([this.agent.driverState]));
  }

  override callTask(task: string): Status {
    const status = super.callTask(task);
    this.#note('returns');
    return status;
  }

  override draw(): number {
    this.#note(`draws ${this.#half.version.signatureOf(this.tree.outline[this.agent.node]!)}`);
    return super.draw();
  }

  override write(_node: number, key: string, value: unknown): void {
    this.#written.set(key, value);
  }

  override choose(variable: Variable, present: unknown, isLate: boolean): unknown {
    return this.#written.has(variable.key) ? present : super.choose(variable, present, isLate);
  }

  override supply(key: string): void {
    this.#written.delete(key);
  }

  protected override ask(question: Question): unknown {
    const { answers } = question;
    const answer = answers[this.#game.choose(this.#nameOf(question), answers.length)];
    if (answer !== undefined || question.kind === 'event') return answer;
    this.isRuledOut = true;
    return this.stop('fault');
  }

  #nameOf(question: Question): string {
    if (question.kind === 'event') return `event ${question.event}`;
    const variable =
      question.kind === 'value'
        ? this.#half.version.textOf([question.variable.key, question.variable.fields])
        : '';
    return `${question.kind} ${this.trace.length} ${variable}`;
  }

  #seenByParent(node: number): number {
    const { agent } = this;
    return (
      agent.program.driver?.statusOf?.(agent, node) ?? Number(isRunning(agent.progress[agent.base + node]!))
    );
  }

  #note(entry: string): void {
    if (this.#written.size === 0) return void this.trace.push(entry);
    const { version } = this.#half;
    const written = [...this.#written].map((write) => version.textOf(write)).toSorted();
    this.#written.clear();
    this.trace.push(entry + written.join());
  }
}

/** Whether no game, and no parent, can tell the two slices apart. Undefined if the limits do not allow finding out. */
export function areAlike(halves: readonly [Half, Half], limits: Limits): boolean | undefined {
  const game = new Game();
  const [first, second] = halves.map((half) => new HalfRunner(half, game)) as [HalfRunner, HalfRunner];
  const seen = new Set<string>();
  const queue = [[first.start, second.start] as const];
  try {
    for (const states of queue) {
      do {
        if (first.work + second.work > limits.ticks * TICK_WORK || performance.now() > limits.deadline)
          return undefined;
        first.restore(states[0]);
        first.tick();
        second.restore(states[1]);
        second.tick();
        if (second.isRuledOut) continue;
        const last = first.trace.at(-1);
        if (last === 'cut' || !isSameList(first.trace, second.trace)) return false;
        const key = `${first.key()}|${second.key()}`;
        if (last !== 'fault' && !seen.has(key)) queue.push([first.save(), second.save()]);
        if (last !== 'fault') seen.add(key);
      } while (game.next());
    }
    return true;
  } finally {
    first.close();
    second.close();
  }
}
