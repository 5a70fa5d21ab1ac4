// The `stateKey` of each node whose slots would otherwise differ without end. Games leave these out.
import { timerKey } from '../../../engine/clock.ts';
import type { RunnableNodeType } from '../../../engine/node-logic.ts';
import { type Argument, keyOf, valueOf } from '../../../model/argument.ts';

type StateKey = RunnableNodeType['stateKey'];

/** NaN if it is read from the blackboard. */
function fixed(argument: Argument = { int: 0 }): number {
  return keyOf(argument) === undefined ? Number(valueOf(argument)) : NaN;
}

/** A limit that rounds to 0 means for ever. */
export const loopKey: StateKey = ([count], { args }) => [Math.abs(fixed(args[0])) <= 0.5 ? 0 : count!];

export const cooldownKey: StateKey = ([hasSucceeded, lastSuccess], { args }, clock) => [
  hasSucceeded ? timerKey(clock - lastSuccess!, fixed(args[0])) : 0,
];

export const timeoutKey: StateKey = ([elapsed], { args }) => [timerKey(elapsed!, fixed(args[0]))];

export const holdKeyKey: StateKey = ([heldFor], { args }) => [timerKey(heldFor!, fixed(args[1]))];
