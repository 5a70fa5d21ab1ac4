// Describes nodes for use in sentences.
import { type Argument, formatArgument, kindOf, valueOf } from './argument.ts';
import { type Located, ancestorsOf } from './lookup.ts';
import { type NodeSet, type NodeType, type Parameter, parameterAt, titleOf } from './node-type.ts';
import type { Tree, TreeNode } from './project.ts';

function describeArgument(argument: Argument, parameter: Parameter | undefined): string {
  if (parameter?.holds) return String(valueOf(argument));
  const unit = parameter?.units?.[kindOf(argument)];
  if (!unit) return formatArgument(argument);
  if (kindOf(argument) === 'key') return `${formatArgument(argument)} ${unit}`;
  return `${valueOf(argument)} ${valueOf(argument) === 1 ? unit.replace(/s$/, '') : unit}`;
}

/** Whether its children's arguments are shown with the children. Weights are short, and stay with their parent. */
export function captionsChildren(type: NodeType | undefined): boolean {
  return type?.rest?.mayLack !== undefined;
}

/** What the parent says of the child at that position: its case, its score or its role. */
export function childCaption(
  parent: TreeNode,
  type: NodeType | undefined,
  position: number,
): string | undefined {
  if (!type?.rest || !captionsChildren(type)) return type?.phrase && type.childRoles?.[position];
  const argument = parent.args[type.parameters.length + position];
  if (argument !== undefined) return describeArgument(argument, type.rest);
  const isLast = parent.children.slice(position + 1).every(({ disabled }) => disabled);
  return type.rest.mayLack && isLast ? 'default' : `no ${type.rest.name}`;
}

/** A reference's arguments, by the names of the tree's parameters: "route: $beat". */
export function describeCall({ args }: TreeNode, { parameters = [] }: Tree): string {
  return args
    .map((argument, at) => (parameters[at] ? `${parameters[at].name}: ` : '') + formatArgument(argument))
    .join(', ');
}

/** The node's arguments in a few words: "2 seconds", "3 times", "alert = true". */
export function describeArguments(
  node: TreeNode,
  type: NodeType | undefined,
  minor: ReadonlySet<string> = new Set(),
): string {
  const first = type?.parameters[0];
  const args = captionsChildren(type) ? node.args.slice(0, type!.parameters.length) : node.args;
  if (type?.phrase && args.length > 0)
    return type.phrase(
      args.map((one) => (kindOf(one) === 'key' ? formatArgument(one) : String(valueOf(one)))),
    );
  const parts = args.map((argument, position) =>
    describeArgument(argument, type && parameterAt(type, position)),
  );
  if (first?.whenAbsent)
    return parts[0] === undefined || parts[0] === '0' ? first.whenAbsent : `${parts[0]} ${first.name}`;
  if (node.ports)
    return node.ports
      .filter(({ name }) => !minor.has(name))
      .toSorted((one, other) => Number(one.value === '') - Number(other.value === ''))
      .map(({ name, value }) => `${name}=${value}`)
      .join(', ');
  return parts.join(first?.holds === 'writtenKey' ? ' = ' : type?.rest?.perChild ? ' : ' : ', ');
}

/** Whether the node is best known by its values. A label that only repeats its type, as Godot and Groot give, is no name. */
export function isUnnamedStatement({ label }: TreeNode, type: NodeType | undefined): boolean {
  if (!type?.isStatement) return false;
  return !label || [type.title, ...(type.classNames ?? [])].includes(label.replace(/\d{1,4}$/, ''));
}

/** Captures the part of a long argument list that fits in a sentence. */
const OVERLONG = /^(.{32}).+/su;

/** How a sentence names a node. A leaf without a label is told from others by its arguments: "Check hp < 3". */
export function mentionOf(node: TreeNode, dialect: NodeSet): string {
  const title = titleOf(node, dialect);
  if (node.label || node.children.length > 0 || node.args.length === 0) return title;
  return `${title} ${describeArguments(node, dialect.nodeTypes.get(node.type)).replace(OVERLONG, '$1…')}`;
}

/** The nearest label above a node, which tells it from its like elsewhere in the tree. */
export function landmarkOf(located: Located): string | undefined {
  return ancestorsOf(located).find(({ node }) => node.label)?.node.label;
}
