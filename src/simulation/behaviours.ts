import { memoByIdentity } from '../model/memo.ts';
import type { Project, TaskDeclaration } from '../model/project.ts';
import type { TaskBehaviour } from '../model/task-behaviour.ts';
import { WORLD_ACTIONS } from './world/actions.ts';

const byTask = memoByIdentity(
  (behaviours: readonly TaskBehaviour[]) =>
    new Map(behaviours.map((behaviour) => [behaviour.task, behaviour])),
);

/** The task's behaviour. With none chosen, it acts as the world's ready-made task of its name, or else succeeds. */
export function behaviourOf(
  behaviours: readonly TaskBehaviour[],
  task: string,
  hasWorld: boolean,
): TaskBehaviour {
  const chosen = byTask(behaviours).get(task);
  if (chosen) return chosen;
  return hasWorld && WORLD_ACTIONS.has(task)
    ? { task, kind: 'world', action: task, args: [] }
    : { task, kind: 'pattern', results: 'S' };
}

export function behaviourIn(project: Project, task: string): TaskBehaviour {
  return behaviourOf(project.behaviours, task, project.world !== undefined);
}

export function wayOf({ kind }: TaskBehaviour): 'stub' | 'code' | 'world' {
  return kind === 'code' || kind === 'world' ? kind : 'stub';
}

/** The task's declaration or, failing that, that of the ready-made task that it acts as. */
export function signatureOf(project: Project, task: string): TaskDeclaration | undefined {
  const behaviour = behaviourIn(project, task);
  return (
    project.tasks.find(({ name }) => name === task) ??
    (behaviour.kind === 'world' ? WORLD_ACTIONS.get(behaviour.action) : undefined)
  );
}
