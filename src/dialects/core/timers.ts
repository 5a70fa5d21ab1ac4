import { readPath } from '../../engine/fields.ts';
import type { RunnableNodeSet } from '../../engine/node-logic.ts';
import { storedName } from '../../engine/tree-scope.ts';
import { keyOf, kindOf, valueOf } from '../../model/argument.ts';
import { dottedKeys } from '../../model/keys.ts';
import { typeOf } from './node-set.ts';

export const timerOf: RunnableNodeSet['timerOf'] = (
  { node, type, scope, args: [argument] },
  project,
  read,
) => {
  if (!typeOf(node)?.isTimed || argument === undefined) return undefined;
  const key = keyOf(argument);
  const board = {
    get: read,
    has: (name: string) => (read(name) ?? null) !== null || dottedKeys(project).has(name),
  };
  const length = key === undefined ? valueOf(argument) : readPath(board, storedName(scope, key));
  const unit = type.parameters[0]!.units?.[kindOf(argument)] === 'ticks' ? 'ticks' : 'seconds';
  return typeof length === 'number' ? { length, unit } : undefined;
};
