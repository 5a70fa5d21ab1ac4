import { type Argument, keyOf, valueOf } from '../model/argument.ts';
import { describeError } from '../model/problem.ts';
import { Progress, isRunning } from './behaviour.ts';
import { Blackboard } from './blackboard.ts';
import { type Listener, type LogLevel, OUTSIDE } from './events.ts';
import { type Input, NO_INPUT } from './input.ts';
import type { Program } from './program.ts';
import { DEFAULT_SEED, advanceRandom, randomAt } from './random.ts';
import { Status } from './status.ts';
import type { TaskContext } from './task.ts';

/** All of an agent's state. Values are shared, not copied: they must not be changed in place. */
export interface AgentSnapshot {
  readonly progress: Uint16Array;
  readonly slots: Float64Array;
  readonly clock: number;
  readonly randomState: number;
  readonly blackboard: readonly (readonly [string, unknown])[];
  readonly taskStates: readonly (readonly [number, unknown])[];
  readonly driverState?: unknown;
}

export interface AgentOptions {
  readonly seed?: number;
  readonly blackboard?: readonly (readonly [string, unknown])[];
  readonly input?: Input;
}

/** One character's run of a program. It is also the context that its tasks are handed. */
export class Agent implements TaskContext {
  program: Program;
  readonly actor: unknown;
  progress: Uint16Array;
  base: number;
  slots: Float64Array;
  slotBase: number;
  input: Input;
  listener: Listener | undefined = undefined;
  /** The node at work. Nodes set it before they call a task, write or log. */
  node = OUTSIDE;
  dt = 0;
  clock = 0;
  /** What the program's driver keeps beside the nodes' slots. It is replaced, never changed in place. */
  driverState: unknown = undefined;
  #randomState: number;
  /** The starting values, until something first uses the blackboard. */
  #blackboard: Blackboard | AgentSnapshot['blackboard'] | undefined;
  #taskStates: Map<number, unknown> | undefined;

  constructor(program: Program, actor: unknown, options: AgentOptions = {}) {
    const slice = program.allocate();
    this.program = program;
    this.actor = actor;
    this.progress = slice.progress;
    this.base = slice.base;
    this.slots = slice.slots;
    this.slotBase = slice.slotBase;
    this.input = options.input ?? NO_INPUT;
    this.#randomState = (options.seed ?? DEFAULT_SEED) | 0;
    this.#blackboard = options.blackboard;
  }

  /** If a task throws, the rest of the tick is skipped, `node` still names it, and the next tick tries it again. */
  tick(dt: number): Status {
    this.dt = dt;
    this.clock += dt;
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
        this.program.behaviours[index]!.onHalt?.(this);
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

  /** Trades its nodes' state for that of another program's. The blackboard, clock and seed stay. */
  moveTo(program: Program, nodes: Pick<AgentSnapshot, 'progress' | 'slots' | 'taskStates'>): void {
    this.program.release(this);
    Object.assign(this, { program }, program.allocate());
    this.progress.set(nodes.progress, this.base);
    this.slots.set(nodes.slots, this.slotBase);
    this.#taskStates = nodes.taskStates.length > 0 ? new Map(nodes.taskStates) : undefined;
  }

  get blackboard(): Blackboard {
    if (this.#blackboard instanceof Blackboard) return this.#blackboard;
    const onWrite = (key: string, value: unknown): void => {
      this.program.driver?.onWrite?.(this, key);
      this.listener?.write(this.node, key, value);
    };
    return (this.#blackboard = new Blackboard(this.#blackboard ?? [], onWrite));
  }

  get isStarting(): boolean {
    return this.progress[this.base + this.node] === Progress.Idle;
  }

  get args(): readonly unknown[] {
    const { constantArgs, outline } = this.program;
    return constantArgs[this.node] ?? outline[this.node]?.args.map((argument) => this.read(argument)) ?? [];
  }

  get state(): unknown {
    return this.#taskStates?.get(this.node);
  }

  set state(value: unknown) {
    (this.#taskStates ??= new Map()).set(this.node, value);
  }

  read(argument: Argument): unknown {
    const key = keyOf(argument);
    return key === undefined ? valueOf(argument) : this.blackboard.get(key);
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
  fault(index: number, message: string): typeof Status.Failed {
    this.haltChildren(index, index);
    this.progress[this.base + index] = Progress.Idle;
    this.node = index;
    this.log(message, 'fault');
    return Status.Failed;
  }

  snapshot(): AgentSnapshot {
    return {
      progress: this.progress.slice(this.base, this.base + this.program.outline.length),
      slots: this.slots.slice(this.slotBase, this.slotBase + this.program.slotCount),
      clock: this.clock,
      randomState: this.#randomState,
      blackboard: this.blackboard.entries(),
      taskStates: [...(this.#taskStates ?? [])],
      driverState: this.driverState,
    };
  }

  restore(snapshot: AgentSnapshot): void {
    this.progress.set(snapshot.progress, this.base);
    this.slots.set(snapshot.slots, this.slotBase);
    this.clock = snapshot.clock;
    this.#randomState = snapshot.randomState;
    this.#blackboard = snapshot.blackboard;
    this.#taskStates = new Map(snapshot.taskStates);
    this.driverState = snapshot.driverState;
  }
}
