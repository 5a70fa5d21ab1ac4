import { keyOf } from './argument.ts';
import { type Located, nodesOf } from './lookup.ts';
import { memoByIdentity } from './memo.ts';
import { type NodeSet, parameterAt } from './node-type.ts';
import type { Project, Tree, TreeNode } from './project.ts';

export interface KeyUse {
  readonly located: Located;
  readonly access: 'read' | 'write';
}

type Access = readonly [key: string, access: KeyUse['access']];

/** The keys that one node reads and writes. */
export function accessesOf(node: TreeNode, dialect: NodeSet): Access[] {
  const type = dialect.nodeTypes.get(node.type);
  const keys = { read: new Set<string>(), write: new Set<string>() };
  node.args.forEach((argument, position) => {
    const parameter = type && parameterAt(type, position);
    const key = keyOf(argument);
    if (key) keys.read.add(key);
    for (const read of parameter?.keysRead?.(argument) ?? []) keys.read.add(read);
    if (parameter?.holds === 'writtenKey' && typeof argument === 'string' && argument !== '')
      keys.write.add(argument);
  });
  for (const [key, access] of type?.keysOf?.(dialect, node) ?? []) keys[access].add(key);
  return (['read', 'write'] as const).flatMap((access) =>
    [...keys[access]].map((key): Access => [key, access]),
  );
}

const usesInTree = memoByIdentity((dialect: NodeSet) => {
  const accesses = memoByIdentity((node: TreeNode) => accessesOf(node, dialect));
  return memoByIdentity((tree: Tree) => {
    const uses: [string, KeyUse][] = [];
    for (const located of nodesOf(tree).values()) {
      if (located.node.args.length === 0 && !located.node.ports) continue;
      for (const [key, access] of accesses(located.node)) uses.push([key, { located, access }]);
    }
    return uses;
  });
});

/**
 * The nodes that name each blackboard key, in reading order, loose and disabled ones included.
 * A node that both reads and writes a key is listed once for each.
 */
export function keyUses(project: Project, dialect: NodeSet): Map<string, KeyUse[]> {
  const byKey = new Map<string, KeyUse[]>();
  for (const tree of project.trees) {
    for (const [key, use] of usesInTree(dialect)(tree)) {
      if (!byKey.has(key)) byKey.set(key, []);
      byKey.get(key)!.push(use);
    }
  }
  return byKey;
}
