import type { Agent, AgentSnapshot } from '../engine/agent.ts';
import { DEFAULT_DT } from '../engine/clock.ts';
import { BY_USER, OUTSIDE } from '../engine/events.ts';
import { hotSwap } from '../engine/hot-swap.ts';
import type { Input } from '../engine/input.ts';
import type { RunnableNodeSet } from '../engine/node-logic.ts';
import { type Outline, outlineTree } from '../engine/outline.ts';
import { type BaseProgram, type Host, Program } from '../engine/program.ts';
import { DEFAULT_SEED } from '../engine/random.ts';
import { Status } from '../engine/status.ts';
import type { TaskWithHalt } from '../engine/task.ts';
import { Team } from '../engine/team.ts';
import type { Json, Project, Tree } from '../model/project.ts';
import type { TaskBehaviour } from '../model/task-behaviour.ts';
import { type Character, rolesOf } from '../model/world.ts';
import { loadedAutopilot } from './autopilot/load.ts';
import type { Pilot } from './autopilot/pilot.ts';
import type { Change, Controls, TimedChange } from './change.ts';
import { EventRouter } from './event-router.ts';
import { type Renames, renamedTasks } from './renaming/tasks.ts';
import type { EventSink } from './run-event.ts';
import type { RunSetup } from './run-setup.ts';
import { SimulatedAgent } from './simulated-agent.ts';
import { type SimulatedActor, type TaskHost, simulatedTask } from './simulated-task.ts';
import { worldAccess } from './world/access.ts';
import { Arena } from './world/arena.ts';
import { type WorldState, startingState, stateAfterEdit } from './world/state.ts';

export interface RunSettings {
  /** The first agent's; each further one gets the next number. */
  readonly seed: number;
  /** Seconds a tick. */
  readonly dt: number;
  /** Each agent keeps the `calls` of its latest tick. */
  readonly notesCalls?: boolean;
}

export const DEFAULT_SETTINGS: RunSettings = { seed: DEFAULT_SEED, dt: DEFAULT_DT };

/** Everything that decides the ticks to come, given the setup. It is plain data, which `structuredClone` accepts. */
export interface SimulationSnapshot {
  readonly behaviours: readonly TaskBehaviour[];
  readonly controls: Controls;
  readonly world: WorldState | undefined;
  readonly agents: readonly { readonly state: AgentSnapshot; readonly actor: SimulatedActor }[];
}

const actorOf = (agent: Agent): SimulatedActor => agent.actor as SimulatedActor;
const pilotOf = (agent: Agent): Pilot | undefined => (agent as SimulatedAgent).pilot;
const copyOf = ({ character, calls, pilot }: SimulatedActor): SimulatedActor => ({
  character,
  calls: new Map(calls),
  pilot: pilot && structuredClone(pilot),
});

function characterNamed({ world }: Project, character: string | undefined): Character | undefined {
  return world?.characters.find(({ name }) => name === character);
}

/** The keys that a character begins with, or the lone agent of a project without one. Any teammate may give a team key's. */
export function startingValues(project: Project, character: string | undefined): Map<string, Json> {
  const { blackboard: own = [], team } = characterNamed(project, character) ?? {};
  const shared = (project.world?.characters ?? [])
    .flatMap((other) => (team !== undefined && other.team === team ? other.blackboard : []))
    .filter(({ key }) => project.blackboard.some((declared) => declared.team && declared.key === key));
  return new Map([...project.blackboard, ...own, ...shared].map(({ key, value }) => [key, value]));
}

function inputBetween(before: Controls, now: Controls): Input {
  const only = (one: Controls, other: Controls): Set<string> =>
    new Set(one.held.filter((control) => !other.held.includes(control)));
  return { held: new Set(now.held), down: only(now, before), up: only(before, now) };
}

/** Runs a project with no game. The same project, settings and changes always give the same events. */
export class Simulation {
  setup: RunSetup;
  behaviours: readonly TaskBehaviour[];
  controls: Controls = { held: [] };
  readonly settings: RunSettings;
  readonly dialect: RunnableNodeSet;
  readonly #router: EventRouter;
  /** A program lasts as long as a setup that has its outline. */
  readonly #programs = new WeakMap<Outline, BaseProgram>();
  #agents: Agent[] = [];
  readonly #teams = new Map<string, Team>();
  #arena: Arena | undefined;
  #reportedWorld: WorldState | undefined;

