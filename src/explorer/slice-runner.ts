import type { BoundRule } from '../debugger/rules.ts';
import { DEFAULT_DT } from '../engine/clock.ts';
import { type Move, PAUSE } from '../engine/driver.ts';
import { type Choice, OUTSIDE } from '../engine/events.ts';
import { isRunning } from '../engine/node-logic.ts';
import { pathTo } from '../engine/outline.ts';
import { OwnSlot } from '../engine/program.ts';
import { type Result, Status } from '../engine/status.ts';
import type { CompiledTree } from './compiled-tree.ts';
import type { State } from './node-state.ts';
import type { Question } from './question.ts';
import { Runner } from './runner.ts';

/** What a branch can give in the tick that starts it, and in a later one. A dead branch gives nothing. */
export interface Results {
  readonly atStart: readonly Result[];
  readonly later: readonly Result[];
}

/** Stands for a branch that a proof leaves out, and can do all that the branch can. */
export interface Summary extends Results {
  /** Any key may have changed whenever it has been ticked. */
  readonly writes: boolean;
}

/** Part of a tree, which can do all that the whole tree can do there. */
export interface Slice {
  /** The top of the part, whose parent may do anything. Without it, the tree is ticked from its root as usual. */
  readonly top: number | undefined;
  /** The nodes that run by their own rules. */
  readonly kept: readonly number[];
  /** By node index, for the other children of those. */
  readonly summaries: ReadonlyMap<number, Summary>;
  readonly variables: Runner['variables'];
  readonly rule?: BoundRule;
}

/** Runs a slice. Every question's usual answer is its first, so nothing of the blackboard outlasts a tick. */
export class SliceRunner extends Runner {
  /** The nodes that have given a result. */
  readonly answering = new Set<number>();
  readonly #slice: Slice;
  readonly #kept: ReadonlySet<number>;
  readonly #moves: readonly Move[] = [];
  readonly #isUnderGuess: boolean = false;

  constructor(tree: CompiledTree, slice: Slice) {
    const { top, kept, summaries, variables, rule } = slice;
    super(tree, [...kept, ...summaries.keys()], variables, rule ? [rule] : []);
    this.#slice = slice;
    this.#kept = new Set(kept);
    const { agent } = this;
    if (top === undefined) return;
    this.#isUnderGuess = pathTo(tree.outline[top]!).some(({ index }) => tree.isGuessed(index));
    const tick: Move = { takesTime: true, make: () => tree.tickBranch(agent, top) };
    const halt: Move = { takesTime: false, make: () => agent.haltNode(top, OUTSIDE) };
    // A rule is judged on all that one tick does to the branch.
    const both: Move = { takesTime: true, make: () => [tick, halt].forEach((move) => move.make()) };
    this.#moves = tree.program.driver?.movesOf(agent, top) ?? [tick, halt, ...(rule ? [both] : [])];
  }

  /** The state's key, and the time that is left to the node `limit`, which the key then leaves out. */
  state(limit?: number): { key: string; room?: number } {
    const position = limit === undefined ? undefined : this.tree.outline[limit]!.type.timeLeftAt;
    if (position === undefined) return { key: this.key() };
    return { key: this.key(limit), room: this.nodeState.numbersOf(limit!)[position] };
  }

  /** Gives its nodes' state back to the program. */
  close(): void {
    this.agent.retire();
  }

  override restore(state: State): void {
    super.restore({ ...state, values: [] });
  }

  override enter(node: number, starting: boolean): Choice | undefined {
    if (this.#kept.has(node)) return super.enter(node, starting);
    const summary = this.#slice.summaries.get(node);
    // Only the halt of a branch that is left out can tick something inside it.
    if (!summary) return { status: Status.Succeeded };
    // The tree never enters a node that has been proved dead, so this run is not one of its own.
    if (summary.atStart.length === 0) this.stop('fault');
    this.noteEntry(node, starting);
    if (summary.writes) this.board.open();
    const answers = starting ? summary.atStart : summary.later;
    // It can only fault.
    if (answers.length === 0) this.stop('fault');
    return {
      status: this.ask(this.question(answers, { kind: 'branch', answers }), undefined) as Result,
    };
  }

  /** Even a node that overwrites a key may convert its value to the type of the old one. */
  override isRead(): boolean {
    return true;
  }

  override result(node: number, status: Result): void {
    super.result(node, status);
    this.answering.add(node);
  }

  override halt(node: number): void {
    super.halt(node);
    // In core a halt writes nothing. Under a driver it may run a script.
    if (this.tree.program.driver && this.#slice.summaries.get(node)?.writes) this.board.open();
  }

  /** An action's writes come before its post-conditions. */
  override callTask(task: string): Status {
    const status = super.callTask(task);
    if (status !== Status.Running && !this.tree.isCondition(this.agent.node)) this.board.open();
    return status;
  }

  protected override ask(question: Question, _usual: unknown): unknown {
    return super.ask(question, question.answers[0]);
  }

  /** A branch that is left out has no values worked out for it, so its fault proves nothing. */
  protected override fault(node: number): void {
    this.stop(this.#kept.has(node) ? 'fault' : 'cut');
  }

  protected override advance(): void {
    const { top } = this.#slice;
    if (top === undefined) return super.advance();
    const { slots, slotBase, progress, base } = this.agent;
    const canPause =
      !this.#moves.includes(PAUSE) && (this.#isUnderGuess || !isRunning(progress[base + top]!));
    const answers = canPause ? [...this.#moves, PAUSE] : this.#moves;
    const move = this.ask(
      this.question(canPause ? 'move or pause' : 'move', { kind: 'move', answers }),
      undefined,
    ) as Move;
    slots[slotBase + OwnSlot.Dt] = DEFAULT_DT;
    if (move.takesTime) slots[slotBase + OwnSlot.Clock]! += DEFAULT_DT;
    move.make();
    // The rest of the tree may write before a rule is judged.
    this.board.open();
  }
}
