// Reads and writes the blackboard by a name that may be a path of fields.
import { type KeySet, pathOf } from '../model/field-path.ts';
import { RUN_LIMITS } from '../model/limits.ts';
import type { KeyReader } from './expression.ts';
import { ExpressionError, describeType, fieldOf, isData } from './operators.ts';
import type { TaskBlackboard } from './task.ts';

export function readPath(board: KeyReader & KeySet, name: string): unknown {
  if (!name.includes('.')) return board.get(name);
  const [key, ...fields] = pathOf(name, board);
  return fields.reduce(fieldOf, board.get(key) ?? null);
}

/** Without a limit, a Set that puts an object in its own field would make it grow in every tick. */
function checkSize(value: unknown, levels: number): void {
  let count = 0;
  const visit = (item: unknown, trail: readonly unknown[]): void => {
    const opens = isData(item) && !trail.includes(item);
    if (++count > RUN_LIMITS.fieldValues || (opens && trail.length >= levels))
      throw new ExpressionError('The value is too large or too deeply nested for a field.');
    if (opens) for (const inner of Object.values(item)) visit(inner, [...trail, item]);
  };
  visit(value, []);
}

function withField(owner: unknown, [field, ...rest]: readonly string[], value: unknown): unknown {
  if (field === undefined) return value;
  if (owner !== null && (!isData(owner) || Array.isArray(owner))) {
    const found = describeType(owner).replace('an object', 'an instance of a class');
    throw new ExpressionError(`Cannot set the field "${field}" of ${found}.`);
  }
  return { ...owner, [field]: withField(fieldOf(owner, field), rest, value) };
}

/**
 * Replaces the objects on the path, so that no other holder of them sees a change, and makes those that are
 * missing. `check` sees the key's whole new value first. Throws an `ExpressionError`.
 */
export function writePath(
  board: TaskBlackboard,
  name: string,
  value: unknown,
  check?: (key: string, value: unknown) => void,
): void {
  const [key, ...fields] = pathOf(name, board);
  if (fields.length > 0) checkSize(value, RUN_LIMITS.valueNesting - fields.length);
  const whole = fields.length > 0 ? withField(board.get(key), fields, value) : value;
  check?.(key, whole);
  board.set(key, whole);
}
