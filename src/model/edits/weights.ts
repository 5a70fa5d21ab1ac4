// A weight belongs to its child, although a dialect may store it among the parent's arguments. So do a case and a
// score, which count as weights here.
import { type Argument, valueOf } from '../argument.ts';
import type { NodeSet, NodeType } from '../node-type.ts';
import { portValue, withPort } from '../ports.ts';
import type { Id, KeyDeclaration, Project, TreeNode } from '../project.ts';
import { withDistinctCases } from './cases.ts';
import { mustLocate, patched } from './update.ts';

/** It means something only under a node of that type. */
export interface Weight {
  readonly type: string;
  readonly value: Argument;
}

/** By the id of the child. */
export type Weights = ReadonlyMap<Id, Weight>;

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

/** Whether its children's weights are shares of a whole, as opposed to cases or scores. */
export function hasShares({ type }: TreeNode, dialect: NodeSet): boolean {
  const rest = dialect.nodeTypes.get(type)?.rest;
  return !!rest?.perChild && rest.mayLack === undefined;
}

/** Empty unless the node has weights. A default has none. */
export function childWeights(node: TreeNode, dialect: NodeSet): Weights {
  const { type, children } = node;
  const known = dialect.nodeTypes.get(type);
  const args = known?.rest?.perChild ? node.args.slice(known.parameters.length) : [];
  const implied =
    args.length > 0 && hasShares(node, dialect)
      ? impliedWeight(args.filter((_, position) => !children[position]?.disabled))
      : undefined;
  return new Map(
    children.flatMap(({ id }, position) => {
      const value = args[position] ?? implied;
      return value === undefined ? [] : [[id, { type, value }]];
    }),
  );
}

/** What the branches weigh where they are now. */
export function weightsOf(project: Project, dialect: NodeSet, branches: readonly TreeNode[]): Weights {
  const parents = new Set(branches.flatMap(({ id }) => mustLocate(project, id).parent?.node ?? []));
  const all = new Map([...parents].flatMap((parent) => [...childWeights(parent, dialect)]));
  return new Map(branches.flatMap(({ id }) => (all.has(id) ? [[id, all.get(id)!]] : [])));
}

/** The last children of a switch that have no case: its default, and any disabled ones around that. */
export function defaultsOf({ type, args, children }: TreeNode, dialect: NodeSet): readonly TreeNode[] {
  const known = dialect.nodeTypes.get(type);
  if (!known?.rest?.mayLack) return [];
  const lacking = children.slice(Math.max(0, args.length - known.parameters.length));
  const stray = lacking.filter(({ disabled }) => !disabled).at(-2);
  return stray ? lacking.slice(lacking.indexOf(stray) + 1) : lacking;
}

/**
 * The node with other children, each with the weight that it is `given` or that it had. Any other takes one that was
 * written before there was a child for it, or else a new one. A default stays last. `keys` suggest new cases.
 */
export function withChildren(
  node: TreeNode,
  children: readonly TreeNode[],
  dialect: NodeSet,
  given: Weights = new Map(),
  keys: readonly KeyDeclaration[] = [],
): TreeNode {
  const { parameters = [], rest }: Partial<NodeType> = dialect.nodeTypes.get(node.type) ?? {};
  const brought = new Map([...given].filter(([, { type }]) => type === node.type));
  const isShared = hasShares(node, dialect);
  const isWeighted = !isShared || node.args.length > 0 || children.some(({ id }) => brought.has(id));
  if (!rest?.perChild || !isWeighted) return { ...node, children };

  const own = childWeights(node, dialect);
  const defaults = new Set(defaultsOf(node, dialect).flatMap(({ id }) => (brought.has(id) ? [] : id)));
  const weighed = children.filter(({ id }) => !defaults.has(id));
  const fixed = parameters.map(({ initial }, at) => node.args[at] ?? initial);
  const spare = node.args.slice(fixed.length + node.children.length);
  const weights = weighed.map(({ id }) => {
    const next = node.children.some((child) => child.id === id) ? undefined : spare.shift();
    return (brought.get(id) ?? own.get(id))?.value ?? next;
  });
  const usual = isShared ? impliedWeight(node.args) : rest.initial;
  const args = rest.mayLack
    ? withDistinctCases(
        weights,
        weighed.map(({ id }, at) => own.has(id) && own.get(id)!.value === weights[at]),
        keys.find(({ key }) => key === fixed[0]),
      )
    : weights.map((weight) => weight ?? usual);
  return {
    ...node,
    children: [...weighed, ...children.filter(({ id }) => defaults.has(id))],
    args: [...fixed, ...args, ...spare],
  };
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
