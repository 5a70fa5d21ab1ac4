// Ticks a tree on its dialect's own engine, and asks a question wherever a game would decide something.
import type { BoundRule } from '../debugger/rules.ts';
import type { Agent } from '../engine/agent.ts';
import { DEFAULT_DT } from '../engine/clock.ts';
import type { Choice, Listener, LogLevel } from '../engine/events.ts';
import { eventFormula } from '../engine/node-facts.ts';
import { isRunning } from '../engine/node-logic.ts';
import { OwnSlot } from '../engine/program.ts';
import { DEFAULT_SEED, advanceRandom, randomAt } from '../engine/random.ts';
import { type Result, Status } from '../engine/status.ts';
import { SCOPE_SEPARATOR } from '../engine/tree-scope.ts';
import { groupBy } from '../model/lists.ts';
import { memoByIdentity } from '../model/memo.ts';
import type { RuleTest } from '../model/rule.ts';
import type { Variable } from '../simulation/key-values.ts';
import { AskingAgent } from './asking-agent.ts';
import type { CompiledTree, TaskCaller } from './compiled-tree.ts';
import { EVENT_KINDS, EventCode } from './events.ts';
import { NodeState, type State } from './node-state.ts';
import { OpenBlackboard, type ValueSource } from './open-blackboard.ts';
import { Player } from './player.ts';
import { type Answer, type Asked, type Question, RULE } from './question.ts';

const { Running, Succeeded, Failed } = Status;

/** `cut` is a tick that was given up, so that what it would have done is not known. */
export type Ending = 'done' | 'fault' | 'cut';

/** A write that the game makes, after the result at that place among the tick's events, or at -1 before the tick. */
export interface Write {
  readonly key: string;
  readonly value: unknown;
  readonly after: number;
}

/** May answer in place of the usual answer. */
export type Improvise = (question: Question, reader: number, usual: unknown) => unknown;

const ENDINGS = [Succeeded, Failed];
const RESULTS = [...ENDINGS, Running];

/** Unwinds a tick that is of no further use. */
const STOP = new Error('The tick was stopped.');

/** What a tick costs besides its events, in events. */
const TICK_WORK = 20;
/** A task that is called this often in one tick is in a loop, which its usual answer then breaks. */
const MOST_CALLS = 12;
/** The most draws that are told apart. */
export const MOST_DRAWS = 1024;
const LAST_DRAW = 0.999999;

const textOf = memoByIdentity((state: object) => JSON.stringify(state));

export class Runner implements Listener, TaskCaller, ValueSource {
  readonly tree: CompiledTree;
  readonly variables: ReadonlyMap<string, readonly Variable[]>;
  readonly rules: readonly BoundRule[];
  readonly start: State;
  board!: OpenBlackboard;
  /** How much it has done, counted in events. */
  work = 0;
  /** These five are of the latest tick, and are replaced by the next. */
  events: number[] = [];
  asked: Asked[] = [];
  writes: Write[] = [];
  broken: BoundRule[] = [];
  /** The places among the events of the entries after which a precondition kept the node from its work. */
  idleEntries: number[] = [];
  protected readonly agent: Agent;
  protected readonly nodeState: NodeState;
  protected ending: Ending = 'done';
  readonly #mostEvents: number;
  readonly #resultQuestions: (Question | undefined)[] = [];
  readonly #questions = new Map<unknown, Question>();
  /** By question id: the tick in which it was last asked, and how often then. */
  readonly #askedIn: number[] = [];
  readonly #counts: number[] = [];
  /** By first use, the tick in which it or its like was last called. */
  readonly #sharedIn: Uint32Array;
  readonly #chosen = new Map<Variable, Asked>();
  /** By name, the events that have been decided in this tick. */
  readonly #decided = new Map<string, Asked>();
  #ticks = 0;
  #answers = new Map<Question, Answer[]>();
  #improvise: Improvise | undefined;
  #randomState = DEFAULT_SEED;
  #results: State['results'] = new Map();
  #isResultsShared = true;
  readonly #player = new Player();
  /** The task that has just ended and may write, until its result is reported. */
  #ended = -1;
  #openedAt = -1;

  constructor(
    tree: CompiledTree,
    nodes: readonly number[],
    variables: Runner['variables'],
    rules: Runner['rules'],
  ) {
    this.tree = tree;
    this.variables = variables;
    this.rules = rules;
    this.#sharedIn = new Uint32Array(tree.outline.length);
    this.agent = new AskingAgent(tree.program, this);
    this.agent.listener = this;
    this.nodeState = new NodeState(this.agent, nodes);
    this.#mostEvents = 5000 + 40 * nodes.length;
    this.#load([...tree.declared].map(([key, { value }]) => [key, value]));
    this.start = this.save();
  }

