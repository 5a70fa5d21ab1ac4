// Plays the game's part for one agent: the results of its tasks, the values of its keys, and its events.
import type { Agent } from '../../engine/agent.ts';
import { type Listener, OUTSIDE } from '../../engine/events.ts';
import { eventFormula } from '../../engine/node-facts.ts';
import { type InstanceKey, type Outline, instancesByKey, pathTo } from '../../engine/outline.ts';
import { advanceRandom, randomAt } from '../../engine/random.ts';
import { type Result, SKIPPED, Status } from '../../engine/status.ts';
import { isSameData } from '../../model/header.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { Json, SuppliedKey } from '../../model/project.ts';
import { Steering, type SteeringState, startingSteering } from './steering.ts';
import { isRechecked } from './task-kinds.ts';
import { questionOf } from './wishes.ts';

/** Plain data. Times are readings of the agent's clock. */
export interface PilotState {
  random: number;
  /** Absent at first and after an edit, since it goes by node index. */
  nodes?: {
    readonly steering: SteeringState;
    /** When each action ends or, with its result, ended. */
    readonly actions: Map<number, { readonly at: number; readonly succeeded?: boolean; calledAt: number }>;
  };
  /** By question. */
  readonly answers: Map<string, { readonly holds: boolean; readonly since: number; readonly until: number }>;
  /** By key or `eventFormula` key, when it next gets a value or is sent. Infinity for one that the user has written. */
  readonly due: Map<string, number>;
}

/** `at` is the node that had just been entered, for the n-th time in the tick. Without it, the write came first. */
export interface PilotWrite {
  readonly key: string;
  readonly value: Json;
  readonly at?: { readonly node: number; readonly nth: number };
}

const AT_ONCE = -1;
const SUCCESS_RATE = 0.9;
/** A node that is entered this often in one tick is taken to be in a loop that waits for a change. */
const LOOPING = 24;

const surveyOf = memoByIdentity((outline: Outline) => ({
  questions: outline.map((instance) => (instance.children.length > 0 ? instance.key : questionOf(instance))),
  /** A minute should be enough for every task. */
  pace: Math.min(0.8, Math.max(0.05, 16 / outline.filter(({ children }) => children.length === 0).length)),
}));

function append<Item>(lists: Map<number, Item[]>, node: number, item: Item): void {
  lists.set(node, [...(lists.get(node) ?? []), item]);
}

export class Pilot {
  readonly state: PilotState;
  /** What it has written in this tick. */
  writes: PilotWrite[] = [];
  /** What it has sent for this tick. */
  events: { readonly event: string; readonly value: Json }[] = [];
  readonly #agent: Agent;
  readonly #outline: Outline;
  readonly #steering: Steering;
  readonly #pace: number;
  readonly #varied = new Set<SuppliedKey>();
  /** By node, the event that it listens for. */
  readonly #awaited = new Map<number, SuppliedKey>();
  /** By node, the keys that it reads, and those that it writes. */
  readonly #inputs = new Map<number, SuppliedKey[]>();
  readonly #outputs = new Map<number, SuppliedKey[]>();
  /** By node, how often this tick has entered it. */
  readonly #entries = new Map<number, number>();
  /** The questions that have been answered since the tick began or an action ended. */
  readonly #asked = new Set<string>();

