import { coreNodes } from '../dialects/core/node-set.ts';
import type { LogLevel } from '../engine/events.ts';
import { outlineTree } from '../engine/outline.ts';
import { Program as EngineProgram, type Host } from '../engine/program.ts';
import { DEFAULT_SEED } from '../engine/random.ts';
import type { Task, TaskWithHalt } from '../engine/task.ts';
import { entryTree, nodesOf, treeById } from '../model/lookup.ts';
import { roleOf, titleOf } from '../model/node-type.ts';
import { describeError } from '../model/problem.ts';
import type { KeyDeclaration, Project } from '../model/project.ts';
import { reachableTrees } from '../model/references.ts';
import { findErrors, runBlockers } from '../model/validate.ts';
import { type Agent, GameAgent, type SpawnOptions } from './agent.ts';
import { loadProject } from './load.ts';

export interface CompileOptions<Actor> {
  /** Hears of each fault, such as an expression over values of the wrong type. The node fails. By default, `console.error`. */
  readonly onError?: (error: Error, actor: Actor) => void;
  /** Hears the log nodes and `task.log`. By default, the console. */
  readonly onLog?: (text: string, level: Exclude<LogLevel, 'fault'>, actor: Actor) => void;
}

/** A compiled project, shared by all of its agents. */
export interface Program<Actor> {
  /** The actor is handed to each of this agent's tasks. */
  spawn(actor: Actor, options?: SpawnOptions): Agent<Actor>;
}

/** Everything that stops a project from running, at once. */
export class CompileError extends Error {
  override readonly name = 'CompileError';
  /** What is wrong with the project itself. */
  readonly problems: readonly string[];
  /** The tasks that the trees call and the game did not give. */
  readonly missingTasks: readonly string[];

  constructor(problems: readonly string[], missingTasks: readonly string[] = []) {
    const missing = missingTasks.length > 0 ? [`These tasks are missing: ${missingTasks.join(', ')}.`] : [];
    super(['The project cannot run.', ...problems, ...missing].join('\n  '));
    this.problems = problems;
    this.missingTasks = missingTasks;
  }
}

function load(json: unknown): Project {
  try {
    return loadProject(json);
  } catch (error) {
    throw new CompileError([describeError(error)]);
  }
}

function describeBlockers(project: Project): string[] {
  return runBlockers(project, coreNodes, findErrors(project, coreNodes)).map(({ message, tree, node }) =>
    node ? `In tree "${treeById(project, tree)!.name}": ${message}` : message,
  );
}

function calledTasks(project: Project): Set<string> {
  const entry = entryTree(project, coreNodes);
  const trees = entry ? [...reachableTrees(project, [entry], coreNodes)] : project.trees;
  const nodes = trees.flatMap((tree) => [...nodesOf(tree).values()]);
  return new Set(
    nodes.flatMap(({ node, live }) => (live && roleOf(node, coreNodes) === 'task' && node.name) || []),
  );
}

/** Leaves out whatever cannot be called. An object's methods keep their `this`. */
function usableTasks<Actor>(tasks: Readonly<Record<string, Task<Actor>>>): Map<string, TaskWithHalt<Actor>> {
  const usable = new Map<string, TaskWithHalt<Actor>>();
  for (const [name, task] of Object.entries<Task<Actor> | undefined>(tasks)) {
    if (typeof task === 'function') usable.set(name, { tick: task });
    else if (typeof task?.tick === 'function')
      usable.set(name, { tick: task.tick.bind(task), halt: task.halt?.bind(task) });
  }
  return usable;
}

function logToConsole(text: string, level: LogLevel): void {
  if (level === 'error') console.error(text);
  else if (level === 'warning') console.warn(text);
  else console.log(text);
}

function reporter<Actor>({ onError, onLog = logToConsole }: CompileOptions<Actor>): Host['onLog'] {
  return (level, text, instance, actor) => {
    if (level !== 'fault') return onLog(text, level, actor as Actor);
    const place = instance ? `${titleOf(instance.node, coreNodes)} in tree "${instance.tree.name}": ` : '';
    const error = new Error(place + text);
    if (onError) onError(error, actor as Actor);
    else console.error(error);
  };
}

/** Agents share the declared values unless one is a list or an object, which a game could change in place. */
function startingValues(
  declared: readonly KeyDeclaration[],
): (own: SpawnOptions['blackboard']) => [string, unknown][] {
  const values = structuredClone(declared.map(({ key, value }): [string, unknown] => [key, value]));
  const mutable = values.some(([, value]) => typeof value === 'object' && value !== null);
  return (own) => {
    const base = mutable ? structuredClone(values) : values;
    return own ? [...base, ...(own instanceof Map ? own : Object.entries(own))] : base;
  };
}

/**
 * Compiles a project's JSON, as text or parsed, with the game's tasks by name. Throws a `CompileError`.
 * Trees that the entry never reaches may be unfinished, and their tasks may be left out.
 */
// oxlint-disable-next-line typescript/no-explicit-any -- tasks written without an actor type must be able to use it
export function compile<Actor = any>(
  projectJson: string | object,
  tasks: Readonly<Record<string, Task<Actor>>> = {},
  options: CompileOptions<Actor> = {},
): Program<Actor> {
  const project = load(projectJson);
  const usable = usableTasks(tasks);
  const problems = describeBlockers(project);
  const missing = [...calledTasks(project)].filter((name) => !usable.has(name));
  if (problems.length > 0 || missing.length > 0) throw new CompileError(problems, missing);

  const program = new EngineProgram(outlineTree(project, entryTree(project, coreNodes)!, coreNodes), {
    taskNamed: (name) => usable.get(name) as TaskWithHalt<unknown>,
    onLog: reporter(options),
  });
  const blackboardWith = startingValues(project.blackboard);
  let nextSeed = DEFAULT_SEED;
  return {
    spawn: (actor, { seed = nextSeed++, blackboard, input } = {}) =>
      new GameAgent<Actor>(program, actor, { seed, input, blackboard: blackboardWith(blackboard) }),
  };
}
