import type { RunnableNodeSet } from '../../engine/node-logic.ts';
import { keyOf, kindOf, valueOf } from '../../model/argument.ts';

/** Their first argument is their length. WaitRandom keeps the length that it drew. */
const TIMED = new Set(['wait', 'realtimeWait', 'timeout', 'cooldown']);

export const timerOf: RunnableNodeSet['timerOf'] = ({ type, args: [argument] }, _, read) => {
  if (!TIMED.has(type.type) || argument === undefined) return undefined;
  const key = keyOf(argument);
  const length = key === undefined ? valueOf(argument) : read(key);
  const unit = type.parameters[0]!.units?.[kindOf(argument)] === 'ticks' ? 'ticks' : 'seconds';
  return typeof length === 'number' ? { length, unit } : undefined;
};
