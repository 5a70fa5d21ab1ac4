import { type Argument, KIND_LABELS, formatArgument, kindOf } from './argument.ts';
import { plural } from './limits.ts';
import { type NodeSet, type NodeType, type Parameter, parameterAt, titleOf } from './node-type.ts';
import type { TreeNode } from './project.ts';

export interface Fault {
  readonly code: string;
  readonly message: string;
}

export function describeChildCount({ children: { min, max } }: NodeType): string {
  if (max === 0) return 'no children';
  const count = plural(min, 'child', 'children');
  if (min === max) return `exactly ${count}`;
  return max === Infinity ? `at least ${count}` : `${min} to ${max} children`;
}

/** Why the argument does not suit the parameter, if it does not. */
export function argumentFault(parameter: Parameter, argument: Argument): string | undefined {
  if (parameter.kinds.includes(kindOf(argument))) return parameter.check?.(argument);
  const wanted = parameter.kinds.filter((kind) => kind !== 'key').map((kind) => KIND_LABELS[kind]);
  const example = formatArgument(parameter.initial);
  return `${formatArgument(argument)} is of the wrong type: it takes ${wanted.join(' or ')}, such as ${example}.`;
}

function argumentFaults(node: TreeNode, type: NodeType, title: string): string[] {
  const missing = type.parameters.slice(node.args.length).filter(({ whenAbsent }) => !whenAbsent);
  const faults = missing.map(({ name }) => `${title} needs a value for ${name}.`);
  if (!type.rest && node.args.length > type.parameters.length) {
    faults.push(`${title} takes ${plural(type.parameters.length, 'argument')}, but has ${node.args.length}.`);
  }
  node.args.forEach((argument, position) => {
    const parameter = parameterAt(type, position);
    const fault = parameter && argumentFault(parameter, argument);
    if (fault) faults.push(`${title}, ${parameter.name}: ${fault}`);
  });
  return faults;
}

function unknownType(node: TreeNode, dialect: NodeSet): Fault {
  const near = [...dialect.nodeTypes.keys()].find((type) => type.toLowerCase() === node.type.toLowerCase());
  const hint = near ? ` Types are case-sensitive: write "${near}".` : '';
  return {
    code: 'unknown-type',
    message: `The ${dialect.id} dialect has no node type "${node.type}".${hint}`,
  };
}

/** What is wrong with one node, judged by its type alone. */
export function nodeFaults(node: TreeNode, dialect: NodeSet): Fault[] {
  const type = dialect.nodeTypes.get(node.type);
  if (!type) return [unknownType(node, dialect)];
  const title = titleOf(node, dialect);
  const faults = argumentFaults(node, type, title).map((message) => ({ code: 'bad-parameter', message }));
  const enabled = node.children.filter((child) => !child.disabled).length;
  if (enabled < type.children.min || enabled > type.children.max) {
    const has = `${enabled || 'none'}${enabled < node.children.length ? ' enabled' : ''}`;
    faults.push({
      code: 'child-count',
      message: `${title} takes ${describeChildCount(type)}, but has ${has}.`,
    });
  }
  if ((type.role === 'task' || type.role === 'reference') && !node.name) {
    const what = type.role === 'task' ? 'task that it calls' : 'tree that it runs';
    faults.push({ code: 'no-name', message: `${title} needs the name of the ${what}.` });
  }
  return faults;
}
