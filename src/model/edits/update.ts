import { type Located, locate } from '../lookup.ts';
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

export type NodeFields = Partial<
  Pick<TreeNode, 'name' | 'label' | 'comment' | 'disabled' | 'args' | 'ports'>
>;

export function setNodeFields(project: Project, id: Id, fields: NodeFields): Project {
  return updateNode(project, id, (node) => patched<TreeNode>(node, fields));
}