  readonly #taskHost: TaskHost = {
    behaviours: () => this.behaviours,
    hasWorld: () => this.#arena !== undefined,
    worldOf: ({ character }) =>
      this.#arena && character !== undefined
        ? worldAccess(this.#arena, this.#arena.indexOf(character))
        : undefined,
    // A tick that began without the autopilot ends without it.
    askPilot: (agent, role) => pilotOf(agent)?.call(role) ?? Status.Succeeded,
    afterCall: () => this.#reportWorld(),
  };

  /** The project must have no `runBlockers`, and nothing may be `sandboxPending` for it. One on autopilot needs `loadAutopilot`. */
  constructor(project: Project, dialect: RunnableNodeSet, sink: EventSink, settings = DEFAULT_SETTINGS) {
    this.dialect = dialect;
    this.#router = new EventRouter(sink, (change) => this.#apply(change));
    this.settings = settings;
    this.behaviours = project.behaviours;
    this.#agents = this.#agentsFor(project);
    this.setup = this.#setUp(project, project.world && startingState(project.world, project.blackboard));
  }

  get world(): WorldState | undefined {
    return this.#arena?.state;
  }

  /** In the setup's order. */
  get agents(): readonly Pick<SimulatedAgent, 'calls' | 'pilot'>[] {
    return this.#agents as SimulatedAgent[];
  }

  /** Each agent's blackboard, in the setup's order. */
  blackboards(): Map<string, unknown>[] {
    return this.#agents.map((agent) => new Map(agent.blackboard.entries()));
  }

  /** Runs one tick to its end, making each change at its place among the events. They must be in order. */
  tick(changes: readonly TimedChange[] = []): void {
    const before = this.controls;
    this.#router.beginTick(changes);
    const input = inputBetween(before, this.controls);
    this.#arena?.step(this.settings.dt, input, this.controls.pointer);
    this.#reportWorld();
    for (const agent of this.#agents) {
      agent.input = input;
      if (this.settings.notesCalls) (agent as SimulatedAgent).calls = [];
      pilotOf(agent)?.beginTick();
      agent.runTick(this.settings.dt);
    }
    this.#router.endTick();
    for (const agent of this.#agents) (agent as SimulatedAgent).draws = undefined;
  }

  /**
   * Switches to an edited project between ticks. Nodes and characters that still exist keep their state.
   * Halts of removed nodes are reported first, with the indexes of the old setup.
   */
  adopt(project: Project): void {
    const old = this.setup.project;
    const renames = renamedTasks(old, project, this.dialect);
    const agents = this.#agentsFor(project, renames);
    for (const agent of agents) {
      const { character, calls, pilot } = actorOf(agent);
      delete pilot?.nodes;
      for (const [from, to] of renames) calls.set(to, calls.get(from) ?? 0);
      const declared = startingValues(old, character);
      for (const [key, value] of startingValues(project, character)) {
        if (!declared.has(key) && !agent.blackboard.has(key)) agent.blackboard.set(key, value);
      }
    }
    for (const agent of this.#agents) {
      if (!agents.some(({ actor }) => actor === agent.actor)) agent.haltNode(0, OUTSIDE);
    }
    this.#agents = agents;
    const { world } = project;
    this.setup = this.#setUp(
      project,
      world &&
        (old.world
          ? stateAfterEdit(this.world!, old.world, world)
          : startingState(world, project.blackboard)),
    );
  }

