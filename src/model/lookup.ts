import { memoByIdentity } from './memo.ts';
import type { NodeSet } from './node-type.ts';
import type { Id, Layout, NodeLayout, Project, Tree, TreeNode } from './project.ts';

/** A node with its surroundings. */
export interface Located {
  readonly node: TreeNode;
  readonly tree: Tree;
  /** Absent for a tree's root and for the top of a loose branch. */
  readonly parent: Located | undefined;
  /** Its place among its parent's children. */
  readonly position: number;
  /** 1 for a root. */
  readonly depth: number;
  readonly loose: boolean;
  /** Not loose, and neither it nor a node above it is disabled. */
  readonly live: boolean;
}

/** A tree's nodes in reading order, its loose branches last. */
export const nodesOf = memoByIdentity((tree: Tree): ReadonlyMap<Id, Located> => {
  const found = new Map<Id, Located>();
  const visit = (node: TreeNode, parent: Located | undefined, position: number, loose: boolean): void => {
    const live = !node.disabled && (parent?.live ?? !loose);
    const located = { node, tree, parent, position, depth: (parent?.depth ?? 0) + 1, loose, live };
    found.set(node.id, located);
    node.children.forEach((child, index) => visit(child, located, index, loose));
  };
  if (tree.root) visit(tree.root, undefined, 0, false);
  for (const branch of tree.loose) visit(branch, undefined, 0, true);
  return found;
});

export function allNodes(project: Project): Located[] {
  return project.trees.flatMap((tree) => [...nodesOf(tree).values()]);
}

/** Every tree whose ids are in use: the project's own, then the absent ones. */
export function knownTrees({ trees, absent }: Project): readonly Tree[] {
  return absent ? [...trees, ...absent] : trees;
}

export function idsOf(trees: readonly Tree[]): Set<Id> {
  return new Set(trees.flatMap((tree) => [tree.id, ...nodesOf(tree).keys()]));
}

export function locate(project: Project, id: Id): Located | undefined {
  for (const tree of project.trees) {
    const found = nodesOf(tree).get(id);
    if (found) return found;
  }
  return undefined;
}

/** The node and everything below it, in reading order. */
export function branchNodes<Node extends { readonly children: readonly Node[] }>(
  node: Node,
  into: Node[] = [],
): Node[] {
  into.push(node);
  for (const child of node.children) branchNodes(child, into);
  return into;
}

/** From the node's parent up to its root. */
export function ancestorsOf(located: Located): Located[] {
  const ancestors: Located[] = [];
  for (let above = located.parent; above; above = above.parent) ancestors.push(above);
  return ancestors;
}

/** Counts the nodes inside tree definitions, a reference as one. Loose branches are left out. */
export function countNodes(project: Project): number {
  return allNodes(project).filter(({ loose }) => !loose).length;
}

const treesByName = memoByIdentity(
  (trees: readonly Tree[]) => new Map(trees.toReversed().map((tree) => [tree.name, tree])),
);

export function treeNamed(project: Project, name: string | undefined): Tree | undefined {
  return name === undefined ? undefined : treesByName(project.trees).get(name);
}

export function treeById(project: Project, id: Id | undefined): Tree | undefined {
  return project.trees.find((tree) => tree.id === id);
}

export function isDefaultEntry(name: string, dialect: NodeSet): boolean {
  return !dialect.openEnded && name.toLowerCase() === dialect.defaultEntry.toLowerCase();
}

/** Whether the project has several trees and leaves the choice among them to the host. */
export function isEntryGuessed({ entry, trees }: Project, dialect: NodeSet): boolean {
  return !!dialect.openEnded && entry === undefined && trees.length > 1;
}

export function entryTree(project: Project, dialect: NodeSet): Tree | undefined {
  if (project.entry !== undefined || !dialect.openEnded)
    return treeOrDefault(project, project.entry, dialect);
  return project.trees.length === 1 ? project.trees[0] : dialect.likelyEntry?.(project);
}

/** The tree of that name or, without a name, the dialect's default entry. */
export function treeOrDefault(
  project: Project,
  name: string | undefined,
  dialect: NodeSet,
): Tree | undefined {
  return name === undefined
    ? project.trees.find((tree) => isDefaultEntry(tree.name, dialect))
    : treeNamed(project, name);
}

export const layoutById = memoByIdentity(
  (layout: Layout): ReadonlyMap<Id, NodeLayout> => new Map(layout.nodes.map((entry) => [entry.id, entry])),
);

export function enabledChildren({ children }: TreeNode): TreeNode[] {
  return children.filter(({ disabled }) => !disabled);
}
