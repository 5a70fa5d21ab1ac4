import type { Agent } from '../../../engine/agent.ts';
import { argumentReader } from '../../../engine/key-access.ts';
import { type BuildContext, Progress, type Tick } from '../../../engine/node-logic.ts';
import { describeType } from '../../../engine/operators.ts';
import type { Instance } from '../../../engine/outline.ts';
import { Running, type Status } from '../../../engine/status.ts';
import { keyOf } from '../../../model/argument.ts';
import { type Parameter, parameterAt } from '../../../model/node-type.ts';

export const LEAF = { min: 0, max: 0 } as const;
export const ONE_CHILD = { min: 1, max: 1 } as const;
export const MANY_CHILDREN = { min: 1, max: Infinity } as const;

/** Panda's own tasks take only floats here; the added nodes take whole seconds too. */
export function seconds(
  name: string,
  initial: number,
  kinds: Parameter['kinds'] = ['float', 'key'],
): Parameter {
  return { name, kinds, initial: { float: initial }, units: { float: 'seconds', int: 'seconds' } };
}

export function text(name: string, initial: string): Parameter {
  return { name, kinds: ['string', 'key'], initial };
}

/** Reads a numeric argument. Use it in a tick wrapped by `checkingKeys`, which makes sure of the type. */
export function numberAt(context: BuildContext, position: number): (agent: Agent) => number {
  return argumentReader(context, context.instance.args[position] ?? { int: 0 }) as (agent: Agent) => number;
}

export function textAt(context: BuildContext, position: number): (agent: Agent) => string {
  return argumentReader(context, context.instance.args[position] ?? '') as (agent: Agent) => string;
}

/** Fails the node, with an error, while a `$key` argument holds a value of the wrong type. */
export function checkingKeys(context: BuildContext, tick: Tick): Tick {
  const { instance } = context;
  const checks = instance.args.flatMap((argument, position) => {
    const key = keyOf(argument);
    const wanted = parameterAt(instance.type, position)?.kinds[0] === 'string' ? 'text' : 'a number';
    return key === undefined ? [] : [{ read: argumentReader(context, argument), key, wanted }];
  });
  if (checks.length === 0) return tick;
  return (agent) => {
    for (const { read, key, wanted } of checks) {
      const found = describeType(read(agent));
      if (found !== wanted) return agent.fault(instance.index, `$${key} must be ${wanted}, but is ${found}.`);
    }
    return tick(agent);
  };
}

/** Marks the node as running, and says whether this tick starts it. */
export function begin(agent: Agent, index: number): boolean {
  const starting = agent.progress[agent.base + index] === Progress.Idle;
  if (starting) agent.progress[agent.base + index] = 1;
  return starting;
}

/** Passes a result through, leaving the node idle unless it is still running. */
export function conclude(agent: Agent, index: number, status: Status): Status {
  if (status !== Running) agent.progress[agent.base + index] = Progress.Idle;
  return status;
}

/** Advances a timer held in a slot: 0 on the tick that starts it, and dt more on each later one. */
export function runTimer(agent: Agent, slot: number, starting: boolean): number {
  const at = agent.slotBase + slot;
  return (agent.slots[at] = starting ? 0 : agent.slots[at]! + agent.dt);
}

/** Gives a function that halts the node's children, but for the one at `kept`, and leaves them idle. */
export function halter({ index, children }: Instance): (agent: Agent, kept?: number) => void {
  const indexes = children.map((child) => child.index);
  return (agent, kept = -1) => {
    const { progress, base } = agent;
    for (let position = 0; position < indexes.length; position++) {
      const word = progress[base + indexes[position]!]!;
      if (word === Progress.Done) progress[base + indexes[position]!] = Progress.Idle;
      else if (word !== Progress.Idle && position !== kept) agent.haltNode(indexes[position]!, index);
    }
  };
}
