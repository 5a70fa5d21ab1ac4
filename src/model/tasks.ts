import { type Argument, convertArgument } from './argument.ts';
import { type Located, allNodes, treeNamed } from './lookup.ts';
import { type NodeSet, isUsersOwn } from './node-type.ts';
import type { Project, TaskDeclaration, TaskParameter, TreeNode } from './project.ts';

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

/** What a new use of the task gets for this parameter. */
export function startingArgument(parameter: TaskParameter): Argument {
  return parameter.default ?? convertArgument('', parameter.kind);
}

/** The task whose behaviour decides the node's result in a simulation: its own, or a stub for what is not simulated. */
export function simulatedTaskOf(project: Project, dialect: NodeSet, node: TreeNode): string | undefined {
  const type = dialect.nodeTypes.get(node.type);
  const isAbsentTree = type?.role === 'reference' && dialect.openEnded && !treeNamed(project, node.name);
  if (type?.role === 'task' || isAbsentTree) return node.name || undefined;
  return type?.stub?.asksTask ? type.type : undefined;
}
