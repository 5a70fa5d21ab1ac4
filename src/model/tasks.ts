import { type Argument, convertArgument } from './argument.ts';
import { groupBy } from './lists.ts';
import { type Located, allNodes } from './lookup.ts';
import { memoByIdentity } from './memo.ts';
import { type NodeSet, isUsersOwn, roleOf } from './node-type.ts';
import type { Project, TaskDeclaration, TaskParameter, TreeNode } from './project.ts';
import { standInOf } from './stand-ins.ts';

/** A task that the project declares, uses or both. */
export interface ProjectTask {
  readonly name: string;
  readonly declaration: TaskDeclaration | undefined;
  readonly uses: readonly Located[];
}

/** In alphabetical order. */
export function projectTasks(project: Project, dialect: NodeSet): ProjectTask[] {
  const tasks = new Map<string, ProjectTask & { uses: Located[] }>();
  for (const declaration of project.tasks.filter(({ kind }) => kind !== 'tree'))
    tasks.set(declaration.name, { name: declaration.name, declaration, uses: [] });
  for (const located of allNodes(project)) {
    const { name } = located.node;
    if (!name || !isUsersOwn(dialect.nodeTypes.get(located.node.type))) continue;
    if (!tasks.has(name)) tasks.set(name, { name, declaration: undefined, uses: [] });
    tasks.get(name)!.uses.push(located);
  }
  const collator = new Intl.Collator('en', { numeric: true });
  return [...tasks.values()].toSorted((first, second) => collator.compare(first.name, second.name));
}

/** How people name a condition that they have not declared. */
const QUESTION = /^([Ii]s|[Hh]as|[Cc]an)[A-Z_ ]|[?？]$/;

export const declarationsByName = memoByIdentity(
  (tasks: readonly TaskDeclaration[]) => new Map(tasks.map((task) => [task.name, task])),
);

/** Goes by the task's declaration or, without one, by its name. */
export function isConditionTask(project: Project, name: string): boolean {
  const kind = declarationsByName(project.tasks).get(name)?.kind;
  return kind ? kind === 'condition' : QUESTION.test(name);
}

/** What a new use of the task gets for this parameter. */
export function startingArgument(parameter: TaskParameter): Argument {
  return parameter.default ?? convertArgument('', parameter.kind);
}

/** The arguments, with starting ones added until there are that many. */
export function filledTo(
  count: number,
  args: readonly Argument[],
  parameters: readonly TaskParameter[],
): Argument[] {
  return [...args, ...parameters.slice(args.length, count).map(startingArgument)];
}

/** The task whose behaviour always decides the node's result in a simulation: its own, or its stand-in's. */
export function simulatedTaskOf(project: Project, dialect: NodeSet, node: TreeNode): string | undefined {
  if (roleOf(node, dialect) === 'task') return node.name || undefined;
  const standIn = standInOf(project, dialect, node);
  return standIn?.needs ? undefined : standIn?.task;
}

const usesByTask = memoByIdentity((dialect: NodeSet) =>
  memoByIdentity((project: Project) =>
    groupBy(allNodes(project), ({ node }) => simulatedTaskOf(project, dialect, node)),
  ),
);

/** The nodes whose `simulatedTaskOf` it is. */
export function usesOfTask(project: Project, dialect: NodeSet, task: string): readonly Located[] {
  return usesByTask(dialect)(project).get(task) ?? [];
}
