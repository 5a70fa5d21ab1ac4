import type { Dialect } from './dialect.ts';
import { createNode } from './edits/structure.ts';
import { allNodes, enabledChildren, treeNamed } from './lookup.ts';
import type { NodeSet, NodeType, StandIn } from './node-type.ts';
import { type Port, withPort } from './ports.ts';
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
    ({ custom, isOffered, children: { min, max } }) =>
      !custom &&
      isOffered?.(project) !== false &&
      max > 0 &&
      childCounts.every((count) => count === 0 || (count >= min && count <= max)),
  );
}

/** The node with the values that its stand-in was given in place of its own. They never reach the user's file. */
export function withStandInPorts(project: Project, dialect: NodeSet, node: TreeNode): TreeNode {
  if (!dialect.nodeTypes.get(node.type)?.custom) return node;
  const behaviour = project.behaviours.find(({ task }) => task === node.name);
  if (behaviour?.kind !== 'actsLike' || !behaviour.ports) return node;
  return {
    ...node,
    ports: behaviour.ports.reduce((ports, { name, value }) => withPort(ports, name, value), node.ports),
  };
}

/** The ports of a built-in type that a stand-in can be given. */
export function standInPorts(project: Project, dialect: Dialect, type: NodeType): Port[] {
  return (dialect.portsOf?.(project, createNode(type)) ?? []).filter(({ group, minor }) => !group && !minor);
}
