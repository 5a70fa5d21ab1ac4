import { gameNodes } from '../dialects/core/nodes/game-set.ts';
import type { LogLevel } from '../engine/events.ts';
import { outlineWith } from '../engine/outline.ts';
import { type Host, BaseProgram } from '../engine/program.ts';
import { DEFAULT_SEED } from '../engine/random.ts';
import type { TaskWithHalt } from '../engine/task.ts';
import { treeById, treeOrDefault } from '../model/lookup.ts';
import { titleOf } from '../model/node-type.ts';
import { type Problem, describeError } from '../model/problem.ts';
import type { KeyDeclaration, Project, Tree } from '../model/project.ts';
import { reachableTrees } from '../model/references.ts';
import { liveMatches } from '../model/validate-search.ts';
import { affectsRun, describeMissingEntry, findTreeErrors } from '../model/validate.ts';
import { GameAgent, type GameHost, type Supervisor } from './agent.ts';
import type { CompileOptions, Program, SavedAgent, SpawnOptions, Task } from './api.ts';
import { CompileError } from './compile-error.ts';
import { loadProject, readFile } from './load.ts';
import { readSaved } from './saved.ts';
import { TaskCalls } from './task-calls.ts';
import { insistTeam } from './team.ts';

type Tasks = Readonly<Record<string, Task<unknown>>>;

function load(files: readonly unknown[], entry: string | undefined): Project {
  try {
    const project = loadProject(...files);
    return { ...project, entry: entry ?? project.entry };
  } catch (error) {
    throw new CompileError([describeError(error)]);
  }
}

const tasksIn = liveMatches(({ type }) => type === 'task');

/** Leaves out whatever cannot be called. An object's methods keep their `this`. */
function usableTasks(tasks: Tasks): Map<string, TaskWithHalt<unknown>> {
  const usable = new Map<string, unknown>();
  for (const [name, task] of Object.entries<Task<unknown> | undefined>(tasks)) {
    if (typeof task === 'function') usable.set(name, { tick: task });
    else if (typeof task?.tick === 'function')
      usable.set(name, { tick: task.tick.bind(task), halt: task.halt?.bind(task) });
  }
  return usable as Map<string, TaskWithHalt<unknown>>;
}

function logToConsole(text: string, level: LogLevel): void {
  if (level === 'error') console.error(text);
  else if (level === 'warning') console.warn(text);
  else console.log(text);
}

function reporter({ onError, onLog = logToConsole }: CompileOptions<unknown>): Host['onLog'] {
  return (level, text, instance, actor) => {
    if (level !== 'fault') return onLog(text, level, actor);
    const place = instance ? `${titleOf(instance.node, gameNodes)} in tree "${instance.tree.name}": ` : '';
    const error = new Error(place + text);
    if (onError) onError(error, actor);
    else console.error(error);
  };
}

function entriesOf(values: SpawnOptions['blackboard'] = {}): Iterable<[string, unknown]> {
  return values instanceof Map ? values : Object.entries(values);
}

/** Agents share the declared values unless one is a list or an object, which a game could change in place. */
function startingValues(
  declared: readonly KeyDeclaration[],
): (own?: SpawnOptions['blackboard']) => [string, unknown][] {
  const values = structuredClone(declared.map(({ key, value }): [string, unknown] => [key, value]));
  const mutable = values.some(([, value]) => typeof value === 'object' && value !== null);
  return (own) => {
    const base = mutable ? structuredClone(values) : values;
    return own ? [...base, ...entriesOf(own)] : base;
  };
}

/** A program's files, as they were given or last edited. */
export interface Version {
  /** Each one's JSON, as text or parsed. */
  readonly files: readonly unknown[];
  readonly project: Project;
  readonly errors: readonly Problem[];
  readonly blackboardWith: ReturnType<typeof startingValues>;
  /** By the name that agents chose, the trees that have been compiled. */
  readonly engines: Map<string | undefined, BaseProgram>;
  /** Moves an agent here from an earlier version. The live link brings it, so other games go without. */
  adopt?: (agent: GameAgent) => void;
}

