import type { RunnableNodeSet } from '../../engine/node-logic.ts';
import { keyOf, kindOf, valueOf } from '../../model/argument.ts';
import { typeOf } from './node-set.ts';

export const timerOf: RunnableNodeSet['timerOf'] = ({ node, type, args: [argument] }, _, read) => {
  if (!typeOf(node)?.isTimed || argument === undefined) return undefined;
  const key = keyOf(argument);
  const length = key === undefined ? valueOf(argument) : read(key);
  const unit = type.parameters[0]!.units?.[kindOf(argument)] === 'ticks' ? 'ticks' : 'seconds';
  return typeof length === 'number' ? { length, unit } : undefined;
};
