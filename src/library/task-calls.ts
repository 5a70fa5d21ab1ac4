import { coreNodes } from '../dialects/core/node-set.ts';
import type { Agent } from '../engine/agent.ts';
import { type Behaviour, type BuildContext, Progress, type RunnableNodeSet } from '../engine/behaviour.ts';
import { describeType } from '../engine/operators.ts';
import type { Instance, InstanceKey } from '../engine/outline.ts';
import { Status } from '../engine/status.ts';
import { describeError } from '../model/problem.ts';

const { Running, Succeeded, Failed } = Status;

/** One run of a task that has asked for its signal or returned a promise. */
interface Run {
  controller?: AbortController;
  /** Stands in for the task's next calls while it has a promise out. */
  awaited?: () => unknown;
}

/** Of one node. Until a task needs `runs`, its ticks look nothing up. */
interface Site {
  runs?: WeakMap<Agent, Run>;
}

function runAt(site: Site, agent: Agent): Run {
  site.runs ??= new WeakMap();
  if (!site.runs.has(agent)) site.runs.set(agent, {});
  return site.runs.get(agent)!;
}

function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';
}

/** Ends the call of the task that the agent is at with what it gave. */
function conclude(site: Site, agent: Agent, result: unknown): Status {
  if (result === Running) return Running;
  if (typeof result === 'object' && isThenable(result)) {
    const run = runAt(site, agent);
    run.awaited = () => Running;
    // A halt drops the run, so whatever comes after it is never read.
    Promise.resolve(result).then(
      (value = true) => {
        run.awaited = () => {
          run.awaited = undefined;
          return value;
        };
      },
      (reason: unknown) => {
        run.awaited = () => fail(site, agent, `was rejected: ${describeError(reason)}`);
      },
    );
    return Running;
  }
  site.runs?.delete(agent);
  if (result === true || result === Succeeded) return Succeeded;
  if (result === false || result === Failed) return Failed;
  const found = result === undefined ? 'nothing' : describeType(result);
  return fail(site, agent, `must return true, false or a Status, but returned ${found}.`);
}

function fail(site: Site, agent: Agent, cause: string): Status {
  site.runs?.delete(agent);
  return agent.fault(agent.node, `${agent.program.outline[agent.node]!.node.name} ${cause}`);
}

function callTask(site: Site, { instance: { index, node }, taskNamed }: BuildContext): Behaviour {
  const { tick, halt } = taskNamed(node.name!);
  return {
    tick(agent) {
      agent.node = index;
      let result: unknown = Running;
      try {
        const awaited = site.runs?.get(agent)?.awaited;
        result = awaited ? awaited() : tick(agent.actor, agent);
        // The usual results, without a further call.
        if (site.runs === undefined) {
          if (result === true) return Succeeded;
          if (result === false) return Failed;
          if (result === Running) return Running;
        }
        return (result = conclude(site, agent, result));
      } finally {
        // A task that throws has started all the same, so it stays running until it ends or is halted.
        agent.progress[agent.base + index] = result === Running ? 1 : Progress.Idle;
      }
    },
    onHalt(agent) {
      try {
        site.runs?.get(agent)?.controller?.abort();
        halt?.(agent.actor, agent);
      } finally {
        site.runs?.delete(agent);
      }
    },
  };
}

/** Calls a game's tasks, which unlike a simulation's may use promises and signals. Their runs outlast an edit. */
export class TaskCalls {
  readonly #sites = new Map<InstanceKey, Site>();
  readonly nodeSet: RunnableNodeSet = {
    ...coreNodes,
    nodeTypes: new Map(coreNodes.nodeTypes).set('task', {
      ...coreNodes.nodeTypes.get('task')!,
      build: (context) => callTask(this.#siteOf(context.instance), context),
    }),
  };

  signal(agent: Agent, instance: Instance): AbortSignal {
    return (runAt(this.#siteOf(instance), agent).controller ??= new AbortController()).signal;
  }

  isAwaiting(agent: Agent, { key }: Instance): boolean {
    return this.#sites.get(key)?.runs?.get(agent)?.awaited !== undefined;
  }

  #siteOf({ key }: Instance): Site {
    if (!this.#sites.has(key)) this.#sites.set(key, { runs: undefined });
    return this.#sites.get(key)!;
  }
}
