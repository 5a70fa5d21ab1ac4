import { type Argument, type ArgumentKind, convertArgument, keyOf, kindOf } from '../argument.ts';
import { unusedName } from '../ids.ts';
import { type NodeSet, isUsersOwn, roleOf } from '../node-type.ts';
import { Refusal } from '../problem.ts';
import type { Project, TaskDeclaration, TaskParameter, TreeNode } from '../project.ts';
import { followNodeName } from '../rule.ts';
import { followRenames } from '../scenario.ts';
import { projectTasks, startingArgument } from '../tasks.ts';
import { requireName } from './naming.ts';
import { upsert } from './simulation.ts';
import { patched, updateAllNodes } from './update.ts';

function updateUses(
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

function withParameters(
  project: Project,
  dialect: NodeSet,
  task: string,
  parameters: readonly TaskParameter[],
  update: (args: readonly Argument[]) => readonly Argument[],
): Project {
  return updateUses(declareTask(project, dialect, task, { parameters }), dialect, task, (node) => {
    const args = update(node.args);
    return args === node.args ? node : { ...node, args };
  });
}

/** Uses that had every argument get one for the new parameter too. */
export function addParameter(project: Project, dialect: NodeSet, task: string): Project {
  const { parameters } = declarationOf(project, dialect, task);
  const added: TaskParameter = {
    name: unusedName(
      'value',
      parameters.map(({ name }) => name),
    ),
    kind: 'float',
  };
  return withParameters(project, dialect, task, [...parameters, added], (args) =>
    args.length === parameters.length ? [...args, startingArgument(added)] : args,
  );
}

export function removeParameter(project: Project, dialect: NodeSet, task: string, position: number): Project {
  const { parameters } = declarationOf(project, dialect, task);
  return withParameters(project, dialect, task, parameters.toSpliced(position, 1), (args) =>
    args.toSpliced(position, 1),
  );
}

const isNumeric = (kind: ArgumentKind): boolean => kind === 'int' || kind === 'float';

/** After a change of kind, arguments are converted where nothing is lost; the rest show up as problems. */
export function updateParameter(
  project: Project,
  dialect: NodeSet,
  task: string,
  position: number,
  parameter: TaskParameter,
): Project {
  const { parameters } = declarationOf(project, dialect, task);
  const before = parameters[position]!;
  return withParameters(project, dialect, task, parameters.with(position, parameter), (args) => {
    const argument = args[position];
    if (argument === undefined || before.kind === parameter.kind || keyOf(argument) !== undefined)
      return args;
    const isUntouched =
      before.default === undefined && JSON.stringify(argument) === JSON.stringify(startingArgument(before));
    if (isUntouched) return args.with(position, startingArgument(parameter));
    const converted = convertArgument(argument, parameter.kind);
    const isExact = JSON.stringify(convertArgument(converted, kindOf(argument))) === JSON.stringify(argument);
    return isExact && (isNumeric(parameter.kind) || parameter.kind === 'string')
      ? args.with(position, converted)
      : args;
  });
}
