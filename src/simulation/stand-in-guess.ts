import { firstOfEach } from '../model/header.ts';
import { locate } from '../model/lookup.ts';
import type { NodeSet } from '../model/node-type.ts';
import type { Problem } from '../model/problem.ts';
import type { Project } from '../model/project.ts';
import type { TaskBehaviour } from '../model/task-behaviour.ts';

/**
 * Behaviours that clear those of a run's blockers which only await the user's choice. A control of the user's own
 * runs its children in order, and a missing tree or an expression that needs the game is a stub.
 */
export function guessedBehaviours(
  project: Project,
  dialect: NodeSet,
  blockers: readonly Problem[],
): TaskBehaviour[] {
  const sequence = [...dialect.nodeTypes.values()].find((type) => type.logic === 'and' && type.reactiveType);
  const guesses = blockers.flatMap(({ code, cause, node }): TaskBehaviour[] => {
    const task = code === 'unknown-tree' ? locate(project, node!)!.node.name : cause;
    if (task === undefined) return [];
    return [
      code === 'no-stand-in'
        ? { task, kind: 'actsLike', type: sequence!.type }
        : { task, kind: 'pattern', results: 'S' },
    ];
  });
  return firstOfEach(guesses, ({ task }) => task);
}
