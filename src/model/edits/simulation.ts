import { Refusal } from '../problem.ts';
import type { Json, KeyDeclaration, Project } from '../project.ts';
import { type TaskBehaviour, isSameSubject } from '../task-behaviour.ts';

/** The list with the item put in place of the one that matches, or added at the end. */
export function upsert<Item>(items: readonly Item[], matches: (item: Item) => boolean, item: Item): Item[] {
  const position = items.findIndex(matches);
  return position < 0 ? [...items, item] : items.with(position, item);
}

export function setBehaviour(project: Project, behaviour: TaskBehaviour): Project {
  return {
    ...project,
    behaviours: upsert(project.behaviours, (one) => isSameSubject(one, behaviour), behaviour),
  };
}

/** Declares a blackboard key, or changes the value that it starts with. */
export function declareKey(project: Project, key: string, value: Json): Project {
  if (key === '') throw new Refusal('A key needs a name.');
  const isIt = (entry: KeyDeclaration): boolean => entry.key === key;
  const declared = { ...project.blackboard.find(isIt), key, value };
  return { ...project, blackboard: upsert(project.blackboard, isIt, declared) };
}

export function removeKey(project: Project, key: string): Project {
  return { ...project, blackboard: project.blackboard.filter((entry) => entry.key !== key) };
}