  save(): State {
    const { clock, driverState, taskStates } = this.agent;
    this.#isResultsShared = true;
    const [randomState, results, held] = [this.#randomState, this.#results, this.held];
    return {
      nodes: this.nodeState.save(),
      clock,
      driverState,
      randomState,
      taskStates,
      values: this.board.entries(),
      results,
      held,
    };
  }

  restore({ nodes, clock, driverState, randomState, taskStates, values, results, held }: State): void {
    const { agent } = this;
    this.nodeState.restore(nodes);
    agent.slots[agent.slotBase + OwnSlot.Clock] = clock;
    agent.driverState = driverState;
    agent.taskStates = taskStates;
    [this.#randomState, this.#results] = [randomState, results];
    this.#player.begin(held);
    this.#isResultsShared = true;
    this.#load(values);
  }

  /** Two states with one key offer the same futures, though at different costs. */
  key(masked?: number): string {
    const { driverState, taskStates } = this.agent;
    const lists = taskStates.map(([node, list]) => `${node}${textOf(list as object)}`).toSorted();
    return `${this.nodeState.key(masked)}${driverState ? textOf(driverState) : ''}${lists.join()}${[...this.held].join()}`;
  }

  /** Two states with one key also have the same future with no interventions, chance aside. */
  fullKey(): string {
    const time = Math.min(this.agent.clock, this.tree.horizon);
    return `${this.key()} ${time} ${[...this.#results].join()} ${JSON.stringify(this.board.entries())}`;
  }

  get isRootRunning(): boolean {
    return this.#isRunning(0);
  }

  /** The answers in the latest tick that were not the usual ones. */
  get interventions(): Answer[] {
    return this.asked.filter(({ value, usual }) => value !== usual);
  }

  get held(): ReadonlySet<string> {
    return this.#player.input.held;
  }

  /** Runs a tick. After a fault or a cut, the runner must be restored before the next. */
  step(answers: readonly Answer[] = [], improvise?: Improvise): Ending {
    this.#ticks++;
    if (answers.length + this.#answers.size > 0) this.#answers = groupBy(answers, ({ question }) => question);
    this.#improvise = improvise;
    [this.events, this.asked, this.writes, this.broken, this.idleEntries] = [[], [], [], [], []];
    this.ending = 'done';
    this.#ended = this.#openedAt = -1;
    if (this.#decided.size > 0) this.#decided.clear();
    this.#player.begin();
    this.board.beginTick();
    try {
      this.advance();
      if (this.rules.length > 0) this.#judgeRules();
    } catch (error) {
      if (error !== STOP) throw error;
    }
    this.work += this.events.length + TICK_WORK;
    return this.ending;
  }

  enter(node: number, starting: boolean): Choice | undefined {
    this.noteEntry(node, starting);
    const { controls, watched, readsAllControls } = this.tree.facts[node]!;
    if (controls) this.askControls(controls, readsAllControls);
    if (watched) for (const key of watched) this.board.get(key);
    return undefined;
  }

  result(node: number, status: Result): void {
    this.events.push(node * EVENT_KINDS + status);
    if (node !== this.#ended) return;
    this.#ended = -1;
    this.#openedAt = this.events.length - 1;
    this.board.open(this.tree.isCondition(node) ? this.tree.facts[node]!.writes : undefined);
  }

  halt(node: number): void {
    this.events.push(node * EVENT_KINDS + EventCode.Halt);
  }

  precluded(): void {
    this.idleEntries.push(this.events.length - 1);
  }

  write(_node: number, _key: string, _value: unknown): void {}

  /** A condition's warning is a script error that its engine passes over. */
  log(node: number, level: LogLevel): void {
    if (level === 'fault' || (level === 'warning' && this.tree.outline[node]?.type.role === 'condition'))
      this.fault(node);
  }

  callTask(task: string): Status {
    const { node } = this.agent;
    const question = (this.#resultQuestions[node] ??= this.question(node, {
      kind: 'result',
      node,
      task,
      first: this.tree.firstAsking(node),
      answers: this.tree.isCondition(node) ? ENDINGS : RESULTS,
    }));
    const isCondition = question.answers === ENDINGS;
    const { first } = question as Extract<Question, { kind: 'result' }>;
    const shared = ~first;
    const last = this.#results.get(node) ?? this.#results.get(shared) ?? Succeeded;
    const isRepeated = this.#sharedIn[first] === this.#ticks;
    this.#sharedIn[first] = this.#ticks;
    const isLooping =
      this.#askedIn[question.id] === this.#ticks && this.#counts[question.id]! % MOST_CALLS === 0;
    const breaking = isCondition ? (last === Failed ? Succeeded : Failed) : Running;
    const status = this.ask(question, isLooping ? breaking : last, isRepeated) as Status;
    if (status !== last && !(isLooping && status === Running))
      this.#keepResult(node, isRepeated ? undefined : shared, status);
    if (status !== Running && (!isCondition || this.tree.facts[node]!.writes)) this.#ended = node;
    return status;
  }

  draw(): number {
    const { node } = this.agent;
    this.#randomState = advanceRandom(this.#randomState);
    const name = `draw ${node}`;
    if (!this.#questions.has(name)) {
      const length = Math.min(this.tree.facts[node]!.draws || 16, MOST_DRAWS);
      const spaced = Array.from({ length }, (_, at) => (at + 0.5) / length);
      this.question(name, { kind: 'draw', node, answers: [0, ...spaced, LAST_DRAW] });
    }
    return this.ask(this.#questions.get(name)!, randomAt(this.#randomState)) as number;
  }

  /** An event has one answer for the whole tick. */
  eventValue(event: string): unknown {
    const decided = this.#decided.get(event);
    if (decided) {
      this.#noteReader(decided);
      return decided.value;
    }
    const { key } = eventFormula(event);
    const question =
      this.#questions.get(key) ??
      this.question(key, {
        kind: 'event',
        event,
        answers: [undefined, ...this.variables.get(key)![0]!.values],
      });
    const value = this.ask(question, undefined);
    this.#decided.set(event, this.asked.at(-1)!);
    return value;
  }

  isRead(key: string): boolean {
    const { node } = this.agent;
    return node < 0 || this.tree.reads[node]!.has(key) || !!this.tree.facts[node]!.watched?.includes(key);
  }

  choose(variable: Variable, present: unknown, isLate: boolean): unknown {
    const question =
      this.#questions.get(variable) ??
      this.question(variable, { kind: 'value', variable, answers: variable.values });
    // A game seldom reaches into a tree's own parameters and locals.
    const isOdd = isLate || variable.key.includes(SCOPE_SEPARATOR);
    const value = this.ask(question, present === undefined ? variable.usual : present, isOdd);
    this.#chosen.set(variable, this.asked.at(-1)!);
    return value;
  }

  reread(variable: Variable): void {
    const asked = this.#chosen.get(variable);
    if (asked) this.#noteReader(asked);
  }

  supply(key: string, value: unknown, isLate: boolean): void {
    this.writes.push({ key, value, after: isLate ? this.#openedAt : -1 });
  }

  protected noteEntry(node: number, starting: boolean): void {
    const count = this.events.push(node * EVENT_KINDS + (starting ? EventCode.Start : EventCode.Resume));
    if (count > this.#mostEvents) this.stop('cut');
    this.agent.node = node;
  }

  protected advance(): void {
    this.agent.runTick(DEFAULT_DT);
  }

  protected fault(_node: number): void {
    this.stop('fault');
  }

  protected stop(ending: Ending): never {
    this.ending = ending;
    throw STOP;
  }

  /** The runner's question of that name, made from `details` if it is new. */
  protected question(name: unknown, details: WithoutId<Question>): Question {
    if (!this.#questions.has(name)) {
      this.#questions.set(name, { id: this.#questions.size, ...details });
      this.#askedIn.push(0);
      this.#counts.push(0);
    }
    return this.#questions.get(name)!;
  }

  protected ask(question: Question, usual: unknown, isOdd = false): unknown {
    const { id } = question;
    const nth = this.#askedIn[id] === this.#ticks ? this.#counts[id]! : 0;
    this.#askedIn[id] = this.#ticks;
    this.#counts[id] = nth + 1;
    const reader = this.agent.node;
    const given = this.#answers.size > 0 && this.#answers.get(question)?.find((answer) => answer.nth === nth);
    const value = given ? given.value : this.#improvise ? this.#improvise(question, reader, usual) : usual;
    this.asked.push({
      question,
      nth,
      value,
      usual,
      reader,
      isOdd,
      rereaders: undefined,
      at: this.events.length,
    });
    return value;
  }

  #noteReader(asked: Asked): void {
    const { node } = this.agent;
    if ((asked.rereaders?.at(-1) ?? asked.reader) !== node) (asked.rereaders ??= []).push(node);
  }

  #load(values: State['values']): void {
    this.board = new OpenBlackboard(values, this.agent, this.variables, this);
  }

  /** With `shared`, the result is that of all the uses which ask the same thing. */
  #keepResult(node: number, shared: number | undefined, status: Status): void {
    const results = this.#isResultsShared ? new Map(this.#results) : (this.#results as Map<number, Status>);
    results.delete(node);
    if (shared !== undefined && status === Succeeded) results.delete(shared);
    else results.set(shared ?? node, status);
    this.#results = results;
    this.#isResultsShared = false;
  }

  protected askControls(controls: readonly string[], readsAll = false): void {
    this.#player.decide(controls, readsAll, (control, wasHeld) => {
      const question = this.question(`control ${control}`, {
        kind: 'control',
        control,
        answers: [false, true],
      });
      return this.ask(question, wasHeld) as boolean;
    });
    this.agent.input = this.#player.input;
  }

  #isRunning(node: number): boolean {
    return isRunning(this.agent.progress[this.agent.base + node]!);
  }

  #judgeRules(): void {
    this.agent.node = RULE;
    const kinds = { succeeded: Succeeded, failed: Failed, halted: EventCode.Halt };
    const isTrue = (test: RuleTest, node: number): boolean =>
      test === 'running' ? this.#isRunning(node) : this.events.includes(node * EVENT_KINDS + kinds[test]);
    this.broken = this.rules.filter((rule) => rule.isBroken(this.board, isTrue));
  }
}

type WithoutId<Each> = Each extends unknown ? Omit<Each, 'id'> : never;
