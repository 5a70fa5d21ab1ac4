import { formatArgument } from '../argument.ts';
import { allNodes } from '../lookup.ts';
import type { Project, TreeNode } from '../project.ts';

/** A branch as `sequence[A, wait(1.0)]`. */
export function shapeOf(node: TreeNode | null | undefined): string {
  if (!node) return '';
  const args = node.args.length > 0 ? `(${node.args.map(formatArgument).join(', ')})` : '';
  const children = node.children.length > 0 ? `[${node.children.map(shapeOf).join(', ')}]` : '';
  return `${node.disabled ? '~' : ''}${node.name ?? node.type}${args}${children}`;
}

export const rootShape = (project: Project, tree = 0) => shapeOf(project.trees[tree]!.root);

/** The id of the first node with this name or type. */
export function idOf(project: Project, name: string) {
  return allNodes(project).find(({ node }) => (node.name ?? node.type) === name)!.node.id;
}
