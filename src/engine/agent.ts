import { describeError } from '../model/problem.ts';
import { Progress, isRunning } from './node-logic.ts';
import { Blackboard, type BoardOwner } from './blackboard.ts';
import { type Listener, type LogLevel, OUTSIDE } from './events.ts';
import { type Input, NO_INPUT } from './input.ts';
import { OWN_SLOTS, OwnSlot, type BaseProgram } from './program.ts';
import { DEFAULT_SEED, advanceRandom, randomAt } from './random.ts';
import { Failed, type Status } from './status.ts';
import type { TaskContext } from './task.ts';
import { Mailbox, type Team } from './team.ts';

/** All of an agent's state, as plain data. Values are shared, not copied: they must not be changed in place. */
export interface AgentSnapshot {
  readonly progress: Uint16Array;
  readonly slots: Float64Array;
  readonly clock: number;
  readonly randomState: number;
  readonly blackboard: readonly (readonly [string, unknown])[];
  readonly taskStates: readonly (readonly [number, unknown])[];
  readonly driverState?: unknown;
  /** Those that the next tick will see. */
  readonly events?: readonly (readonly [string, unknown])[];
}

export interface AgentOptions {
  readonly seed?: number;
  readonly blackboard?: readonly (readonly [string, unknown])[];
  readonly input?: Input;
  readonly team?: Team;
}

/** Fields that most agents never use, kept apart so that those agents stay small. */
interface Extras {
  input: Input;
  taskStates: Map<number, unknown> | undefined;
  driverState: unknown;
  mailbox: Mailbox | undefined;
}

function noExtras(): Extras {
  return { input: NO_INPUT, taskStates: undefined, driverState: undefined, mailbox: undefined };
}

export function setTime({ slots, slotBase }: Agent, clock: number, dt: number): void {
  slots[slotBase + OwnSlot.Clock] = clock;
  slots[slotBase + OwnSlot.Dt] = dt;
}

/** One character's run of a program, and the context that its tasks are handed. Each field costs every agent 8 bytes. */
export class Agent implements TaskContext, BoardOwner {
  program: BaseProgram;
  readonly actor: unknown;
  progress: Uint16Array;
  base: number;
  slots: Float64Array;
  slotBase: number;
  listener: Listener | undefined = undefined;
  /** The node at work. Nodes set it before they call a task, write or log. */
  node = OUTSIDE;
  #randomState: number;
  /** The starting values, until something first uses the blackboard. */
  #blackboard: Blackboard | AgentSnapshot['blackboard'] | undefined;
  #extras: Extras | undefined;

  constructor(program: BaseProgram, actor: unknown, options: AgentOptions = {}) {
    const slice = program.allocate();
    this.program = program;
    this.actor = actor;
    this.progress = slice.progress;
    this.base = slice.base;
    this.slots = slice.slots;
    this.slotBase = slice.slotBase;
    if (options.input) this.input = options.input;
    this.#randomState = (options.seed ?? DEFAULT_SEED) | 0;
    this.#blackboard = options.blackboard;
    if (options.team) this.join(options.team);
  }

  /** If a task throws, the rest of the tick is skipped, `node` still names it, and the next tick tries it again. */
  runTick(dt: number): Status {
    setTime(this, this.clock + dt, dt);
    const mailbox = this.#extras?.mailbox;
    if (mailbox !== undefined) {
      mailbox.beginTick();
      if (this.listener) mailbox.seen?.forEach((value, name) => this.listener?.event?.(name, value));
    }
    const status = this.listener ? this.program.tickWithEvents(this) : this.program.tick(this);
    this.node = OUTSIDE;
    return status;
  }

  /** Interrupts the node if it is running, telling each running task below it once, in tree order. */
  haltNode(index: number, by: number): void {
    if (this.program.driver) return this.program.driver.halt(this, index, by);
    if (isRunning(this.progress[this.base + index]!)) {
      this.listener?.halt(index, by);
      this.haltChildren(index, by);
      this.node = index;
      try {
        this.program.logic[index]!.onHalt?.(this);
      } finally {
        this.progress[this.base + index] = Progress.Idle;
      }
    }
    this.progress[this.base + index] = Progress.Idle;
  }

  /** Halts the node's children from a position on, and leaves them idle. */
  haltChildren(index: number, by: number, from = 0): void {
    const { children } = this.program.outline[index]!;
    for (let position = from; position < children.length; position++) {
      const child = children[position]!.index;
      if (this.progress[this.base + child] !== Progress.Idle) this.haltNode(child, by);
    }
  }

  /** Halts whatever runs, between ticks. A halt that throws is reported, and the others still happen. */
  haltAll(): void {
    for (const { index } of this.program.outline) {
      while (this.progress[this.base + index] !== Progress.Idle) {
        try {
          this.haltNode(index, OUTSIDE);
        } catch (error) {
          this.log(describeError(error), 'fault');
        }
      }
    }
    this.node = OUTSIDE;
  }

