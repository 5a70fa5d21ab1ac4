// What becomes of parameters and locals when nodes leave their tree for another.
import { keyOf } from '../argument.ts';
import { headOf } from '../field-path.ts';
import { isTreeKey, treeKeys } from '../key-types.ts';
import { accessesOf, keysWrittenBy } from '../keys.ts';
import { branchNodes, nodesOf, treeById, treeNamed } from '../lookup.ts';
import { type NodeSet, roleOf, typeWithRole } from '../node-type.ts';
import { Refusal } from '../problem.ts';
import type { Id, Project, Tree, TreeNode } from '../project.ts';
import { type TaskBehaviour, chosenBehaviour } from '../task-behaviour.ts';
import { WORLD_KEYS } from '../world.ts';
import { updateTree } from './update.ts';

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}_$]+/gu) ?? [];

function namesReadBy(behaviour: TaskBehaviour): readonly string[] {
  if (behaviour.kind === 'world')
    return [...WORLD_KEYS, ...behaviour.args.flatMap((one) => keyOf(one) ?? [])];
  if (behaviour.kind === 'expression') return wordsIn(behaviour.expression);
  return behaviour.kind === 'code' ? wordsIn(behaviour.code) : [];
}

/** The keys that a node writes, itself or through its task. */
function namesWritten(project: Project, dialect: NodeSet, node: TreeNode): string[] {
  const own = accessesOf(node, dialect).flatMap(([key, access]) => (access === 'write' ? key : []));
  if (roleOf(node, dialect) !== 'task') return own;
  const behaviour = chosenBehaviour(project.behaviours, node.name ?? '', node.id);
  const declared = project.tasks.find(({ name }) => name === node.name)?.writes ?? [];
  return [...declared, ...(behaviour ? keysWrittenBy(behaviour) : [])].map(headOf);
}

/** The names that the nodes may look up in their tree. Any word of a task's simulated code counts. */
function namesUsed(project: Project, dialect: NodeSet, nodes: readonly TreeNode[]): Set<string> {
  const names = nodes.flatMap((node) => {
    const role = roleOf(node, dialect);
    const behaviour =
      role === 'task' ? chosenBehaviour(project.behaviours, node.name ?? '', node.id) : undefined;
    const target = role === 'reference' ? treeNamed(project, node.name) : undefined;
    return [
      ...accessesOf(node, dialect).map(([key]) => key),
      ...namesWritten(project, dialect, node),
      // A task with no behaviour may be one of the world's.
      ...(behaviour ? namesReadBy(behaviour) : role === 'task' && project.world ? WORLD_KEYS : []),
      ...(target?.parameters ?? []).slice(node.args.length).flatMap((one) => keyOf(one.default) ?? []),
    ];
  });
  return new Set(names.map(headOf));
}

/** Those of the tree's parameters and locals that the branch uses. */
export function ownKeysUsed(project: Project, dialect: NodeSet, tree: Tree, branch: TreeNode): string[] {
  const used = namesUsed(project, dialect, branchNodes(branch));
  return [...treeKeys(tree).keys()].filter((name) => used.has(name));
}

/** Throws a `Refusal` unless each name in the target's nodes would mean the same key in `home`, in the reference's place. */
export function requireSameKeys(
  project: Project,
  dialect: NodeSet,
  reference: TreeNode,
  home: Tree,
  target: Tree,
): void {
  const { parameters = [] } = target;
  for (const name of namesUsed(project, dialect, branchNodes(target.root!))) {
    const at = parameters.findIndex((parameter) => parameter.name === name);
    const passed = keyOf(reference.args[at] ?? parameters[at]?.default);
    if (isTreeKey(target, name) ? passed === name : !isTreeKey(home, name)) continue;
    let cause = `they use the key "${name}", which tree "${home.name}" hides with one of its own.`;
    if (passed !== undefined) cause = `"${name}" stands for $${passed}. Rename the parameter to match first.`;
    else if (isTreeKey(target, name))
      cause = `"${name}" belongs to this reference, and starts afresh with it.`;
    throw new Refusal(`Its nodes would not run the same way here: ${cause}`);
  }
}

/** The agent's keys that the tree writes, and that no other tree, scenario, rule, character or team has to do with. */
export function privateKeys(project: Project, dialect: NodeSet, id: Id): string[] {
  const tree = treeById(project, id);
  // Only trees whose references take arguments can have keys of their own.
  if (!tree || !typeWithRole(dialect, 'reference').rest) return [];
  const nodesIn = (one: Tree): TreeNode[] => [...nodesOf(one).values()].map(({ node }) => node);
  const { trees, scenarios, rules, world, blackboard } = project;
  const shared = new Set([
    ...trees.flatMap((other) =>
      other === tree
        ? []
        : [...namesUsed(project, dialect, nodesIn(other))].filter((name) => !isTreeKey(other, name)),
    ),
    ...wordsIn(
      JSON.stringify(scenarios.map(({ stubs, inputs, expectations }) => [stubs, inputs, expectations])),
    ),
    ...rules.flatMap(({ never }) => wordsIn(never)),
    ...(world
      ? [...WORLD_KEYS, ...world.characters.flatMap((one) => one.blackboard.map(({ key }) => key))]
      : []),
    ...blackboard.flatMap(({ key, team }) => (team || key.includes('.') ? headOf(key) : [])),
  ]);
  const written = new Set(nodesIn(tree).flatMap((node) => namesWritten(project, dialect, node)));
  return [...written].filter((name) => !shared.has(name) && !isTreeKey(tree, name));
}

/** Turns those of the keys that are still private to the tree into its locals, with the starting values that they had. */
export function makeLocals(project: Project, dialect: NodeSet, id: Id, wanted: readonly string[]): Project {
  const keys = privateKeys(project, dialect, id).filter((key) => wanted.includes(key));
  if (keys.length === 0) throw new Refusal('Those keys are no longer private to that tree.');
  const added = keys.map((key) => ({
    key,
    value: project.blackboard.find((one) => one.key === key)?.value ?? null,
  }));
  const blackboard = project.blackboard.filter(({ key }) => !keys.includes(key));
  return updateTree({ ...project, blackboard }, id, (tree) => ({
    ...tree,
    locals: [...(tree.locals ?? []), ...added],
  }));
}
