import { hasSameOwnKeys, isSameData } from '../header.ts';
import { branchNodes, treeNamed } from '../lookup.ts';
import { type NodeSet, roleOf } from '../node-type.ts';
import type { Project, Tree, TreeNode } from '../project.ts';
import { addTree, freeTreeName } from './trees.ts';

function withoutIds(node: TreeNode | null): unknown {
  return node && { ...node, id: undefined, original: undefined, children: node.children.map(withoutIds) };
}

export function referredNames(branches: readonly TreeNode[], dialect: NodeSet): Set<string | undefined> {
  const nodes = branches.flatMap((branch) => branchNodes(branch));
  return new Set(nodes.filter((node) => roleOf(node, dialect) === 'reference').map(({ name }) => name));
}

/**
 * Adds the trees that come with pasted branches; their ids must be new. One whose name is taken comes only if it is
 * referred to, and then under a free name, unless the project has its equal. The branches come back referring to them.
 */
export function withPastedTrees(
  start: Project,
  dialect: NodeSet,
  trees: readonly Tree[],
  pasted: readonly TreeNode[],
): { project: Project; branches: TreeNode[] } {
  let project = start;
  const names = new Map<string, string>();
  const rebound = (node: TreeNode): TreeNode => {
    const target = roleOf(node, dialect) === 'reference' && trees.find(({ name }) => name === node.name);
    return { ...node, ...(target && { name: bring(target) }), children: node.children.map(rebound) };
  };
  function bring(tree: Tree): string {
    if (names.has(tree.name)) return names.get(tree.name)!;
    const loadable = dialect.loadableTreeName?.(project, tree.name) ?? tree.name;
    const name =
      treeNamed(start, tree.name) || loadable !== tree.name
        ? freeTreeName(project, dialect, tree.name, [...trees.map((other) => other.name), ...names.values()])
        : tree.name;
    names.set(tree.name, name);
    const root = tree.root && rebound(tree.root);
    // An earlier paste may have brought it under a numbered name.
    const isNamesake = (other: Tree): boolean =>
      other.name === tree.name ||
      (other.name.startsWith(loadable) && /^\d*$/.test(other.name.slice(loadable.length)));
    const equal =
      name !== tree.name &&
      start.trees.find(
        (other) =>
          isNamesake(other) &&
          hasSameOwnKeys(other, tree) &&
          isSameData(withoutIds(other.root), withoutIds(root)),
      );
    if (equal) return names.set(tree.name, equal.name).get(tree.name)!;
    const loose = tree.loose.map(rebound);
    project = addTree(project, dialect, { ...tree, name, root, loose });
    return name;
  }
  for (const tree of trees) if (!treeNamed(start, tree.name)) bring(tree);
  const branches = pasted.map(rebound);
  return { project, branches };
}
