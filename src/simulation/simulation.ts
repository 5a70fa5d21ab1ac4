import { Agent, type AgentSnapshot } from '../engine/agent.ts';
import type { RunnableNodeSet } from '../engine/behaviour.ts';
import { DEFAULT_DT } from '../engine/clock.ts';
import { type Listener, OUTSIDE } from '../engine/events.ts';
import { hotSwap } from '../engine/hot-swap.ts';
import { outlineTree } from '../engine/outline.ts';
import { Program } from '../engine/program.ts';
import { DEFAULT_SEED } from '../engine/random.ts';
import { entryTree } from '../model/lookup.ts';
import type { Project, TaskBehaviour } from '../model/project.ts';
import type { Change, TimedChange } from './change.ts';
import type { EventSink } from './run-event.ts';
import type { Stage } from './stage.ts';
import { type Performer, stubTask } from './stubs.ts';

export interface RunSettings {
  readonly seed: number;
  /** Seconds a tick. */
  readonly dt: number;
}

export const DEFAULT_SETTINGS: RunSettings = { seed: DEFAULT_SEED, dt: DEFAULT_DT };

/** Everything that decides the ticks to come. */
export interface SimulationSnapshot {
  readonly stage: Stage;
  readonly behaviours: readonly TaskBehaviour[];
  readonly agents: readonly {
    readonly program: Program;
    readonly state: AgentSnapshot;
    readonly calls: ReadonlyMap<string, number>;
  }[];
}

/** Runs a project with no game. The same project, settings and changes always give the same events. */
export class Simulation {
  stage: Stage;
  behaviours: readonly TaskBehaviour[];
  readonly settings: RunSettings;
  readonly #dialect: RunnableNodeSet;
  readonly #sink: EventSink;
  #agents: Agent[];
  #eventCount = 0;
  #pending: TimedChange[] = [];

  /** The project must have no `runBlockers`. */
  constructor(project: Project, dialect: RunnableNodeSet, sink: EventSink, settings = DEFAULT_SETTINGS) {
    this.#dialect = dialect;
    this.#sink = sink;
    this.settings = settings;
    this.behaviours = project.behaviours;
    const performer: Performer = { calls: new Map() };
    const blackboard = project.blackboard.map(({ key, value }) => [key, value] as const);
    this.#agents = [new Agent(this.#compile(project), performer, { seed: settings.seed, blackboard })];
    this.stage = this.#setStage(project);
  }

  /** Each agent's blackboard, in cast order. */
  blackboards(): Map<string, unknown>[] {
    return this.#agents.map((agent) => new Map(agent.blackboard.entries()));
  }

  /** Runs one tick to its end, making each change at its place among the events. They must be in order. */
  tick(changes: readonly TimedChange[] = []): void {
    this.#eventCount = 0;
    this.#pending = changes.toReversed();
    this.#applyDueChanges();
    for (const agent of this.#agents) agent.tick(this.settings.dt);
    // An earlier change may have cut the tick short of the place of a later one.
    this.#eventCount = Infinity;
    this.#applyDueChanges();
    for (let late = this.#pending.pop(); late; late = this.#pending.pop()) this.#apply(late.change);
  }

  /**
   * Switches to edited trees between ticks. Nodes that still exist keep their state. Halts of removed
   * nodes are reported first, with the indexes of the old stage.
   */
  adopt(project: Project): void {
    this.#agents = this.#agents.map((agent) => hotSwap(agent, this.#compile(project)));
    const declared = new Set(this.stage.project.blackboard.map(({ key }) => key));
    for (const agent of this.#agents) {
      const added = project.blackboard.filter(({ key }) => !declared.has(key) && !agent.blackboard.has(key));
      for (const { key, value } of added) agent.blackboard.set(key, value);
    }
    this.stage = this.#setStage(project);
  }

  snapshot(): SimulationSnapshot {
    const agents = this.#agents.map((agent) => ({
      program: agent.program,
      state: agent.snapshot(),
      calls: new Map((agent.actor as Performer).calls),
    }));
    return { stage: this.stage, behaviours: this.behaviours, agents };
  }

  restore(snapshot: SimulationSnapshot): void {
    this.stage = snapshot.stage;
    this.behaviours = snapshot.behaviours;
    this.#agents = snapshot.agents.map(({ program, state, calls }, member) => {
      const agent = new Agent(program, { calls: new Map(calls) } satisfies Performer);
      agent.restore(state);
      agent.listener = this.#listenerFor(member, snapshot.stage.cast[member]!.offset);
      return agent;
    });
  }

  #compile(project: Project): Program {
    const outline = outlineTree(project, entryTree(project, this.#dialect)!, this.#dialect);
    return new Program(outline, { taskNamed: (name) => stubTask(name, () => this.behaviours) });
  }

  #setStage(project: Project): Stage {
    let size = 0;
    const cast = this.#agents.map((agent, member) => {
      const { outline } = agent.program;
      const offset = size;
      size += outline.length;
      agent.listener = this.#listenerFor(member, offset);
      return { id: 'agent', name: 'Agent', outline, offset };
    });
    return { project, cast, size };
  }

  #listenerFor(agent: number, offset: number): Listener {
    const sink = this.#sink;
    const onStage = (node: number): number => (node === OUTSIDE ? OUTSIDE : node + offset);
    return {
      enter: (node, starting) => {
        sink.enter(node + offset, starting);
        this.#afterEvent();
        return undefined;
      },
      result: (node, status) => {
        sink.result(node + offset, status);
        this.#afterEvent();
      },
      halt: (node, by) => {
        sink.detail({ kind: 'halt', node: node + offset, by: onStage(by) });
        this.#afterEvent();
      },
      write: (node, key, value) => {
        sink.detail({ kind: 'write', node: onStage(node), agent, key, value });
        this.#afterEvent();
      },
      log: (node, level, text) => {
        sink.detail({ kind: 'log', node: onStage(node), agent, level, text });
        this.#afterEvent();
      },
    };
  }

  #afterEvent(): void {
    this.#eventCount++;
    if (this.#pending.length > 0) this.#applyDueChanges();
  }

  #applyDueChanges(): void {
    while (this.#pending.length > 0 && this.#pending.at(-1)!.after <= this.#eventCount)
      this.#apply(this.#pending.pop()!.change);
  }

  #apply(change: Change): void {
    if (change.kind === 'behaviours') {
      this.behaviours = change.behaviours;
      return;
    }
    const agent = this.#agents[change.agent]!;
    const nodeAtWork = agent.node;
    agent.node = OUTSIDE;
    if (change.value === undefined) agent.blackboard.delete(change.key);
    else agent.blackboard.set(change.key, change.value);
    agent.node = nodeAtWork;
  }
}
