// The uses of a name whose meaning depends on the tree that they are in, or that they are called from.
import { referencesTo } from '../../model/edits/trees.ts';
import { patched, updateAllNodes } from '../../model/edits/update.ts';
import type { KeySet } from '../../model/field-path.ts';
import { hasSameOwnKeys, isSameData } from '../../model/header.ts';
import { isTreeKey } from '../../model/key-types.ts';
import { dottedKeys } from '../../model/keys.ts';
import { type NodeSet, parameterAt } from '../../model/node-type.ts';
import { Refusal } from '../../model/problem.ts';
import type { Project, TaskDeclaration, TaskParameter, Tree, TreeNode } from '../../model/project.ts';
import { type Rename, renamed, renamedPath, renamedValue } from '../../model/rename.ts';
import type { TaskBehaviour } from '../../model/task-behaviour.ts';
import { usesOfTask } from '../../model/tasks.ts';
import { behaviourIn } from '../behaviours.ts';
import { renameArgument, renameInBehaviour } from './behaviour.ts';
import { renameInCode } from './code.ts';
import { renameInExpression } from './expression.ts';

/** Stands in for a name while looking for its uses. */
export const UNUSED_NAME = 'a_name_that_nothing_has';

function renameInNode(
  project: Project,
  dialect: NodeSet,
  node: TreeNode,
  rename: Rename,
  known?: KeySet,
): TreeNode {
  const type = dialect.nodeTypes.get(node.type);
  const task = type?.role === 'task' ? behaviourIn(project, node.name ?? '') : undefined;
  const args = node.args.map((argument, position) => {
    if (typeof argument !== 'string') return renameArgument(argument, position, task, rename, known);
    const holds = type && parameterAt(type, position)?.holds;
    if (holds === 'expression') return renameInExpression(argument, rename);
    if (holds === 'writtenKey') return renamedPath(argument, rename, known);
    // A case, and text that is passed to a tree, are values of keys.
    return type?.role === 'reference' || type?.rest?.perChild
      ? renamed('thing', argument, rename)
      : renameArgument(argument, position, task, rename, known);
  });
  return isSameData(args, node.args) ? node : { ...node, args };
}

/**
 * The project with the name changed in its nodes, tasks and trees' defaults. With `owner`, the name is that of one
 * of its parameters or locals. Throws a `Refusal` where a use would come to mean another key.
 */
export function renameInTrees(project: Project, dialect: NodeSet, rename: Rename, owner?: Tree): Project {
  const { kind, from, to } = rename;
  const known = owner ? undefined : dottedKeys(project);
  const meansIt = (tree: Tree): boolean =>
    owner ? tree === owner : kind !== 'key' || !isTreeKey(tree, from);

  /** `users` are the trees in which the item's names are looked up. */
  function follow<Item>(
    item: Item,
    what: string,
    users: readonly Tree[],
    change: (item: Item) => Item,
  ): Item {
    if ((owner || users.length > 0) && !users.some(meansIt)) return item;
    const changed = change(item);
    if (isSameData(changed, item)) return item;
    const other = users.find((tree) => !meansIt(tree));
    if (other)
      throw new Refusal(`${what} also uses "${from}" in tree "${other.name}", where that is another key.`);
    const captor = !owner && kind === 'key' && users.find((tree) => isTreeKey(tree, to));
    if (captor)
      throw new Refusal(
        `Tree "${captor.name}" uses "${from}", and has a parameter or a local named "${to}".`,
      );
    return changed;
  }

  const callersOf = (task: string, id?: string): Tree[] =>
    usesOfTask(project, dialect, task).flatMap(({ node, tree }) => ((id ?? node.id) === node.id ? tree : []));
  const inBehaviour = <Kind extends TaskBehaviour>(behaviour: Kind): Kind =>
    follow(
      behaviour,
      behaviour.task,
      callersOf(behaviour.task, behaviour.node),
      (one) => renameInBehaviour(one, rename, renameInCode, known) as Kind,
    );
  const inDefault = (parameter: TaskParameter, at: number, task?: TaskBehaviour): TaskParameter =>
    patched(parameter, {
      default: parameter.default && renameArgument(parameter.default, at, task, rename, known),
    });
  const inTask = (declaration: TaskDeclaration): TaskDeclaration =>
    follow(declaration, declaration.name, callersOf(declaration.name), (task) =>
      patched(task, {
        parameters: task.parameters.map((one, at) => inDefault(one, at, behaviourIn(project, task.name))),
        writes: task.writes?.map((key) => renamedPath(key, rename, known)),
      }),
    );

  function inTree(tree: Tree): Tree {
    const parameters = tree.parameters?.map((parameter, at) => {
      if (typeof parameter.default === 'string')
        return { ...parameter, default: renamed('thing', parameter.default, rename) };
      // A `$key` default is a key of the caller that passes nothing.
      const callers = referencesTo(project, dialect, tree.name).filter(({ node }) => node.args.length <= at);
      const what = `The default of ${parameter.name} in tree "${tree.name}"`;
      return follow(
        parameter,
        what,
        callers.map((caller) => caller.tree),
        (one) => inDefault(one, at),
      );
    });
    const locals = tree.locals?.map((local) => ({ ...local, value: renamedValue(local.value, rename) }));
    const inNodes = (one: Tree): Tree =>
      updateAllNodes({ ...project, trees: [one] }, (node) =>
        renameInNode(project, dialect, node, rename, known),
      ).trees[0]!;
    const followed = follow(tree, tree.name, [tree], inNodes);
    const declared = patched(followed, { parameters, locals });
    return hasSameOwnKeys(declared, tree) ? followed : declared;
  }

  return {
    ...project,
    trees: project.trees.map(inTree),
    tasks: project.tasks.map(inTask),
    behaviours: project.behaviours.map(inBehaviour),
    scenarios: project.scenarios.map((scenario) => ({
      ...scenario,
      stubs: scenario.stubs.map(inBehaviour),
      inputs: scenario.inputs.map((input) =>
        input.kind === 'stub' ? { ...input, stub: inBehaviour(input.stub) } : input,
      ),
    })),
  };
}