  constructor(agent: Agent, keys: readonly SuppliedKey[], seed: number, state?: PilotState) {
    const { outline } = agent.program;
    const { questions, pace } = surveyOf(outline);
    // The complement keeps its numbers apart from the agent's own.
    this.state = state ?? { random: ~seed, answers: new Map(), due: new Map() };
    this.state.nodes ??= { steering: startingSteering(outline), actions: new Map() };
    this.#agent = agent;
    this.#outline = outline;
    this.#pace = pace;
    this.#steering = new Steering(this.state.nodes.steering, outline, questions, pace, () => this.#random());
    const indexesOf = (places: readonly string[]): number[] =>
      places.flatMap((place) => instancesByKey(outline).get(place as InstanceKey)?.index ?? []);
    for (const supplied of keys) {
      for (const node of indexesOf(supplied.writers)) append(this.#outputs, node, supplied);
      for (const node of indexesOf(supplied.readers)) {
        if (supplied.kind === 'event') this.#awaited.set(node, supplied);
        else append(this.#inputs, node, supplied);
        if (supplied.kind === 'input' || supplied.kind === 'event') this.#varied.add(supplied);
      }
    }
  }

  /** A listener that lets it follow the run, and passes everything on. */
  listening(inner: Listener): Listener {
    return {
      enter: (node, starting) => {
        const choice = inner.enter(node, starting);
        this.#enter(node);
        return choice;
      },
      result: (node, status) => {
        const { type, children } = this.#outline[node]!;
        if (children.length === 0 && type.role !== 'task' && status !== SKIPPED)
          this.#steering.ran(node, this.#agent.clock);
        this.#blame(node, status);
        inner.result(node, status);
      },
      timer: (node, timer) => {
        const { clock, dt } = this.#agent;
        if (!timer.lingers)
          this.#steering.wait(node, timer.length * (timer.unit === 'ticks' ? dt : 1), clock);
        inner.timer?.(node, timer);
      },
      halt: (node, by) => inner.halt(node, by),
      write: (node, key, value) => inner.write(node, key, value),
      reason: (node, text) => inner.reason?.(node, text),
      scores: (node, scores) => inner.scores?.(node, scores),
      event: (name, value) => inner.event?.(name, value),
      task: (node, event) => inner.task?.(node, event),
      log: (node, level, text) => inner.log(node, level, text),
    };
  }

  beginTick(): void {
    this.writes = [];
    this.events = [];
    this.#entries.clear();
    this.#asked.clear();
    this.#steering.beginTick(this.#agent.clock);
    for (const supplied of this.#varied) {
      if (supplied.kind === 'event') this.#sendIfDue(supplied);
      else if (this.#isDue(supplied.key)) this.#write(supplied, OUTSIDE);
    }
  }

  /** The key keeps what the user gave it, for the rest of the run. */
  leaveAlone(key: string): void {
    this.state.due.set(key, Infinity);
  }

  noteCall(): void {
    this.#steering.ran(this.#agent.node, this.#agent.clock);
  }

  /** The result of the task that the agent is at. */
  call(role: 'action' | 'condition'): Status {
    const { node, clock } = this.#agent;
    this.#steering.ran(node, clock);
    const succeeds = role === 'action' ? this.#act(node) : this.#answer(node);
    for (const supplied of this.#outputs.get(node) ?? []) {
      // An action may also report while it runs, which it does here only when the steering needs that.
      const isWritten = succeeds
        ? this.#isDue(supplied.key) || !this.#holds(supplied)
        : succeeds === undefined && this.state.due.get(supplied.key) === AT_ONCE;
      if (isWritten) this.#write(supplied, node);
    }
    if (succeeds === undefined) return Status.Running;
    return succeeds ? Status.Succeeded : Status.Failed;
  }

  #act(node: number): boolean | undefined {
    const { clock: now, dt, isStarting } = this.#agent;
    const { actions } = this.state.nodes!;
    const [action, wish] = [actions.get(node), this.#steering.wishes.get(node)];
    if (action && action.succeeded === undefined && !isStarting) {
      if (now < action.at) return undefined;
      const succeeded = wish ?? this.#random() < SUCCESS_RATE;
      actions.set(node, { at: now, succeeded, calledAt: now });
      this.#asked.clear();
      return succeeded;
    }
    // An action that a reactive node asks on every tick stays done for a while, or nothing after it could run.
    const staysDone =
      action?.succeeded !== undefined &&
      now - action.calledAt < (wish === undefined ? 1.5 * dt : 8 * this.#pace) &&
      (wish === undefined ? now - action.at < 6 * this.#pace : wish === action.succeeded) &&
      this.#entries.get(node)! < LOOPING &&
      pathTo(this.#outline[node]!).some(isRechecked);
    if (staysDone) {
      action.calledAt = now;
      return action.succeeded;
    }
    const haste = action && this.#steering.isHurried ? 0.25 : 1;
    actions.set(node, { at: now + haste * this.#pace * (0.5 + this.#random()), calledAt: now });
    return undefined;
  }

  #answer(node: number): boolean | undefined {
    const now = this.#agent.clock;
    const entries = this.#entries.get(node)!;
    // No answer has ended the loop, so only running can end the tick.
    if (entries > 8 * LOOPING) return undefined;
    const question = surveyOf(this.#outline).questions[node]!;
    const [answer, wish] = [this.state.answers.get(question), this.#steering.wishes.get(node)];
    const isFree = !answer || (!this.#asked.has(question) && now - answer.since >= this.#pace / 4);
    this.#asked.add(question);
    let holds = answer?.holds;
    const isOver = !answer || (isFree && now >= answer.until);
    if (entries >= LOOPING) holds = this.#random() < 0.5;
    else if (isFree && wish !== undefined) holds = wish;
    else if (isOver) holds = this.#random() < 0.5;
    if (isOver || holds !== answer.holds)
      this.state.answers.set(question, { holds: holds!, since: now, until: now + this.#holdTime() });
    return holds;
  }

  #enter(node: number): void {
    const entries = (this.#entries.get(node) ?? 0) + 1;
    this.#entries.set(node, entries);
    this.#steering.enter(node, this.#agent.clock);
    for (const supplied of this.#inputs.get(node) ?? []) {
      const { key, kind } = supplied;
      if (kind === 'start' ? this.#agent.blackboard.get(key) === null : entries >= LOOPING)
        this.#write(supplied, node);
    }
  }

  /** If the node stood in the way of the aim, one of the keys that it reads gets another value in the next tick. */
  #blame(node: number, status: Result): void {
    const keys = this.#inputs.get(node)?.filter(({ values }) => values.length > 1);
    const { path, wishes } = this.#steering;
    const awaited = this.#awaited.get(node);
    if (awaited && status === Status.Failed && wishes.get(node) && node < path.at(-1)!.index)
      this.state.due.set(eventFormula(awaited.key).key, AT_ONCE);
    if (!keys?.length || path.length === 0) return;
    const depth = path.findIndex(({ index }) => index === node);
    const { children, type } = this.#outline[node]!;
    const isInTheWay =
      depth >= 0
        ? !(type.choosesFrom === 0 ? [path[depth + 1]!] : children).some(({ index }) =>
            this.#entries.has(index),
          )
        : status === (wishes.get(node) ? Status.Failed : Status.Succeeded) && node < path.at(-1)!.index;
    const isSuspect = depth < 0 && status !== SKIPPED && this.#steering.isStalled(this.#agent.clock);
    if (!isInTheWay && !(isSuspect && this.#random() < 0.1)) return;
    const { key } = this.#pick(keys);
    if (this.state.due.get(key) !== Infinity) this.state.due.set(key, AT_ONCE);
  }

  /** A change whose time has merely come waits for an unsteered spell. */
  #isDue(key: string): boolean {
    const due = this.state.due.get(key) ?? AT_ONCE;
    return due === AT_ONCE || (due <= this.#agent.clock && this.#steering.path.length === 0);
  }

  /** Whether the key still has a value that the autopilot could have given it. */
  #holds({ key, values }: SuppliedKey): boolean {
    return values.some((value) => isSameData(value, this.#agent.blackboard.get(key)));
  }

  #write({ key, values, kind }: SuppliedKey, node: number): void {
    const [agent, { due }] = [this.#agent, this.state];
    if (kind !== 'start' && due.get(key) === Infinity) return;
    const value = this.#pick(values);
    if (kind !== 'start') due.set(key, agent.clock + 2 * this.#holdTime());
    if (agent.blackboard.has(key) && isSameData(value, agent.blackboard.get(key))) return;
    const nodeAtWork = agent.node;
    agent.node = kind === 'output' ? node : OUTSIDE;
    agent.blackboard.set(key, value);
    agent.node = nodeAtWork;
    this.writes.push({ key, value, at: node < 0 ? undefined : { node, nth: this.#entries.get(node)! } });
  }

  #sendIfDue({ key: event, values }: SuppliedKey): void {
    const [{ key }, { due }] = [eventFormula(event), this.state];
    const isFirst = !due.has(key);
    if (!this.#isDue(key)) return;
    due.set(key, this.#agent.clock + 2 * this.#holdTime());
    if (isFirst) return;
    const value = this.#pick(values);
    this.#agent.send(event, value);
    this.events.push({ event, value });
  }

  #holdTime(): number {
    return 1 + this.#pace * (1 + 4 * this.#random());
  }

  #pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.#random() * items.length)]!;
  }

  #random(): number {
    return randomAt((this.state.random = advanceRandom(this.state.random)));
  }
}
