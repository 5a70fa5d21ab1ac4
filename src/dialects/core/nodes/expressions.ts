// The parts from which nodes with expressions and written keys are made.
import type { Agent } from '../../../engine/agent.ts';
import {
  BY_NAME,
  type Binding,
  type KeyReader,
  bindExpression,
  explained,
  expressionFault,
} from '../../../engine/expression.ts';
import { type Read, type Write, keyReader, keyWriter } from '../../../engine/key-access.ts';
import type { BuildContext } from '../../../engine/node-logic.ts';
import { ExpressionError } from '../../../engine/operators.ts';
import type { Parameter } from '../../../model/node-type.ts';

/** Reads a node's expression apart from any agent. */
export const WITHOUT_AGENT: Binding<KeyReader> = {
  ...BY_NAME,
  calls: { now: () => 0, random: () => 0, isRunning: () => false },
};

/** `isScore` lets it call `isRunning()`. */
export function expression(name: string, initial = 'true', isScore = false): Parameter {
  const binding = isScore
    ? WITHOUT_AGENT
    : { ...BY_NAME, calls: { ...WITHOUT_AGENT.calls, isRunning: undefined } };
  return {
    name,
    kinds: ['string'],
    initial,
    holds: 'expression',
    check: (argument) => expressionFault(argument as string, binding),
    keysRead: (argument) =>
      typeof argument === 'string' && !expressionFault(argument, binding)
        ? bindExpression(argument, binding).keys
        : [],
  };
}

export function named(name: string, holds: Parameter['holds'], initial = name): Parameter {
  const check: Parameter['check'] = (argument) => (argument === '' ? `The ${name} is empty.` : undefined);
  return { name, kinds: ['string'], initial, holds, check };
}

/** Fails the node with an `ExpressionError` that arose from that argument. Any other error is thrown on. */
function report({ instance }: BuildContext, position: number, agent: Agent, error: unknown): undefined {
  if (!(error instanceof ExpressionError)) throw error;
  agent.fault(instance.index, `In "${instance.args[position] as string}": ${error.message}`);
  return undefined;
}

/**
 * The value of the expression at that position, or undefined once a fault has failed the node.
 * `check` may refuse the value with an `ExpressionError`.
 */
export function valueAt(context: BuildContext, position: number, check?: Write, isRunning?: Read): Read {
  const { index, args } = context.instance;
  const { evaluate, keys } = bindExpression<Agent>(args[position] as string, {
    key: (name) => keyReader(context, name),
    calls: { now: (agent) => agent.clock, random: (agent) => agent.random(), isRunning },
  });
  return (agent) => {
    agent.node = index;
    try {
      const value = evaluate(agent);
      check?.(agent, value);
      return value;
    } catch (error) {
      return report(
        context,
        position,
        agent,
        explained(error, keys, (key) => keyReader(context, key)(agent)),
      );
    }
  };
}

/** Writes to the key that is named at that position. Gives false once a fault has failed the node. */
export function writerAt(
  context: BuildContext,
  position: number,
  isChecked: boolean,
): (agent: Agent, value: unknown) => boolean {
  const { index, args } = context.instance;
  const write = keyWriter(context, args[position] as string, isChecked);
  return (agent, value) => {
    agent.node = index;
    try {
      write(agent, value);
      return true;
    } catch (error) {
      return !!report(context, position, agent, error);
    }
  };
}
