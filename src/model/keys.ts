import { keyOf } from './argument.ts';
import { type KeySet, pathOf } from './field-path.ts';
import { isTreeKey } from './key-types.ts';
import { type Located, allNodes, nodesOf, treeNamed } from './lookup.ts';
import { memoByIdentity } from './memo.ts';
import { type NodeSet, parameterAt, roleOf } from './node-type.ts';
import type { PortValue } from './ports.ts';
import type { Project, Tree, TreeNode } from './project.ts';
import { analyseReferences } from './references.ts';
import { type TaskBehaviour, chosenBehaviour } from './task-behaviour.ts';
import { declarationsByName, usesOfTask } from './tasks.ts';

export interface KeyUse {
  readonly located: Located;
  readonly access: 'read' | 'write';
}

type Access = readonly [key: string, access: KeyUse['access']];

/** The declared keys whose names would otherwise be taken for paths of fields. */
export function dottedKeys(project: Project): Set<string> {
  const declared = [project, ...(project.world?.characters ?? [])].flatMap(({ blackboard }) => blackboard);
  return new Set(declared.map(({ key }) => key).filter((key) => key.includes('.')));
}

/** The keys that one node reads and writes. A field counts as its key, unless `known` has a key of that name. */
export function accessesOf(
  node: TreeNode,
  dialect: NodeSet,
  known?: KeySet,
  settings?: Project['settings'],
): Access[] {
  const type = dialect.nodeTypes.get(node.type);
  const keys = { read: new Set<string>(), write: new Set<string>() };
  node.args.forEach((argument, position) => {
    const parameter = type && parameterAt(type, position);
    const key = keyOf(argument);
    if (key) keys.read.add(pathOf(key, known)[0]);
    for (const read of parameter?.keysRead?.(argument) ?? []) keys.read.add(read);
    if (parameter?.holds === 'writtenKey' && typeof argument === 'string' && argument !== '')
      keys.write.add(pathOf(argument, known)[0]);
  });
  for (const [key, access] of type?.keysOf?.(dialect, node, settings) ?? []) keys[access].add(key);
  return (['read', 'write'] as const).flatMap((access) =>
    [...keys[access]].map((key): Access => [key, access]),
  );
}

function useFinder(
  dialect: NodeSet,
  settings: Project['settings'],
  known?: KeySet,
): (tree: Tree) => [string, KeyUse][] {
  const accesses = memoByIdentity((node: TreeNode) => accessesOf(node, dialect, known, settings));
  return memoByIdentity((tree: Tree) => {
    const uses: [string, KeyUse][] = [];
    for (const located of nodesOf(tree).values()) {
      if (located.node.args.length === 0 && !located.node.ports) continue;
      for (const [key, access] of accesses(located.node))
        if (!isTreeKey(tree, key)) uses.push([key, { located, access }]);
    }
    return uses;
  });
}

const NO_SETTINGS: readonly PortValue[] = [];

const usualFinder = memoByIdentity((dialect: NodeSet) =>
  memoByIdentity((settings: readonly PortValue[]) => useFinder(dialect, settings)),
);

/** The keys that a stub writes by name. Those of its ports are its nodes' own. */
export function keysWrittenBy({ writes = [] }: TaskBehaviour): string[] {
  return writes.flatMap((write) => ('key' in write ? write.key : []));
}

function stubWrites(project: Project, dialect: NodeSet): [string, KeyUse][] {
  return project.behaviours.flatMap((stub) =>
    keysWrittenBy(stub).flatMap((key) =>
      usesOfTask(project, dialect, stub.task)
        .filter(({ node }) => chosenBehaviour(project.behaviours, stub.task, node.id) === stub)
        .filter(({ tree }) => !isTreeKey(tree, key))
        .filter(({ node }) => !indirectWrites(dialect)(project)(node).includes(key))
        .map((located): [string, KeyUse] => [key, { located, access: 'write' }]),
    ),
  );
}

const ownWrites = memoByIdentity((dialect: NodeSet) =>
  memoByIdentity((node: TreeNode) =>
    accessesOf(node, dialect).flatMap(([key, access]) => (access === 'write' ? key : [])),
  ),
);

/** The keys that a tree's live nodes write by name, and those of its nodes that may write others. */
const writersIn = memoByIdentity((dialect: NodeSet) =>
  memoByIdentity((tree: Tree) => {
    const nodes = [...nodesOf(tree).values()].flatMap(({ live, node }) => (live ? node : []));
    return { named: new Set(nodes.flatMap(ownWrites(dialect))), callers: nodes.filter(({ name }) => name) };
  }),
);

/**
 * Gives the keys that a node writes without saying so itself, as its tree names them: those that its task declares,
 * and those that it passes to a parameter which its tree writes.
 */
export const indirectWrites = memoByIdentity((dialect: NodeSet) =>
  memoByIdentity((project: Project): ((node: TreeNode) => string[]) => {
    const dotted = dottedKeys(project);
    const writtenIn = new Map<Tree | undefined, ReadonlySet<string>>();
    const writesOf = (node: TreeNode): string[] => {
      const role = roleOf(node, dialect);
      const declared = role === 'task' ? declarationsByName(project.tasks).get(node.name ?? '') : undefined;
      const target = role === 'reference' ? treeNamed(project, node.name) : undefined;
      const passed = target?.parameters?.flatMap(
        ({ name, default: usual }, at) =>
          (writtenIn.get(target)?.has(name) && keyOf(node.args[at] ?? usual)) || [],
      );
      return [...new Set((declared?.writes ?? passed)?.map((name) => pathOf(name, dotted)[0]))];
    };
    const isAnyPassed = project.trees.some(({ parameters }) => parameters);
    for (const tree of isAnyPassed ? analyseReferences(project, dialect).expanded.keys() : []) {
      if (!tree.parameters) continue;
      const { named, callers } = writersIn(dialect)(tree);
      writtenIn.set(tree, new Set([...named, ...callers.flatMap(writesOf)]));
    }
    return writesOf;
  }),
);

function callWrites(project: Project, dialect: NodeSet): [string, KeyUse][] {
  if (!project.tasks.some(({ writes }) => writes) && !project.trees.some(({ parameters }) => parameters))
    return [];
  const writesOf = indirectWrites(dialect)(project);
  return allNodes(project).flatMap((located) =>
    (located.node.name ? writesOf(located.node) : [])
      .filter((key) => !isTreeKey(located.tree, key))
      .map((key): [string, KeyUse] => [key, { located, access: 'write' }]),
  );
}

/**
 * The nodes that name each of the agent's keys, in reading order, loose and disabled ones included.
 * A node that both reads and writes a key is listed once for each. Those that write it through a task, a tree
 * or a stub come last. A tree's parameters and locals are not among the keys.
 */
export function keyUses(project: Project, dialect: NodeSet): Map<string, KeyUse[]> {
  const byKey = new Map<string, KeyUse[]>();
  const dotted = dottedKeys(project);
  const { settings = NO_SETTINGS } = project;
  const usesIn = dotted.size > 0 ? useFinder(dialect, settings, dotted) : usualFinder(dialect)(settings);
  for (const uses of [
    ...project.trees.map(usesIn),
    callWrites(project, dialect),
    stubWrites(project, dialect),
  ]) {
    for (const [key, use] of uses) {
      if (!byKey.has(key)) byKey.set(key, []);
      byKey.get(key)!.push(use);
    }
  }
  return byKey;
}