  /** Between ticks only, as is `restore`. */
  snapshot(): SimulationSnapshot {
    const agents = this.#agents.map((agent) => ({
      state: agent.snapshot(),
      actor: copyOf(actorOf(agent)),
    }));
    return { behaviours: this.behaviours, controls: this.controls, world: this.world, agents };
  }

  /**
   * Loads a snapshot of any simulation of the same project, compiling nothing.
   * To go back past an edit, give the setup that this simulation had then.
   */
  restore({ behaviours, controls, world, agents }: SimulationSnapshot, setup = this.setup): void {
    this.behaviours = behaviours;
    this.controls = controls;
    this.#teams.clear();
    this.#agents = agents.map(({ state, actor }, at) => {
      const agent =
        setup === this.setup
          ? this.#agents[at]!
          : new SimulatedAgent(this.#programs.get(setup.agents[at]!.outline)!, {});
      Object.assign(actorOf(agent), copyOf(actor));
      agent.restore(state);
      return agent;
    });
    this.#setUp(setup.project, world);
    this.setup = setup;
  }

  /** The project's agents: present ones carried over to their edited trees, and new ones. */
  #agentsFor(project: Project, renames?: Renames): Agent[] {
    const programs = new Map<Tree, Program>();
    const { drive } = this.dialect;
    const tasks = new Map<string, TaskWithHalt<unknown>>();
    const host: Host = {
      taskNamed: (name) => tasks.get(name) ?? tasks.set(name, simulatedTask(name, this.#taskHost)).get(name)!,
      keys: project.blackboard,
      drive: drive && ((context) => drive({ ...context, project })),
    };
    return rolesOf(project, this.dialect).map(({ character, tree }, position) => {
      if (!programs.has(tree!))
        programs.set(tree!, new Program(outlineTree(project, tree!, this.dialect), host));
      const present = this.#agents.find((agent) => actorOf(agent).character === character?.name);
      if (present) return hotSwap(present, programs.get(tree!)!, renames);
      const actor: SimulatedActor = { character: character?.name, calls: new Map() };
      const blackboard = [...startingValues(project, character?.name)];
      return new SimulatedAgent(programs.get(tree!)!, actor, {
        seed: this.settings.seed + position,
        blackboard,
      });
    });
  }

  #setUp(project: Project, state: WorldState | undefined): RunSetup {
    this.#reportedWorld = state;
    for (const agent of this.#agents) {
      const name = characterNamed(project, actorOf(agent).character)?.team;
      const team = name === undefined ? undefined : this.#teamNamed(name);
      if (team !== agent.team) agent.join(team);
    }
    this.#pruneTeams(project);
    const boards = new Map(this.#agents.map((agent) => [actorOf(agent).character, agent.blackboard]));
    this.#arena = state && new Arena(project.world!, state, project.blackboard, boards);
    let size = 0;
    const agents = this.#agents.map((agent, member) => {
      const { outline } = agent.program;
      this.#programs.set(outline, agent.program);
      const offset = size;
      size += outline.length;
      const listener = this.#router.listener(member, offset);
      const pilot =
        project.autopilot &&
        new (loadedAutopilot()!.Pilot)(
          agent,
          project.autopilot,
          this.settings.seed + member,
          actorOf(agent).pilot,
        );
      (agent as SimulatedAgent).pilot = pilot;
      actorOf(agent).pilot = pilot?.state;
      agent.listener = pilot?.listening(listener) ?? listener;
      const name = actorOf(agent).character ?? 'agent';
      return { id: name, name, outline, offset };
    });
    return { project, dialect: this.dialect, agents, size };
  }

  #teamNamed(name: string): Team {
    if (!this.#teams.has(name)) this.#teams.set(name, new Team());
    return this.#teams.get(name)!;
  }

  /** A snapshot has only what agents see, so a team must keep nothing else that a later edit could bring back. */
  #pruneTeams({ blackboard }: Project): void {
    for (const [name, team] of this.#teams) {
      if (!this.#agents.some((agent) => agent.team === team)) this.#teams.delete(name);
      for (const key of team.values.keys())
        if (!blackboard.some((declared) => declared.team && declared.key === key)) team.values.delete(key);
    }
  }

  #reportWorld(): void {
    const state = this.world;
    if (!state || state === this.#reportedWorld) return;
    this.#reportedWorld = state;
    this.#router.detail({ kind: 'world', node: OUTSIDE, state });
  }

  #apply(change: Change): void {
    if (change.kind === 'behaviours') this.behaviours = change.behaviours;
    else if (change.kind === 'force') this.#router.force(change.status);
    else if (change.kind === 'controls') this.controls = change.controls;
    else if (change.kind === 'event') this.#agents[change.agent]!.send(change.event, change.value);
    else if (change.kind === 'chance')
      (this.#agents[change.agent] as SimulatedAgent).draws = [...change.draws];
    else {
      const agent = this.#agents[change.agent]!;
      const nodeAtWork = agent.node;
      pilotOf(agent)?.leaveAlone(change.key);
      agent.node = BY_USER;
      if (change.value === undefined) agent.blackboard.delete(change.key);
      else agent.blackboard.set(change.key, change.value);
      agent.node = nodeAtWork;
    }
  }
}
