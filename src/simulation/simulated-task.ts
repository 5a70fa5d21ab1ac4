import type { Agent } from '../engine/agent.ts';
import { hasElapsed } from '../engine/clock.ts';
import { type Expression, compileExpression } from '../engine/expression.ts';
import { readPath } from '../engine/fields.ts';
import { ExpressionError, isTruthy } from '../engine/operators.ts';
import type { Instance } from '../engine/outline.ts';
import { contextOf } from '../engine/scoped-context.ts';
import { Status, statusOfLetter } from '../engine/status.ts';
import type { TaskWithHalt } from '../engine/task.ts';
import { keyOf, valueOf } from '../model/argument.ts';
import { memoByIdentity } from '../model/memo.ts';
import type { PilotState } from './autopilot/pilot.ts';
import type { StubWrite, Subject, TaskBehaviour } from '../model/task-behaviour.ts';
import { behaviourOf } from './behaviours.ts';
import { runCode } from './sandbox/sandbox.ts';
import type { SimulatedAgent } from './simulated-agent.ts';
import type { WorldAccess } from './world/access.ts';
import { TaskFault } from './world/call.ts';

/** What the simulation keeps for each agent beside the agent itself. */
export interface SimulatedActor {
  /** The character that it moves, if any. */
  readonly character: string | undefined;
  /** How often each task has been called. A use with a stub of its own is counted apart. */
  readonly calls: Map<string, number>;
  pilot?: PilotState;
}

/** The simulation, as a task sees it. */
export interface TaskHost {
  behaviours(): readonly TaskBehaviour[];
  hasWorld(): boolean;
  worldOf(actor: SimulatedActor): WorldAccess | undefined;
  askPilot(agent: Agent, role: 'action' | 'condition'): Status;
  /** Told after each call, which may have changed the world. */
  afterCall(): void;
}

const expressionOf = memoByIdentity(({ expression }: { expression: string }): Expression =>
  compileExpression(expression),
);

/** Its key in `calls`. That of a single use leaves the task's name out, so that it outlasts a rename. */
function counterOf({ task, node }: Subject): string {
  return node === undefined ? task : `\0${node}`;
}

/** A port that the calling node maps to no key is passed over. */
function makeWrites(writes: readonly StubWrite[], agent: Agent): void {
  const { driver } = agent.program;
  for (const write of writes) {
    if ('port' in write && !driver?.keyOfPort)
      throw new TaskFault(`Its stub writes the port "${write.port}", but only XML nodes have output ports.`);
    const key = 'key' in write ? write.key : driver!.keyOfPort!(agent.node, write.port);
    if (key !== undefined) contextOf(agent).blackboard.set(key, write.value);
  }
}

function runBehaviour(behaviour: TaskBehaviour, agent: Agent, taskHost: TaskHost): Status | boolean {
  const actor = agent.actor as SimulatedActor;
  const counter = counterOf(behaviour);
  const call = actor.calls.get(counter) ?? 0;
  actor.calls.set(counter, call + 1);
  // A stub that is switched back to a timed one starts its time afresh.
  if (behaviour.kind !== 'timed' && typeof agent.state === 'number') agent.state = undefined;
  switch (behaviour.kind) {
    case 'pattern':
      return statusOfLetter(behaviour.results[call % behaviour.results.length]);
    case 'timed': {
      const elapsed = agent.isStarting || typeof agent.state !== 'number' ? 0 : agent.state + agent.dt;
      // A gate goes on asking after the time is up. Capping the time keeps the run's states finite.
      agent.state = Math.min(elapsed, behaviour.seconds);
      if (elapsed === 0) agent.listener?.timer?.(agent.node, { length: behaviour.seconds, unit: 'seconds' });
      return hasElapsed(elapsed, behaviour.seconds) ? statusOfLetter(behaviour.result) : Status.Running;
    }
    case 'chance':
      return agent.random() < behaviour.chance;
    case 'expression':
      return isTruthy(expressionOf(behaviour).evaluate(contextOf(agent).blackboard));
    case 'autopilot':
      return taskHost.askPilot(agent, behaviour.role);
    case 'actsLike':
      throw new TaskFault('Only a node with children can act like another.');
    case 'code':
      return runCode(behaviour.code, 'tick', contextOf(agent), taskHost.worldOf(actor));
    case 'world': {
      const world = taskHost.worldOf(actor);
      if (!world) throw new TaskFault('It acts in the world, but no character there runs this tree.');
      const context = contextOf(agent);
      const standIns = behaviour.args
        .slice(agent.args.length)
        .map((argument) =>
          keyOf(argument) === undefined ? valueOf(argument) : readPath(context.blackboard, keyOf(argument)!),
        );
      return world.act(behaviour.action, [...agent.args, ...standIns], context);
    }
  }
}

/** A task that looks its behaviour up on each call, so that a change takes effect at once. */
export function simulatedTask(name: string, taskHost: TaskHost): TaskWithHalt<unknown> {
  function reporting(agent: Agent, work: (agent: Agent) => Status | boolean): Status | boolean {
    try {
      const result = work(agent);
      taskHost.afterCall();
      return result;
    } catch (error) {
      if (!(error instanceof TaskFault || error instanceof ExpressionError)) throw error;
      taskHost.afterCall();
      agent.log(`${name}: ${error.message}`, 'fault');
      return false;
    }
  }
  let known = { all: taskHost.behaviours(), byUse: new Map<Instance | undefined, TaskBehaviour>() };
  function behaviourAt({ program, node }: Agent): TaskBehaviour {
    const [all, use] = [taskHost.behaviours(), program.outline[node]];
    if (known.all !== all) known = { all, byUse: new Map() };
    let behaviour = known.byUse.get(use);
    if (!behaviour)
      known.byUse.set(use, (behaviour = behaviourOf(all, name, taskHost.hasWorld(), use?.node.id)));
    return behaviour;
  }
  function call(agent: Agent): Status | boolean {
    const behaviour = behaviourAt(agent);
    const result = runBehaviour(behaviour, agent, taskHost);
    const status = result === true ? Status.Succeeded : result || Status.Failed;
    const { pilot, calls } = agent as SimulatedAgent;
    pilot?.noteCall();
    if (!behaviour.node) calls?.push([behaviour.task, status]);
    if (behaviour.writes && status === Status.Succeeded) makeWrites(behaviour.writes, agent);
    return result;
  }
  return {
    tick: (_, task) => reporting(task as Agent, call),
    halt(actor, task) {
      const behaviour = behaviourAt(task as Agent);
      if (behaviour.kind === 'code')
        reporting(task as Agent, () =>
          runCode(
            behaviour.code,
            'halt',
            contextOf(task as Agent),
            taskHost.worldOf(actor as SimulatedActor),
          ),
        );
    },
  };
}
