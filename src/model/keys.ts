import { keyOf } from './argument.ts';
import { type KeySet, pathOf } from './field-path.ts';
import { type Located, nodesOf } from './lookup.ts';
import { memoByIdentity } from './memo.ts';
import { type NodeSet, parameterAt } from './node-type.ts';
import type { PortValue } from './ports.ts';
import type { Project, Tree, TreeNode } from './project.ts';
import { type TaskBehaviour, chosenBehaviour } from './task-behaviour.ts';
import { usesOfTask } from './tasks.ts';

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
      for (const [key, access] of accesses(located.node)) uses.push([key, { located, access }]);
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
        .map((located): [string, KeyUse] => [key, { located, access: 'write' }]),
    ),
  );
}

/**
 * The nodes that name each blackboard key, in reading order, loose and disabled ones included.
 * A node that both reads and writes a key is listed once for each. Those whose stubs write it come last.
 */
export function keyUses(project: Project, dialect: NodeSet): Map<string, KeyUse[]> {
  const byKey = new Map<string, KeyUse[]>();
  const dotted = dottedKeys(project);
  const { settings = NO_SETTINGS } = project;
  const usesIn = dotted.size > 0 ? useFinder(dialect, settings, dotted) : usualFinder(dialect)(settings);
  for (const uses of [...project.trees.map(usesIn), stubWrites(project, dialect)]) {
    for (const [key, use] of uses) {
      if (!byKey.has(key)) byKey.set(key, []);
      byKey.get(key)!.push(use);
    }
  }
  return byKey;
}
