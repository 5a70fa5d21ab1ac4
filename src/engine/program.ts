import { keyOf, valueOf } from '../model/argument.ts';
import { type Behaviour, Progress, type RunnableNodeType, type Tick, isRunning } from './behaviour.ts';
import type { Driver, DriverContext } from './driver.ts';
import type { LogLevel } from './events.ts';
import type { Instance, Outline } from './outline.ts';
import type { Status } from './status.ts';
import type { TaskWithHalt } from './task.ts';

/** Connects a program to whatever runs it. */
export interface Host {
  readonly taskNamed: (name: string) => TaskWithHalt<unknown>;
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

const LARGEST_BLOCK = 256;

function withEvents({ index }: Instance, tick: Tick): Tick {
  return (agent) => {
    const listener = agent.listener!;
    const forced = listener.enter(index, !isRunning(agent.progress[agent.base + index]!));
    if (forced) agent.haltNode(index, index);
    const status = forced ?? tick(agent);
    listener.result(index, status);
    return status;
  };
}

/** A tree compiled to closures. It holds no agent's state, so any number of agents can share it. */
export class Program {
  readonly outline: Outline<RunnableNodeType>;
  readonly host: Host;
  readonly driver: Driver | undefined;
  /** By node index. With a driver there are none. */
  readonly behaviours: readonly Behaviour[];
  readonly slotStarts: readonly number[];
  readonly slotCount: number;
  /** By node index: the arguments as tasks see them, or undefined where they depend on the blackboard. */
  readonly constantArgs: readonly (readonly unknown[] | undefined)[];
  readonly tick: Tick;
  #tickWithEvents: Tick | undefined;
  readonly #released: StateSlice[] = [];
  #block = { progress: new Uint16Array(), slots: new Float64Array(), size: 0, used: 0 };

  constructor(outline: Outline<RunnableNodeType>, host: Host) {
    this.outline = outline;
    this.host = host;
    let slotCount = 0;
    this.slotStarts = outline.map(({ type }) => (slotCount += type.slots ?? 0) - (type.slots ?? 0));
    this.slotCount = slotCount;
    this.constantArgs = outline.map(({ args }) =>
      args.some((argument) => keyOf(argument) !== undefined) ? undefined : Object.freeze(args.map(valueOf)),
    );
    const driver = host.drive?.({ outline, slotStarts: this.slotStarts, taskNamed: host.taskNamed });
    this.driver = driver;
    this.behaviours = driver ? [] : this.#build((_, tick) => tick);
    // A driven root may be skipped too, but only a simulation drives one, and it reads results from events.
    if (driver) this.#tickWithEvents = (agent) => driver.tick(agent) as Status;
    this.tick = this.#tickWithEvents ?? this.behaviours[0]!.tick;
  }

  /** The same tree, reporting to the agent's listener. Agents that nobody watches never pay for it. */
  get tickWithEvents(): Tick {
    return (this.#tickWithEvents ??= this.#build(withEvents)[0]!.tick);
  }

  /** Fresh state for one agent, every node {@link Progress.Idle}. */
  allocate(): StateSlice {
    if (this.#released.length > 0) return this.#released.pop()!;
    if (this.#block.used === this.#block.size) {
      const size = Math.min(this.#block.size * 2 || 1, LARGEST_BLOCK);
      const progress = new Uint16Array(size * this.outline.length).fill(Progress.Idle);
      this.#block = { progress, slots: new Float64Array(size * this.slotCount), size, used: 0 };
    }
    const { progress, slots } = this.#block;
    const place = this.#block.used++;
    return { progress, base: place * this.outline.length, slots, slotBase: place * this.slotCount };
  }

  /** Takes back state that its agent will never touch again. */
  release({ progress, base, slots, slotBase }: StateSlice): void {
    progress.fill(Progress.Idle, base, base + this.outline.length);
    slots.fill(0, slotBase, slotBase + this.slotCount);
    this.#released.push({ progress, base, slots, slotBase });
  }

  #build(wrap: (instance: Instance, tick: Tick) => Tick): Behaviour[] {
    const built = Array.from<Behaviour>({ length: this.outline.length });
    for (const instance of this.outline.toReversed()) {
      const children = instance.children.map(({ index }) => built[index]!.tick);
      const slot = this.slotStarts[instance.index]!;
      const behaviour = instance.type.build!({ instance, children, slot, taskNamed: this.host.taskNamed });
      built[instance.index] = { ...behaviour, tick: wrap(instance, behaviour.tick) };
    }
    return built;
  }
}
