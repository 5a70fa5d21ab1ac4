import { keyOf, valueOf } from '../model/argument.ts';
import type { KeyDeclaration } from '../model/project.ts';
import type { Agent } from './agent.ts';
import { KeyTable } from './blackboard.ts';
import type { Driver, DriverContext } from './driver.ts';
import type { LogLevel } from './events.ts';
import { type KeyContext, argumentReader, scopeStarter } from './key-access.ts';
import { type NodeLogic, Progress, type RunnableNodeType, type Tick } from './node-logic.ts';
import type { Instance, Outline } from './outline.ts';
import type { Status } from './status.ts';
import { Step } from './step.ts';
import type { TaskWithHalt } from './task.ts';
import { type WalkingListener, jumpWalk, walk } from './walk.ts';

/** Connects a program to whatever runs it. */
export interface Host {
  readonly taskNamed: (name: string) => TaskWithHalt<unknown>;
  /** The project's declared keys. */
  readonly keys?: readonly KeyDeclaration[];
  /** For a dialect that has a driver. */
  readonly drive?: (context: Omit<DriverContext, 'project'>) => Driver;
  readonly onLog?: (level: LogLevel, text: string, instance: Instance | undefined, actor: unknown) => void;
}

/** Where one agent's node state lives: a slice of arrays that it shares with other agents. */
export interface StateSlice {
  readonly progress: Uint16Array;
  readonly base: number;
  readonly slots: Float64Array;
  readonly slotBase: number;
}

/** An agent's own numbers, counted from its `slotBase`. As fields of an object they would take three times the room. */
export const OwnSlot = { Clock: -2, Dt: -1 } as const;
export const OWN_SLOTS = 2;

/**
 * Agents share blocks of state, since arrays of their own would more than double their size.
 * One agent keeps its whole block in memory, so a block is no larger than this unless it is one agent's.
 */
const BLOCK_BYTES = 4096;

interface Built {
  readonly logic: NodeLogic[];
  readonly ticks: Tick[];
}

type Arguments = readonly unknown[] | ((agent: Agent) => readonly unknown[]);

function argumentsOf(context: KeyContext): Arguments {
  const { args } = context.instance;
  if (args.every((argument) => keyOf(argument) === undefined)) return Object.freeze(args.map(valueOf));
  const readers = args.map((argument) => argumentReader(context, argument));
  const [first, second] = readers;
  // A list that is written out is made several times faster.
  if (readers.length > 2) return (agent) => readers.map((read) => read(agent));
  return second ? (agent) => [first!(agent), second(agent)] : (agent) => [first!(agent)];
}

function unwatched(step: Step): Tick {
  return (
    step.tick ??
    (step.task ? (agent) => step.work(agent, agent.progress, agent.base) : (agent) => jumpWalk(agent, step))
  );
}

function watched(step: Step): Tick {
  const alone = unwatched(step);
  // A task may take the listener away in the middle of a tick.
  return (agent) => {
    const listener: WalkingListener | undefined = agent.listener;
    return listener ? (listener.walk?.(agent, step) ?? walk(agent, step, listener)) : alone(agent);
  };
}

/** A tree compiled to steps and closures. It holds no agent's state, so any number of agents can share it. */
export class BaseProgram {
  readonly outline: Outline<RunnableNodeType>;
  readonly host: Host;
  readonly driver: Driver | undefined;
  /** By node index. With a driver there are none. */
  readonly logic: readonly NodeLogic[];
  readonly slotStarts: readonly number[];
  readonly slotCount: number;
  readonly keys: KeyTable;
  /** By node index: the arguments as tasks see them, or how to read them where they depend on the blackboard. */
  readonly args: readonly Arguments[];
  readonly tick: Tick;
  /** The same tree, reporting to the agent's listener, once `reportEvents` has been called. A driver always reports. */
  tickWithEvents: Tick;
  readonly #agentsInBlock: number;
  readonly #released: StateSlice[] = [];
  #block = { progress: new Uint16Array(), slots: new Float64Array(), size: 0, used: 0 };