/** A team keeps the values that it has, so the game's own are written after the agent has joined. */
function join(agent: GameAgent, { team, blackboard }: SpawnOptions): GameAgent {
  insistTeam(team);
  if (team) {
    agent.join(team);
    for (const [key, value] of entriesOf(blackboard)) agent.blackboard.set(key, value);
  }
  return agent;
}

export class GameProgram implements Program<unknown> {
  readonly calls = new TaskCalls();
  supervisor: Supervisor | undefined;
  version: Version;
  readonly tasks: ReadonlyMap<string, TaskWithHalt<unknown>>;
  readonly #host: Host;
  #nextSeed = DEFAULT_SEED;

  constructor(source: string | object, tasks: Tasks, options: CompileOptions<unknown>) {
    this.tasks = usableTasks(tasks);
    this.#host = { taskNamed: (name) => this.tasks.get(name)!, onLog: reporter(options) };
    const { project } = (this.version = this.compile([source].flat(), options.tree));
    const lacksEntry = project.entry === undefined && !treeOrDefault(project, undefined, gameNodes);
    // Agents may choose their trees, except that a lone file of version 1 must say where it starts.
    if (lacksEntry && (Array.isArray(source) || readFile(source).version > 1))
      this.#insistRuns(this.version, []);
    else this.engineOf(undefined);
  }

  /** Throws a `CompileError`. Once the result is made the `version`, with an `adopt`, each agent moves to it as it next ticks. */
  compile(files: readonly unknown[], entry?: string): Version {
    const project = load(files, entry);
    const errors = findTreeErrors(project, gameNodes);
    return { files, project, errors, blackboardWith: startingValues(project.blackboard), engines: new Map() };
  }

  /** The tree of that name, or else the entry. Throws a `CompileError`. */
  engineOf(tree: string | undefined, version = this.version): BaseProgram {
    const { project, engines } = version;
    if (!engines.has(tree)) {
      const start = treeOrDefault(project, tree ?? project.entry, gameNodes);
      if (!start) {
        const lack = describeMissingEntry(tree ?? project.entry, gameNodes);
        const names = project.trees.map(({ name }) => name).join(', ');
        throw new CompileError([`${lack} There are: ${names || 'none'}.`]);
      }
      this.#insistRuns(version, [start]);
      const outline = outlineWith(project, start, ({ type }) => this.calls.nodeSet.nodeTypes.get(type)!);
      const host: GameHost = { ...this.#host, keys: project.blackboard, owner: this, version, tree };
      engines.set(tree, new BaseProgram(outline, host));
    }
    return engines.get(tree)!;
  }

  spawn(actor: unknown, options: SpawnOptions = {}): GameAgent {
    const { seed = this.#nextSeed++, tree, input, name } = options;
    const blackboard = this.version.blackboardWith(options.blackboard);
    return join(new GameAgent(this.engineOf(tree), actor, { seed, input, name, blackboard }), options);
  }

  restore(actor: unknown, saved: SavedAgent, options: SpawnOptions = {}): GameAgent {
    const { blackboard, input, name } = options;
    const [engine, snapshot] = readSaved(saved, (tree) => this.engineOf(tree));
    const agent = new GameAgent(engine, actor, { input, name: name ?? saved.name });
    const declared = this.version.blackboardWith().filter(([key]) => !saved.deleted.includes(key));
    agent.restore({
      ...snapshot,
      blackboard: [...declared, ...snapshot.blackboard, ...entriesOf(blackboard)],
    });
    return join(agent, options);
  }

  #insistRuns({ project, errors }: Version, starts: readonly Tree[]): void {
    const reached = [...reachableTrees(project, starts, gameNodes)];
    const problems = errors
      .filter(affectsRun(reached))
      .map(({ message, tree, node }) =>
        node ? `In tree "${treeById(project, tree)!.name}": ${message}` : message,
      );
    const called = new Set(reached.flatMap(tasksIn).flatMap(({ node }) => node.name || []));
    const missing = [...called].filter((name) => !this.tasks.has(name));
    if (problems.length > 0 || missing.length > 0) throw new CompileError(problems, missing);
  }
}
