import { gameNodes } from '../dialects/core/nodes/game-set.ts';
import { failTask, refuseResult } from '../dialects/core/nodes/calls.ts';
import type { Agent } from '../engine/agent.ts';
import type { RunnableNodeSet, TaskCall } from '../engine/node-logic.ts';
import type { Instance } from '../engine/outline.ts';
import { contextOf } from '../engine/scoped-context.ts';
import { Failed, GameStatus, Running, type Status, Succeeded } from '../engine/status.ts';
import type { TaskWithHalt } from '../engine/task.ts';
import { memoByIdentity } from '../model/memo.ts';
import { describeError } from '../model/problem.ts';

/** One run of a task that has asked for its signal or returned a promise. */
interface Run {
  controller?: AbortController;
  /** Stands in for the task's next calls while it has a promise out. */
  awaited?: () => unknown;
}

function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof value === 'object' && typeof (value as PromiseLike<unknown> | null)?.then === 'function';
}

const inScope = memoByIdentity(({ tick, halt }: TaskWithHalt<unknown>): TaskWithHalt<unknown> => ({
  tick: (actor, task) => tick(actor, contextOf(task as Agent)),
  halt: halt && ((actor, task) => halt(actor, contextOf(task as Agent))),
}));

/** The calls of one node. Until its task first uses a signal or a promise, they look nothing up. */
class Site implements TaskCall {
  call: TaskCall['call'];
  isPlain = true;
  #task: TaskWithHalt<unknown>;
  #runs: WeakMap<Agent, Run> | undefined;

  constructor(task: TaskWithHalt<unknown>) {
    this.call = task.tick;
    this.#task = task;
  }

  setTask(task: TaskWithHalt<unknown>): void {
    this.#task = task;
    if (!this.#runs) this.call = task.tick;
  }

  runOf(agent: Agent): Run {
    if (!this.#runs) {
      this.#runs = new WeakMap();
      this.isPlain = false;
      this.call = (actor, caller) => (this.#runs!.get(caller)?.awaited ?? this.#task.tick)(actor, caller);
    }
    if (!this.#runs.has(agent)) this.#runs.set(agent, {});
    return this.#runs.get(agent)!;
  }

  isAwaiting(agent: Agent): boolean {
    return this.#runs?.get(agent)?.awaited !== undefined;
  }

  settle(agent: Agent, result: unknown): Status {
    if (isThenable(result)) {
      const run = this.runOf(agent);
      run.awaited = () => GameStatus.Running;
      // A halt drops the run, so whatever comes after it is never read.
      Promise.resolve(result).then(
        (value = true) => {
          run.awaited = () => {
            run.awaited = undefined;
            return value;
          };
        },
        (reason: unknown) => {
          run.awaited = () => {
            this.#runs!.delete(agent);
            failTask(agent, `was rejected: ${describeError(reason)}`);
            return false;
          };
        },
      );
      return Running;
    }
    this.#runs?.delete(agent);
    if (result === true || result === GameStatus.Succeeded) return Succeeded;
    return result === false || result === GameStatus.Failed ? Failed : refuseResult(agent, result);
  }

  halt(agent: Agent): void {
    try {
      this.#runs?.get(agent)?.controller?.abort();
      this.#task.halt?.(agent.actor, agent);
    } finally {
      this.#runs?.delete(agent);
    }
  }
}

/** A node that an edit gives another task is another site. */
function siteName({ key, node }: Instance): string {
  return JSON.stringify([key, node.name]);
}

/** Calls a game's tasks, which unlike a simulation's may use promises and signals. Their runs outlast an edit. */
export class TaskCalls {
  readonly #sites = new Map<string, Site>();
  readonly nodeSet: RunnableNodeSet = {
    ...gameNodes,
    nodeTypes: new Map(gameNodes.nodeTypes).set('task', {
      ...gameNodes.nodeTypes.get('task')!,
      build: ({ instance, taskNamed }) => {
        const task = taskNamed(instance.node.name!);
        const site = this.#siteOf(instance) ?? new Site(task);
        if (instance.scope) site.setTask(inScope(task));
        this.#sites.set(siteName(instance), site);
        return { task: site, onHalt: (agent) => site.halt(agent) };
      },
    }),
  };

  signal(agent: Agent, instance: Instance): AbortSignal {
    return (this.#siteOf(instance)!.runOf(agent).controller ??= new AbortController()).signal;
  }

  isAwaiting(agent: Agent, instance: Instance): boolean {
    return this.#siteOf(instance)?.isAwaiting(agent) ?? false;
  }

  #siteOf(instance: Instance): Site | undefined {
    return this.#sites.get(siteName(instance));
  }
}
