import { gameNodes } from '../dialects/core/nodes/game-set.ts';
import type { LogLevel } from '../engine/events.ts';
import { outlineTree } from '../engine/outline.ts';
import { type Host, Program as EngineProgram } from '../engine/program.ts';
import { DEFAULT_SEED } from '../engine/random.ts';
import type { TaskWithHalt } from '../engine/task.ts';
import type { Team } from '../engine/team.ts';
import { entryTree, nodesOf, treeById } from '../model/lookup.ts';
import { roleOf, titleOf } from '../model/node-type.ts';
import { describeError } from '../model/problem.ts';
import type { KeyDeclaration, Project } from '../model/project.ts';
import { reachableTrees } from '../model/references.ts';
import { findErrors, runBlockers } from '../model/validate.ts';
import { GameAgent, type GameHost, type Owner, type Supervisor } from './agent.ts';
import type { CompileOptions, Program, SavedAgent, SpawnOptions, Task } from './api.ts';
import { CompileError } from './compile-error.ts';
import { loadProject, parseJson } from './load.ts';
import { readSaved } from './saved.ts';
import { TaskCalls } from './task-calls.ts';

type Tasks = Readonly<Record<string, Task<unknown>>>;

function load(source: string | object, entry: string | undefined): [json: object, project: Project] {
  try {
    const parsed = parseJson(source) as object;
    const json = entry === undefined ? parsed : { ...parsed, entry };
    return [json, loadProject(json)];
  } catch (error) {
    throw new CompileError([describeError(error)]);
  }
}

function describeBlockers(project: Project): string[] {
  return runBlockers(project, gameNodes, findErrors(project, gameNodes)).map(({ message, tree, node }) =>
    node ? `In tree "${treeById(project, tree)!.name}": ${message}` : message,
  );
}

function calledTasks(project: Project): Set<string> {
  const entry = entryTree(project, gameNodes);
  const trees = entry ? [...reachableTrees(project, [entry], gameNodes)] : project.trees;
  const nodes = trees.flatMap((tree) => [...nodesOf(tree).values()]);
  return new Set(
    nodes.flatMap(({ node, live }) => (live && roleOf(node, gameNodes) === 'task' && node.name) || []),
  );
}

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
): (own: SpawnOptions['blackboard']) => [string, unknown][] {
  const values = structuredClone(declared.map(({ key, value }): [string, unknown] => [key, value]));
  const mutable = values.some(([, value]) => typeof value === 'object' && value !== null);
  return (own) => {
    const base = mutable ? structuredClone(values) : values;
    return own ? [...base, ...entriesOf(own)] : base;
  };
}

/** One project made ready to run. */
type Version = Owner['version'] & {
  readonly json: object;
  readonly blackboardWith: ReturnType<typeof startingValues>;
};

export class GameProgram implements Program<unknown>, Owner {
  readonly calls = new TaskCalls();
  supervisor: Supervisor | undefined;
  version: Version;
  readonly #tasks: ReadonlyMap<string, TaskWithHalt<unknown>>;
  readonly #host: Host;
  #nextSeed = DEFAULT_SEED;

  constructor(source: string | object, tasks: Tasks, options: CompileOptions<unknown>) {
    this.#tasks = usableTasks(tasks);
    this.#host = { taskNamed: (name) => this.#tasks.get(name)!, onLog: reporter(options) };
    this.version = this.compile(source, options.tree);
  }

  /** Throws a `CompileError`. Once the result is made the `version`, with an `adopt`, each agent moves to it as it next ticks. */
  compile(source: string | object, entry?: string): Version {
    const [json, project] = load(source, entry);
    const problems = describeBlockers(project);
    const missing = [...calledTasks(project)].filter((name) => !this.#tasks.has(name));
    if (problems.length > 0 || missing.length > 0) throw new CompileError(problems, missing);
    const outline = outlineTree(project, entryTree(project, gameNodes)!, this.calls.nodeSet);
    const blackboardWith = startingValues(project.blackboard);
    const host: GameHost = {
      ...this.#host,
      keys: project.blackboard,
      owner: this,
      declared: () => blackboardWith(undefined),
    };
    return { json, engine: new EngineProgram(outline, host), blackboardWith };
  }

  spawn(
    actor: unknown,
    { seed = this.#nextSeed++, blackboard, input, name, team }: SpawnOptions = {},
  ): GameAgent {
    const { engine, blackboardWith } = this.version;
    return new GameAgent(engine, actor, {
      seed,
      input,
      name,
      team: team as Team | undefined,
      blackboard: blackboardWith(blackboard),
    });
  }

  restore(actor: unknown, saved: SavedAgent, { blackboard, input, name }: SpawnOptions = {}): GameAgent {
    const { engine, blackboardWith } = this.version;
    const snapshot = readSaved(saved, engine);
    const agent = new GameAgent(engine, actor, { input, name: name ?? saved.name });
    const declared = blackboardWith(undefined).filter(([key]) => !saved.deleted.includes(key));
    agent.restore({
      ...snapshot,
      blackboard: [...declared, ...snapshot.blackboard, ...entriesOf(blackboard)],
    });
    return agent;
  }
}
