import type { RunnableDialect } from '../../engine/driver.ts';
import { compileExpression, expressionFault } from '../../engine/expression.ts';
import { keyOf } from '../../model/argument.ts';
import { pathOf } from '../../model/field-path.ts';
import { isTreeKey } from '../../model/key-types.ts';
import { dottedKeys, keyUses, keysWrittenBy } from '../../model/keys.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { Project, Tree } from '../../model/project.ts';
import type { TaskBehaviour } from '../../model/task-behaviour.ts';
import { usesOfTask } from '../../model/tasks.ts';

function keysReadBy(behaviour: TaskBehaviour, project: Project): string[] {
  if (behaviour.kind === 'world')
    return behaviour.args
      .flatMap((one) => keyOf(one) ?? [])
      .map((key) => pathOf(key, dottedKeys(project))[0]);
  return behaviour.kind === 'expression' && !expressionFault(behaviour.expression)
    ? [...compileExpression(behaviour.expression).keys]
    : [];
}

const keysByTop = memoByIdentity((_: Project) => new Map<Tree | undefined, Set<string>>());

/** Every key that the trees and their stubs name, as the blackboard of an agent that runs `top` has it. */
export function mentionedKeys(
  project: Project,
  dialect: RunnableDialect,
  top: Tree | undefined,
): Set<string> {
  const known = keysByTop(project);
  if (!known.has(top)) {
    const inTrees = dialect.scopedKeys?.(project, top) ?? keyUses(project, dialect).keys();
    const inStubs = project.behaviours.flatMap((one) => {
      const keys = [...keysReadBy(one, project), ...keysWrittenBy(one)];
      const uses = keys.length > 0 ? usesOfTask(project, dialect, one.task) : [];
      return keys.filter((key) => uses.length === 0 || uses.some(({ tree }) => !isTreeKey(tree, key)));
    });
    known.set(top, new Set([...inTrees, ...inStubs]));
  }
  return known.get(top)!;
}
