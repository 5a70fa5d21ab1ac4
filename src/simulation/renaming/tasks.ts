import { locate } from '../../model/lookup.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { NodeSet } from '../../model/node-type.ts';
import type { Project } from '../../model/project.ts';
import { type TaskBehaviour, nameOfSubject } from '../../model/task-behaviour.ts';
import { projectTasks } from '../../model/tasks.ts';

/** By a task's old name, its new one. */
export type Renames = ReadonlyMap<string, string>;

const NO_RENAMES: Renames = new Map();

const tasksOf = memoByIdentity((dialect: NodeSet) =>
  memoByIdentity(
    (project: Project) => new Map(projectTasks(project, dialect).map(({ name, uses }) => [name, uses])),
  ),
);

/** Whether the project uses the task, declares it or says what it does. */
export function hasTask(project: Project, task: string, dialect: NodeSet): boolean {
  return tasksOf(dialect)(project).has(task) || project.behaviours.some((one) => one.task === task);
}

const renamesBetween = memoByIdentity((dialect: NodeSet) =>
  memoByIdentity((before: Project) =>
    memoByIdentity((after: Project): Renames => {
      const renames = new Map<string, string>();
      for (const [task, uses] of tasksOf(dialect)(before)) {
        if (hasTask(after, task, dialect)) continue;
        const name = uses.map(({ node }) => locate(after, node.id)?.node.name).find(Boolean);
        if (name && hasTask(after, name, dialect) && !hasTask(before, name, dialect)) renames.set(task, name);
      }
      return renames;
    }),
  ),
);

/** A task was renamed if its name has gone from the project, and its nodes have one that is new to it. */
export function renamedTasks(before: Project, after: Project, dialect: NodeSet): Renames {
  return before.trees === after.trees ? NO_RENAMES : renamesBetween(dialect)(before)(after);
}

/** The very same list if none of its tasks was renamed. Of two for the same uses, the later holds. */
export function withNewNames(
  behaviours: readonly TaskBehaviour[],
  renames: Renames,
): readonly TaskBehaviour[] {
  if (renames.size === 0 || !behaviours.some(({ task }) => renames.has(task))) return behaviours;
  const renamed = behaviours.map((one) => ({ ...one, task: renames.get(one.task) ?? one.task }));
  return [...new Map(renamed.map((one) => [nameOfSubject(one), one])).values()];
}
