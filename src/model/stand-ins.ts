import { allNodes, enabledChildren, treeNamed } from './lookup.ts';
import type { NodeSet, NodeType, StandIn } from './node-type.ts';
import type { Project, TreeNode } from './project.ts';

/** What takes the node's place in a simulation. Undefined if it is simulated as its engine runs it. */
export function standInOf(project: Project, dialect: NodeSet, node: TreeNode): StandIn | undefined {
  return dialect.nodeTypes.get(node.type)?.standIn?.(project, dialect, node);
}

/** The `standIn` of a reference whose tree may be in a file that is not open. */
export function stubForMissingTree(project: Project, _: NodeSet, { name }: TreeNode): StandIn | undefined {
  return name && !treeNamed(project, name) ? { task: name } : undefined;
}

/** Part of the record of a composite or decorator whose rules are in the user's own code. */
export const CUSTOM: Pick<NodeType, 'custom' | 'standIn'> = {
  custom: true,
  standIn: (_project, _dialect, { name }) => ({ task: name, needs: 'actsLike' }),
};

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
    .map((node) => enabledChildren(node).length);
  return [...dialect.nodeTypes.values()].filter(
    ({ custom, children: { min, max } }) =>
      !custom && max > 0 && childCounts.every((count) => count === 0 || (count >= min && count <= max)),
  );
}