  get team(): Team | undefined {
    return this.#extras?.mailbox?.team;
  }

  /** Its team keys become the team's, which takes their values unless it has its own. */
  join(team: Team | undefined): void {
    const { blackboard } = this;
    blackboard.load(blackboard.entries(), this.program.keys, team);
    if (team !== this.team) this.mailbox.join(team);
  }

  /** It sees the event throughout the next tick that it begins. */
  send(name: string, value: unknown = null): void {
    this.mailbox.waiting.set(name, value);
  }

  sendToTeam(name: string, value: unknown): void {
    this.team?.post(name, value, this.mailbox);
  }

  /** The event's value in this tick, or undefined if it does not see one. */
  eventValue(name: string): unknown {
    return this.#extras?.mailbox?.seen?.get(name);
  }

  /** Gives its nodes' state back to the program, after which it must not tick. */
  retire(): void {
    const { clock, dt } = this;
    this.program.release(this);
    // A task that is still awaiting may ask the time.
    this.slots = new Float64Array(OWN_SLOTS);
    this.slotBase = OWN_SLOTS;
    setTime(this, clock, dt);
  }

  get clock(): number {
    return this.slots[this.slotBase + OwnSlot.Clock]!;
  }

  get dt(): number {
    return this.slots[this.slotBase + OwnSlot.Dt]!;
  }

  get input(): Input {
    return this.#extras?.input ?? NO_INPUT;
  }

  set input(input: Input) {
    (this.#extras ??= noExtras()).input = input;
  }

  /** What the program's driver keeps beside the nodes' slots. It is plain data, and is never changed in place. */
  get driverState(): unknown {
    return this.#extras?.driverState;
  }

  set driverState(state: unknown) {
    if (state !== this.driverState) (this.#extras ??= noExtras()).driverState = state;
  }

  get blackboard(): Blackboard {
    if (this.#blackboard instanceof Blackboard) return this.#blackboard;
    return (this.#blackboard = new Blackboard(this.#blackboard ?? [], this.program.keys, this));
  }

  wrote(key: string, value: unknown, old: unknown): void {
    this.program.driver?.onWrite?.(this, key);
    this.listener?.write(this.node, key, value, old);
  }

  get isStarting(): boolean {
    return this.progress[this.base + this.node] === Progress.Idle;
  }

  get args(): readonly unknown[] {
    const args = this.program.args[this.node];
    return typeof args === 'function' ? args(this) : (args ?? []);
  }

  get state(): unknown {
    return this.#extras?.taskStates?.get(this.node);
  }

  set state(value: unknown) {
    if (value === undefined) this.#extras?.taskStates?.delete(this.node);
    else ((this.#extras ??= noExtras()).taskStates ??= new Map()).set(this.node, value);
  }

  random(): number {
    this.#randomState = advanceRandom(this.#randomState);
    return randomAt(this.#randomState);
  }

  log(text: string, level: LogLevel = 'info'): void {
    this.listener?.log(this.node, level, text);
    this.program.host.onLog?.(level, text, this.program.outline[this.node], this.actor);
  }

  /** Reports an error at a node and ends that node. Return the result from its tick. */
  fault(index: number, message: string): typeof Failed {
    this.haltChildren(index, index);
    this.progress[this.base + index] = Progress.Idle;
    this.node = index;
    this.log(message, 'fault');
    return Failed;
  }

  snapshot(): AgentSnapshot {
    const events = this.#extras?.mailbox?.waiting;
    return {
      progress: this.progress.slice(this.base, this.base + this.program.outline.length),
      slots: this.slots.slice(this.slotBase, this.slotBase + this.program.slotCount),
      clock: this.clock,
      randomState: this.#randomState,
      blackboard: this.blackboard.entries(),
      taskStates: this.taskStates,
      driverState: this.driverState,
      ...(events?.size && { events: [...events] }),
    };
  }

  /** It is then in no team. */
  restore(snapshot: AgentSnapshot): void {
    this.progress.set(snapshot.progress, this.base);
    this.slots.set(snapshot.slots, this.slotBase);
    setTime(this, snapshot.clock, this.dt);
    this.#randomState = snapshot.randomState;
    this.#blackboard = snapshot.blackboard;
    this.taskStates = snapshot.taskStates;
    this.driverState = snapshot.driverState;
    if (this.#extras) this.#extras.mailbox = undefined;
    for (const [name, value] of snapshot.events ?? []) this.send(name, value);
  }

  // Not a #member, which would cost each agent a field.
  private get mailbox(): Mailbox {
    return ((this.#extras ??= noExtras()).mailbox ??= new Mailbox());
  }

  get taskStates(): AgentSnapshot['taskStates'] {
    return [...(this.#extras?.taskStates ?? [])];
  }

  set taskStates(states: AgentSnapshot['taskStates']) {
    if (this.#extras || states.length > 0) (this.#extras ??= noExtras()).taskStates = new Map(states);
  }
}
