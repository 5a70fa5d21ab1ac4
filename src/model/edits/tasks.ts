import { kindOf } from '../argument.ts';
import { type NodeSet, isUsersOwn, roleOf } from '../node-type.ts';
import { Refusal } from '../problem.ts';
import type { Project, TaskDeclaration, TreeNode } from '../project.ts';
import { followNodeName } from '../rule.ts';
import { followRenames } from '../scenario.ts';
import { projectTasks } from '../tasks.ts';
import { requireName } from './naming.ts';
import { upsert } from './simulation.ts';
import { patched, updateAllNodes } from './update.ts';

export function updateUses(
  project: Project,
  dialect: NodeSet,
  task: string,
  update: (node: TreeNode) => TreeNode,
): Project {
  return updateAllNodes(project, (node) =>
    node.name === task && isUsersOwn(dialect.nodeTypes.get(node.type)) ? update(node) : node,
  );
}

/** The task's declaration or, if it has none, the one that its first use implies. */
export function declarationOf(project: Project, dialect: NodeSet, name: string): TaskDeclaration {
  const task = projectTasks(project, dialect).find((known) => known.name === name);
  const parameters = (task?.uses[0]?.node.args ?? []).map((argument, at) => ({
    name: `argument${at + 1}`,
    kind: kindOf(argument),
  }));
  const role = task?.uses[0] && roleOf(task.uses[0].node, dialect);
  return (
    task?.declaration ?? {
      name,
      kind: role === 'composite' || role === 'decorator' ? role : 'action',
      parameters,
    }
  );
}

export function declareTask(
  project: Project,
  dialect: NodeSet,
  name: string,
  fields: Partial<Omit<TaskDeclaration, 'name'>> = {},
): Project {
  const declaration = patched<TaskDeclaration>(declarationOf(project, dialect, name), fields);
  return { ...project, tasks: upsert(project.tasks, (task) => task.name === name, declaration) };
}

/** Its uses, its declaration, its behaviour, rules and scenarios' stubs all follow. */
export function renameTask(project: Project, dialect: NodeSet, from: string, text: string): Project {
  const name = requireName(text, 'task');
  if (name === from) return project;
  if (projectTasks(project, dialect).some((task) => task.name === name))
    throw new Refusal(`There is already a task named "${name}".`);
  return {
    ...updateUses(project, dialect, from, (node) => ({ ...node, name })),
    tasks: project.tasks.map((task) => (task.name === from ? { ...task, name } : task)),
    scenarios: followRenames(project.scenarios, { task: (task) => (task === from ? name : task) }),
    rules: followNodeName(project.rules, from, name),
    behaviours: project.behaviours
      .filter(({ task }) => task !== name)
      .map((behaviour) => (behaviour.task === from ? { ...behaviour, task: name } : behaviour)),
  };
}

/** Only a task that no tree uses can go. */
export function removeTask(project: Project, dialect: NodeSet, name: string): Project {
  if (projectTasks(project, dialect).some((task) => task.name === name && task.uses.length > 0)) {
    throw new Refusal(`${name} is still used. Delete its nodes first.`);
  }
  return {
    ...project,
    tasks: project.tasks.filter((task) => task.name !== name),
    behaviours: project.behaviours.filter(({ task }) => task !== name),
  };
}
