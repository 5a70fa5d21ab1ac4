// Turns a project that has no scene file yet into the branches of one.
import { patched } from '../../../model/edits/update.ts';
import { LIMITS } from '../../../model/limits.ts';
import { branchNodes } from '../../../model/lookup.ts';
import { type PortValue, withPort } from '../../../model/ports.ts';
import type { Id, Tree, TreeNode } from '../../../model/project.ts';

/** A scene's tree cannot be without a top node. */
const EMPTY: TreeNode = { id: '' as Id, type: 'beehave_tree', args: [], children: [] };

/** An instance's port is for its root or, as `Path/Node:property`, for a node below that. */
function overridden(node: TreeNode, { name, value }: PortValue): TreeNode {
  const [, label, rest = ''] = /^([^/:]+)(?:\/(?=.*:)|:)(.*)$/.exec(name) ?? [];
  if (label === undefined || node.type === 'instance')
    return { ...node, ports: withPort(node.ports, name, value) };
  const children = node.children.map((child) =>
    child.label === label ? overridden(child, { name: rest, value }) : child,
  );
  return { ...node, children };
}

/** A scene cannot instance a part of itself, so a tree that others run is copied into them. Disabled nodes are left out. */
export function newRoots(trees: readonly Tree[]): TreeNode[] {
  const byName = new Map(trees.map((tree) => [tree.name, tree]));
  const targetOf = ({ type, name }: TreeNode): Tree | undefined =>
    type === 'instance' ? byName.get(name ?? '') : undefined;
  const copied = new Set<Tree>();
  let room: number = LIMITS.nodes;
  const expand = (node: TreeNode, within: readonly Tree[], depth: number): TreeNode[] => {
    if (node.disabled) return [];
    const target = targetOf(node);
    if (--room < 0 || depth > LIMITS.nesting || !target?.root || within.includes(target))
      return [{ ...node, children: node.children.flatMap((child) => expand(child, within, depth + 1)) }];
    copied.add(target);
    const root = (node.ports ?? []).reduce(overridden, target.root);
    const own = { label: node.label ?? target.name, comment: node.comment ?? root.comment };
    return expand(patched<TreeNode>(root, own), [...within, target], depth + 1);
  };
  const run = new Set(trees.flatMap(({ root }) => (root ? branchNodes(root).map(targetOf) : [])));
  const rootsOf = (tree: Tree): TreeNode[] =>
    copied.has(tree)
      ? []
      : expand({ ...(tree.root ?? EMPTY), label: tree.root?.label ?? tree.name }, [tree], 1);
  return [...trees.filter((tree) => !run.has(tree)), ...trees.filter((tree) => run.has(tree))].flatMap(
    rootsOf,
  );
}