  constructor(outline: Outline<RunnableNodeType>, host: Host) {
    this.outline = outline;
    this.host = host;
    let slotCount = 0;
    this.slotStarts = outline.map(({ type }) => (slotCount += type.slots ?? 0) - (type.slots ?? 0));
    this.slotCount = slotCount;
    this.#agentsInBlock = Math.floor(BLOCK_BYTES / (2 * outline.length + 8 * (OWN_SLOTS + slotCount))) || 1;
    const keys = (this.keys = new KeyTable(host.keys ?? []));
    this.args = outline.map((instance) => argumentsOf({ instance, keys }));
    const driver = host.drive?.({ outline, slotStarts: this.slotStarts, taskNamed: host.taskNamed });
    this.driver = driver;
    const built = driver ? undefined : this.build(unwatched);
    this.logic = built?.logic ?? [];
    // A driven root may be skipped too, but only a simulation drives one, and it reads results from events.
    this.tick = built ? this.asEntry(built.ticks[0]!) : (agent) => driver!.tick(agent) as Status;
    this.tickWithEvents = this.tick;
  }

  /** Fresh state for one agent, every node {@link Progress.Idle}. */
  allocate(): StateSlice {
    if (this.#released.length > 0) return this.#released.pop()!;
    const stride = OWN_SLOTS + this.slotCount;
    if (this.#block.used === this.#block.size) {
      const size = Math.min(this.#block.size * 2 || 1, this.#agentsInBlock);
      const buffer = new ArrayBuffer(size * (8 * stride + 2 * this.outline.length));
      const slots = new Float64Array(buffer, 0, size * stride);
      this.#block = { progress: new Uint16Array(buffer, slots.byteLength), slots, size, used: 0 };
    }
    const { progress, slots } = this.#block;
    const place = this.#block.used++;
    return { progress, base: place * this.outline.length, slots, slotBase: place * stride + OWN_SLOTS };
  }

  /** Takes back state that its agent will never touch again. Only a block's worth is kept, so that the rest can be collected. */
  release({ progress, base, slots, slotBase }: StateSlice): void {
    if (this.#released.length === this.#agentsInBlock) return;
    progress.fill(Progress.Idle, base, base + this.outline.length);
    slots.fill(0, slotBase - OWN_SLOTS, slotBase + this.slotCount);
    this.#released.push({ progress, base, slots, slotBase });
  }

  /** No reference starts the entry, so it takes its defaults here. */
  asEntry(tick: Tick): Tick {
    const start = scopeStarter({ instance: this.outline[0]!, keys: this.keys });
    if (!start) return tick;
    return (agent) => {
      if (agent.progress[agent.base] === Progress.Idle) start(agent);
      return tick(agent);
    };
  }

  build(tickOf: (step: Step) => Tick): Built {
    const logic = Array.from<NodeLogic>({ length: this.outline.length });
    const ticks = Array.from<Tick>({ length: this.outline.length });
    const add = (instance: Instance<RunnableNodeType>): Step => {
      const { index, type } = instance;
      const steps = instance.children.map(add);
      const [children, slot] = [steps.map((step) => ticks[step.index]!), this.slotStarts[index]!];
      logic[index] = type.build!({
        instance,
        children,
        slot,
        keys: this.keys,
        taskNamed: this.host.taskNamed,
      });
      const step = new Step(index, logic[index], steps);
      ticks[index] = tickOf(step);
      return step;
    };
    add(this.outline[0]!).link();
    return { logic, ticks };
  }
}

/** Has its `tickWithEvents` built on first use. It is no method, so that a game without the live link goes without. */
export function reportEvents(program: BaseProgram): void {
  if (program.driver || program.tickWithEvents !== program.tick) return;
  program.tickWithEvents = (agent) =>
    (program.tickWithEvents = program.asEntry(program.build(watched).ticks[0]!))(agent);
}

/** A program whose agents may have listeners. */
export class Program extends BaseProgram {
  constructor(outline: Outline<RunnableNodeType>, host: Host) {
    super(outline, host);
    reportEvents(this);
  }

  /** By node index, a tick of that branch alone which reports to the agent's listener. Not for a program with a driver. */
  branchTicks(): Tick[] {
    return this.build(watched).ticks;
  }
}
