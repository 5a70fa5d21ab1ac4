// Runs both versions against one game. To a search it is one version's runner, in which a difference breaks a rule.
import type { BoundRule } from '../../debugger/rules.ts';
import type { Result } from '../../engine/status.ts';
import { EVENT_KINDS, EventCode, isEntry, nodeOfEvent } from '../events.ts';
import type { State } from '../node-state.ts';
import { type Answer, type Question, RULE } from '../question.ts';
import { type Ending, type Improvise, Runner, type Write } from '../runner.ts';
import { type Difference, differenceOf } from './difference.ts';
import type { Pair } from './equivalence.ts';
import { type Deed, Tracer } from './tracer.ts';
import type { Version } from './version.ts';

function neverJudged(name: string): BoundRule {
  return { rule: { name, never: '' }, source: '', tests: new Map(), isBroken: () => false };
}

/** The rules that a difference breaks: one in the tasks that are called, and any other. */
export const SAME_CALLS = neverJudged('Same calls');
export const SAME_EFFECTS = neverJudged('Same effects');

export class TracedRunner extends Runner {
  readonly version: Version;
  /** Of the latest tick. */
  deeds: Deed[] = [];

  constructor(version: Version, variables: Runner['variables']) {
    super(version.tree, [...version.tree.outline.keys()], variables, []);
    this.version = version;
    this.agent.listener = new Tracer(this, (deed) => this.deeds.push(deed));
  }

  override step(answers?: readonly Answer[], improvise?: Improvise): Ending {
    this.deeds = [];
    return super.step(answers, improvise);
  }
}

/** Ticks after the leader, and meets with what the game did to that one. */
class Follower extends TracedRunner {
  readonly #leader: PairRunner;
  /** The answers that the leader's tasks and draws got, and that are still to be given here. */
  #answers: Answer[] = [];
  /** The places among the leader's events of the tasks' results that are still to come here, the first last. */
  #ends: number[] = [];

  constructor(version: Version, variables: Runner['variables'], leader: PairRunner) {
    super(version, variables);
    this.#leader = leader;
  }

  follow(): Ending {
    this.#answers = this.#leader.asked.filter(({ question }) => ['result', 'draw'].includes(question.kind));
    return this.step([], (question, _, usual) => this.#answer(question, usual));
  }

  override result(node: number, status: Result): void {
    super.result(node, status);
    if (this.#ends.length === 0 || !this.tree.callsTask(node)) return;
    const after = this.#ends.pop();
    for (const write of this.#leader.writes)
      if (write.after === after) this.#copy(write, this.events.length - 1);
  }

  /** The leader asks for every value, so that its search can vary them. */
  override isRead(key: string): boolean {
    const write = super.isRead(key) && this.#leader.readAhead(this.version.sharedKey(key));
    if (write) this.#copy(write, -1);
    return false;
  }

  protected override advance(): void {
    const { events, tree, writes } = this.#leader;
    const isEnd = (event: number): boolean =>
      !isEntry(event) && event % EVENT_KINDS !== EventCode.Halt && tree.callsTask(nodeOfEvent(event));
    this.#ends = writes.some(({ after }) => after >= 0)
      ? [...events.keys()].filter((place) => isEnd(events[place]!)).toReversed()
      : [];
    for (const write of writes) if (write.after < 0) this.#copy(write, -1);
    const changed = [...this.held, ...this.#leader.held].filter(
      (control) => this.held.has(control) !== this.#leader.held.has(control),
    );
    if (changed.length > 0) this.askControls(changed);
    super.advance();
  }

  #copy({ key: theirs, value }: Write, after: number): void {
    const key = this.version.sharedKey(this.#leader.version.sharedKey(theirs));
    this.board.set(key, value);
    this.writes.push({ key, value, after });
  }

  #answer(question: Question, usual: unknown): unknown {
    if (question.kind === 'event' || question.kind === 'control') return this.#leader.answerAhead(question);
    const at = this.#answers.findIndex(({ question: { kind } }) => kind === question.kind);
    const [given] = at < 0 ? [] : this.#answers.splice(at, 1);
    if (given?.question.kind !== 'result' || question.kind !== 'result') return given?.value ?? usual;
    if (given.question.task !== question.task) return usual;
    // The game cannot keep a task running that one version declares a condition.
    return question.answers.includes(given.value) ? given.value : this.stop('cut');
  }
}

export class PairRunner extends TracedRunner {
  readonly follower: Follower;
  /** Of the latest tick. The leader's side comes first in it. */
  difference: Difference | undefined;

  constructor(versions: Pair<Version>, variables: Pair<Runner['variables']>) {
    super(versions[0], variables[0]);
    this.follower = new Follower(versions[1], variables[1], this);
  }

  override save(): State {
    // The base class saves the start before there is a follower.
    return { ...super.save(), partner: (this.follower as Follower | undefined)?.save() };
  }

  override restore(state: State): void {
    super.restore(state);
    this.follower.restore(state.partner ?? this.follower.start);
  }

  override fullKey(): string {
    return `${super.fullKey()}|${this.follower.fullKey()}`;
  }

  override step(answers?: readonly Answer[], improvise?: Improvise): Ending {
    const own = super.step(answers, improvise);
    this.agent.node = RULE;
    const endings = [own, this.follower.follow()] as const;
    this.difference = endings.includes('cut') ? undefined : differenceOf([this, this.follower], endings);
    if (this.difference) this.broken = [this.difference.isInCalls ? SAME_CALLS : SAME_EFFECTS];
    return own === 'done' ? endings[1] : own;
  }

  /** Lets the game write a key before the tick, if this version has not used it in the tick. */
  readAhead(sharedKey: string): Write | undefined {
    const [key, { length }] = [this.version.sharedKey(sharedKey), this.writes];
    if (!this.board.isUsed(key)) this.board.get(key);
    return this.writes[length];
  }

  /** The tick's one answer to a question about an event or a control. */
  answerAhead(question: Extract<Question, { kind: 'event' | 'control' }>): unknown {
    if (question.kind === 'event') return this.eventValue(question.event);
    this.askControls([question.control]);
    return this.held.has(question.control);
  }
}
