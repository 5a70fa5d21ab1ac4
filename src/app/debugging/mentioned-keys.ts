import type { RunnableDialect } from '../../engine/driver.ts';
import { compileExpression, expressionFault } from '../../engine/expression.ts';
import { keyOf } from '../../model/argument.ts';
import { pathOf } from '../../model/field-path.ts';
import { dottedKeys, keyUses, keysWrittenBy } from '../../model/keys.ts';
import type { Project, Tree } from '../../model/project.ts';
import type { TaskBehaviour } from '../../model/task-behaviour.ts';

function keysReadBy(behaviour: TaskBehaviour, project: Project): string[] {
  if (behaviour.kind === 'world')
    return behaviour.args
      .flatMap((one) => keyOf(one) ?? [])
      .map((key) => pathOf(key, dottedKeys(project))[0]);
  return behaviour.kind === 'expression' && !expressionFault(behaviour.expression)
    ? [...compileExpression(behaviour.expression).keys]
    : [];
}

/** Every key that the trees and their stubs name, as the blackboard of an agent that runs `top` has it. */
export function mentionedKeys(
  project: Project,
  dialect: RunnableDialect,
  top: Tree | undefined,
): Set<string> {
  return new Set([
    ...(dialect.scopedKeys?.(project, top) ?? keyUses(project, dialect).keys()),
    ...project.behaviours.flatMap((one) => [...keysReadBy(one, project), ...keysWrittenBy(one)]),
  ]);
}
