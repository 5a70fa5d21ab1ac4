import type { Agent } from '../engine/agent.ts';
import { isRunning } from '../engine/node-logic.ts';
import { timerKey } from '../engine/clock.ts';
import type { Controls } from './change.ts';
import type { SimulatedActor, TaskHost } from './simulated-task.ts';
import type { WorldState } from './world/state.ts';

/** Each node that is not in its starting state, as its index, its progress and what matters of its slots. */
function nodesKey(agent: Agent, progress: Uint16Array, slots: Float64Array): number[][] {
  const { outline, driver, slotStarts } = agent.program;
  const nodes: number[][] = [];
  for (const instance of outline) {
    const { index, type } = instance;
    let numbers = driver?.stateKey?.(agent, index);
    if (!numbers && (type.keepsSlots || isRunning(progress[index]!))) {
      const own = [...slots.subarray(slotStarts[index], slotStarts[index]! + (type.slots ?? 0))];
      numbers = type.stateKey?.(own, instance, agent.clock) ?? own;
    }
    if (progress[index] || numbers?.some(Boolean)) nodes.push([index, progress[index]!, ...(numbers ?? [])]);
  }
  return nodes;
}

function agentKey(agent: Agent, taskHost: TaskHost): unknown {
  const { progress, slots, randomState, blackboard, taskStates, driverState } = agent.snapshot();
  const places = [...(agent.actor as SimulatedActor).calls].flatMap(([task, calls]) => {
    const behaviour = taskHost.behaviourOf(task);
    const place = behaviour.kind === 'pattern' ? calls % behaviour.results.length : 0;
    return place ? [[task, place] as const] : [];
  });
  const states = taskStates.flatMap(([index, state]) => {
    // A number is the time that a timed stub has run, which a leaf reads only while it is running.
    const isStale =
      typeof state === 'number' && !isRunning(progress[index]!) && !agent.program.outline[index]!.children[0];
    return state === undefined || isStale ? [] : [[index, state] as const];
  });
  const maps = [new Map(blackboard), new Map(places), new Map(states)];
  return [nodesKey(agent, progress, slots), maps, randomState, driverState];
}

/** `hurtAt` is left out, since it only affects how a body is drawn. */
function worldKey({ time, bodies, ...rest }: WorldState): unknown {
  const relative = bodies.map(({ speech, downUntil, ...body }) => ({
    ...body,
    hurtAt: undefined,
    speech: speech && { ...speech, until: timerKey(time, speech.until) },
    downUntil: downUntil && timerKey(time, downUntil),
  }));
  return [relative, rest];
}

/** JSON would lose a map, and write any number that is not finite as null. */
function asJson(_: string, value: unknown): unknown {
  if (value instanceof Map) return [...value].toSorted(([first], [second]) => (first < second ? -1 : 1));
  return typeof value === 'number' && !Number.isFinite(value) ? { number: String(value) } : value;
}

/** See `Simulation.stateKey`. */
export function stateKey(
  agents: readonly Agent[],
  taskHost: TaskHost,
  controls: Controls,
  world: WorldState | undefined,
): string {
  return JSON.stringify(
    [agents.map((agent) => agentKey(agent, taskHost)), controls, world && worldKey(world)],
    asJson,
  );
}
