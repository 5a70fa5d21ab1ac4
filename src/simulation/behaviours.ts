import type { Id, Project, TaskDeclaration } from '../model/project.ts';
import {
  type Subject,
  type TaskBehaviour,
  chosenBehaviour,
  ownStubsOf,
  subjectAndWrites,
} from '../model/task-behaviour.ts';
import { WORLD_ACTIONS } from './world/actions.ts';

/** The task's behaviour, at that node if one is given. With none chosen, it acts as the world's ready-made task of its name, or else succeeds. */
export function behaviourOf(
  behaviours: readonly TaskBehaviour[],
  task: string,
  hasWorld: boolean,
  node?: Id,
): TaskBehaviour {
  const chosen = chosenBehaviour(behaviours, task, node);
  if (chosen) return chosen;
  return hasWorld && WORLD_ACTIONS.has(task)
    ? { task, kind: 'world', action: task, args: [] }
    : { task, kind: 'pattern', results: 'S' };
}

export function behaviourIn(project: Project, task: string, node?: Id): TaskBehaviour {
  return behaviourOf(project.behaviours, task, project.world !== undefined, node);
}

/** All that the task does: its general behaviour, and then the stubs of single uses. */
export function behavioursOfTask(project: Project, task: string): TaskBehaviour[] {
  return [behaviourIn(project, task), ...ownStubsOf(project.behaviours, task)];
}

/** The stub that gives these results in place of what the task does, and still writes what that does. */
export function switchedTo(results: string, project: Project, { task, node }: Subject): TaskBehaviour {
  return { ...subjectAndWrites(behaviourIn(project, task, node)), kind: 'pattern', results };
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
