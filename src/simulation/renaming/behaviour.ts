import { type Argument, keyOf } from '../../model/argument.ts';
import type { KeySet } from '../../model/field-path.ts';
import { type Rename, renamed, renamedPath, renamedValue } from '../../model/rename.ts';
import type { StubWrite, TaskBehaviour } from '../../model/task-behaviour.ts';
import { takesPlace } from '../world/places.ts';
import type { renameInCode } from './code.ts';
import { renameInExpression, renameScopedKey } from './expression.ts';

/** Text names a thing only where the task that gets it could look that up. */
export function renameArgument(
  argument: Argument,
  position: number,
  task: TaskBehaviour | undefined,
  rename: Rename,
  known?: KeySet,
): Argument {
  const key = keyOf(argument);
  if (key !== undefined) return { key: renamedPath(key, rename, known) };
  const isThing =
    typeof argument === 'string' && task && (task.kind === 'code' || takesPlace(task, position));
  return isThing ? renamed('thing', argument, rename) : argument;
}

function renameInWrite(write: StubWrite, rename: Rename): StubWrite {
  const value = renamedValue(write.value, rename);
  return 'key' in write ? { key: renameScopedKey(write.key, rename), value } : { ...write, value };
}

/** `inCode` is `renameInCode`, whose parser is too large for the page's first load. */
export function renameInBehaviour(
  before: TaskBehaviour,
  rename: Rename,
  inCode: typeof renameInCode,
  known?: KeySet,
): TaskBehaviour {
  const writes = before.writes?.map((write) => renameInWrite(write, rename));
  const behaviour = writes ? { ...before, writes } : before;
  switch (behaviour.kind) {
    case 'expression':
      return { ...behaviour, expression: renameInExpression(behaviour.expression, rename) };
    case 'code':
      return { ...behaviour, code: inCode(behaviour.task, behaviour.code, rename) };
    case 'world':
      return {
        ...behaviour,
        args: behaviour.args.map((argument, at) => renameArgument(argument, at, behaviour, rename, known)),
      };
    default:
      return behaviour;
  }
}
