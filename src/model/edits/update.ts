import { type Argument, valueOf } from '../argument.ts';
import { type Located, locate } from '../lookup.ts';
import type { NodeSet } from '../node-type.ts';
import { Refusal } from '../problem.ts';
import type { Id, Project, Tree, TreeNode } from '../project.ts';

export function mustLocate(project: Project, id: Id): Located {
  const found = locate(project, id);
  if (!found) throw new Refusal('That node no longer exists.');
  return found;
}

/** The object with the given fields replaced. A field set to undefined is removed, as JSON would drop it. */
export function patched<Value extends object>(value: Value, patch: Partial<Value>): Value {
  return Object.fromEntries(
    Object.entries({ ...value, ...patch }).filter(([, field]) => field !== undefined),
  ) as Value;
}

export function updateTree(project: Project, id: Id, update: (tree: Tree) => Tree): Project {
  return { ...project, trees: project.trees.map((tree) => (tree.id === id ? update(tree) : tree)) };
}

/** Replaces one node. All that is not above it keeps its identity. */
export function updateNode(project: Project, id: Id, update: (node: TreeNode) => TreeNode): Project {
  let at = mustLocate(project, id);
  let node = update(at.node);
  if (node === at.node) return project;
  for (; at.parent; at = at.parent) {
    node = { ...at.parent.node, children: at.parent.node.children.with(at.position, node) };
  }
  const top = at.node;
  return updateTree(project, at.tree.id, (tree) =>
    at.loose
      ? { ...tree, loose: tree.loose.map((branch) => (branch === top ? node : branch)) }
      : { ...tree, root: node },
  );
}

function mapKeepingIdentity<Item>(items: readonly Item[], update: (item: Item) => Item): readonly Item[] {
  const updated = items.map(update);
  return updated.every((item, position) => item === items[position]) ? items : updated;
}

/** Passes every node of the project through `update`, children first. Unchanged branches keep their identity. */
export function updateAllNodes(project: Project, update: (node: TreeNode) => TreeNode): Project {
  const visit = (node: TreeNode): TreeNode => {
    const children = mapKeepingIdentity(node.children, visit);
    return update(children === node.children ? node : { ...node, children });
  };
  const trees = mapKeepingIdentity(project.trees, (tree) => {
    const root = tree.root && visit(tree.root);
    const loose = mapKeepingIdentity(tree.loose, visit);
    return root === tree.root && loose === tree.loose ? tree : { ...tree, root, loose };
  });
  return trees === project.trees ? project : { ...project, trees };
}

/** The weight of a child that has none written: the mean of the others, or 1. */
export function impliedWeight(weights: readonly Argument[]): Argument {
  const numbers = weights.map(valueOf).filter((value) => typeof value === 'number');
  const mean = numbers.reduce((sum, value) => sum + value, 0) / numbers.length || 1;
  return Number.isInteger(mean) ? { int: mean } : { float: mean };
}

/** The node with other children. Arguments that belong to a child go where it goes. */
export function withChildren(node: TreeNode, children: readonly TreeNode[], dialect: NodeSet): TreeNode {
  if (!dialect.nodeTypes.get(node.type)?.rest?.perChild || node.args.length === 0)
    return { ...node, children };
  const given = node.args.slice(0, node.children.length);
  const byChild = new Map(given.map((argument, position) => [node.children[position]!.id, argument]));
  const implied = impliedWeight(given);
  return { ...node, children, args: children.map(({ id }) => byChild.get(id) ?? implied) };
}

export type NodeFields = Partial<
  Pick<TreeNode, 'name' | 'label' | 'comment' | 'disabled' | 'args' | 'ports'>
>;

export function setNodeFields(project: Project, id: Id, fields: NodeFields): Project {
  return updateNode(project, id, (node) => patched<TreeNode>(node, fields));
}
