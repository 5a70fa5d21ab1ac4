import { allNodes } from './lookup.ts';
import type { NodeSet, NodeType } from './node-type.ts';
import type { Project, TreeNode } from './project.ts';

/** The live nodes that are the user's own composites or decorators. */
export function customNodes(project: Project, { nodeTypes }: NodeSet): TreeNode[] {
  return allNodes(project).flatMap(({ node, live }) =>
    live && nodeTypes.get(node.type)?.custom ? node : [],
  );
}

/** The built-in types that the custom node of this name can act like: those that fit all its uses. */
export function standInsFor(project: Project, dialect: NodeSet, name: string): NodeType[] {
  const childCounts = customNodes(project, dialect)
    .filter((node) => node.name === name)
    .map(({ children }) => children.filter(({ disabled }) => !disabled).length);
  return [...dialect.nodeTypes.values()].filter(
    ({ custom, children: { min, max } }) =>
      !custom && max > 0 && childCounts.every((count) => count === 0 || (count >= min && count <= max)),
  );
}
