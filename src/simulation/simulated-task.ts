import type { Agent } from '../engine/agent.ts';
import { hasElapsed } from '../engine/clock.ts';
import { type Expression, compileExpression } from '../engine/expression.ts';
import { ExpressionError, isTruthy } from '../engine/operators.ts';
import { Status, statusOfLetter } from '../engine/status.ts';
import type { TaskWithHalt } from '../engine/task.ts';
import { memoByIdentity } from '../model/memo.ts';
import type { TaskBehaviour } from '../model/task-behaviour.ts';
import type { PilotState } from './autopilot/pilot.ts';
import { runCode } from './sandbox/sandbox.ts';
import type { WorldAccess } from './world/access.ts';
import { TaskFault } from './world/call.ts';

/** What the simulation keeps for each agent beside the agent itself. */
export interface SimulatedActor {
  /** The character that it moves, if any. */
  readonly character: string | undefined;
  /** How often each task has been called. */
  readonly calls: Map<string, number>;
  pilot?: PilotState;
}

/** The simulation, as a task sees it. */
export interface TaskHost {
  behaviourOf(task: string): TaskBehaviour;
  worldOf(actor: SimulatedActor): WorldAccess | undefined;
  askPilot(agent: Agent, role: 'action' | 'condition'): Status;
  /** Told after each call, which may have changed the world. */
  afterCall(): void;
}

const expressionOf = memoByIdentity(({ expression }: { expression: string }): Expression =>
  compileExpression(expression),
);

function runBehaviour(behaviour: TaskBehaviour, agent: Agent, taskHost: TaskHost): Status | boolean {
  const actor = agent.actor as SimulatedActor;
  const call = actor.calls.get(behaviour.task) ?? 0;
  actor.calls.set(behaviour.task, call + 1);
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
      return isTruthy(expressionOf(behaviour).evaluate(agent.blackboard));
    case 'autopilot':
      return taskHost.askPilot(agent, behaviour.role);
    case 'actsLike':
      throw new TaskFault('Only a node with children can act like another.');
    case 'code':
      return runCode(behaviour.code, 'tick', agent, taskHost.worldOf(actor));
    case 'world': {
      const world = taskHost.worldOf(actor);
      if (!world) throw new TaskFault('It acts in the world, but no character there runs this tree.');
      const standIns = behaviour.args.slice(agent.args.length).map((argument) => agent.read(argument));
      return world.act(behaviour.action, [...agent.args, ...standIns], agent);
    }
  }
}

/** A task that looks its behaviour up on each call, so that a change takes effect at once. */
export function simulatedTask(name: string, taskHost: TaskHost): TaskWithHalt<unknown> {
  function reporting(agent: Agent, work: () => Status | boolean): Status | boolean {
    try {
      const result = work();
      taskHost.afterCall();
      return result;
    } catch (error) {
      if (!(error instanceof TaskFault || error instanceof ExpressionError)) throw error;
      taskHost.afterCall();
      agent.log(`${name}: ${error.message}`, 'fault');
      return false;
    }
  }
  return {
    tick: (_, task) =>
      reporting(task as Agent, () => runBehaviour(taskHost.behaviourOf(name), task as Agent, taskHost)),
    halt(actor, task) {
      const behaviour = taskHost.behaviourOf(name);
      if (behaviour.kind === 'code')
        reporting(task as Agent, () =>
          runCode(behaviour.code, 'halt', task, taskHost.worldOf(actor as SimulatedActor)),
        );
    },
  };
}
