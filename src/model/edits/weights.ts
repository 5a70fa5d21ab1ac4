// A weight belongs to its child, although a dialect may store it among the parent's arguments.
import { type Argument, valueOf } from '../argument.ts';
import type { NodeSet } from '../node-type.ts';
import { portValue, withPort } from '../ports.ts';
import type { Id, Project, TreeNode } from '../project.ts';
import { mustLocate, patched } from './update.ts';

/** By the id of the child. */
export type Weights = ReadonlyMap<Id, Argument>;

export function weightOfSize(size: number): Argument {
  return Number.isInteger(size) ? { int: size } : { float: size };
}

/** Undefined if any is read from the blackboard. */
export function sumOfWeights(weights: readonly Argument[]): number | undefined {
  const sizes = weights.map(valueOf);
  return sizes.every((size) => typeof size === 'number')
    ? sizes.reduce((sum, size) => sum + size, 0)
    : undefined;
}

/** The weight of a child that has none written: the mean of the others, or 1. */
export function impliedWeight(weights: readonly Argument[]): Argument {
  const numbers = weights.map(valueOf).filter((value) => typeof value === 'number');
  return weightOfSize(numbers.reduce((sum, value) => sum + value, 0) / numbers.length || 1);
}

/** Empty unless the node has weights. */
export function childWeights({ type, args, children }: TreeNode, dialect: NodeSet): Weights {
  if (!dialect.nodeTypes.get(type)?.rest?.perChild || args.length === 0) return new Map();
  const implied = impliedWeight(args.filter((_, position) => !children[position]?.disabled));
  return new Map(children.map(({ id }, position) => [id, args[position] ?? implied]));
}

/** What the branches weigh where they are now. */
export function weightsOf(project: Project, dialect: NodeSet, branches: readonly TreeNode[]): Weights {
  const parents = new Set(branches.flatMap(({ id }) => mustLocate(project, id).parent?.node ?? []));
  const all = new Map([...parents].flatMap((parent) => [...childWeights(parent, dialect)]));
  return new Map(branches.flatMap(({ id }) => (all.has(id) ? [[id, all.get(id)!]] : [])));
}

/**
 * The node with other children, each with the weight that it is `given` or that it had.
 * Any other takes a weight that was written before there was a child for it, or else the implied one.
 */
export function withChildren(
  node: TreeNode,
  children: readonly TreeNode[],
  dialect: NodeSet,
  given: Weights = new Map(),
): TreeNode {
  const isWeighted = node.args.length > 0 || children.some(({ id }) => given.has(id));
  if (!dialect.nodeTypes.get(node.type)?.rest?.perChild || !isWeighted) return { ...node, children };
  const weights = new Map([...childWeights(node, dialect), ...given]);
  const spare = node.args.slice(node.children.length);
  const implied = impliedWeight(node.args);
  const args = children.map(({ id }) => {
    const next = node.children.some((child) => child.id === id) ? undefined : spare.shift();
    return weights.get(id) ?? next ?? implied;
  });
  return { ...node, children, args: [...args, ...spare] };
}

/** Where a weight is a port of the child: the node with that of `source`, or with none. */
export function withWeightPort(
  node: TreeNode,
  source: TreeNode | undefined,
  { weightPort }: NodeSet,
): TreeNode {
  if (weightPort === undefined) return node;
  const ports = withPort(node.ports, weightPort, portValue(source?.ports, weightPort));
  return patched<TreeNode>(node, { ports });
}
