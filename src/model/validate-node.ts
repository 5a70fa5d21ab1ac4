import { type Argument, BLANK_ARGUMENTS, KIND_LABELS, formatArgument, kindOf } from './argument.ts';
import { plural } from './limits.ts';
import { enabledChildren } from './lookup.ts';
import { type NodeSet, type NodeType, type Parameter, enabledArguments, titleOf } from './node-type.ts';
import type { Tree, TreeNode } from './project.ts';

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
  const wanted = parameter.kinds
    .filter((kind, at) => kind !== 'key' || at === 0)
    .map((kind) => KIND_LABELS[kind]);
  const example = formatArgument(parameter.initial);
  return `${formatArgument(argument)} is of the wrong type: it takes ${wanted.join(' or ')}, such as ${example}.`;
}

/** The parameters of a node type or of a declared task. */
export type Signature = Pick<NodeType, 'parameters' | 'rest'>;

export interface ArgumentFault {
  readonly message: string;
  /** Of the argument that is wrong or missing, or of the first that is surplus. */
  readonly position: number;
}

export function argumentFaults(node: TreeNode, signature: Signature, title: string): ArgumentFault[] {
  const { parameters, rest } = signature;
  const faults: ArgumentFault[] = [];
  parameters.forEach(({ name, whenAbsent }, position) => {
    if (position >= node.args.length && !whenAbsent)
      faults.push({ position, message: `${title} needs a value for ${name}.` });
  });
  if (!rest && node.args.length > parameters.length) {
    const message = `${title} takes ${plural(parameters.length, 'argument')}, but has ${node.args.length}.`;
    faults.push({ position: parameters.length, message });
  }
  node.args.forEach((argument, position) => {
    const parameter = parameters[position] ?? rest;
    const fault = parameter && argumentFault(parameter, argument);
    if (fault) faults.push({ position, message: `${title}, ${parameter.name}: ${fault}` });
  });
  return faults;
}

/** What a reference must pass to the tree. */
export function signatureOfTree({ parameters = [] }: Tree): Signature {
  return {
    parameters: parameters.map(({ name, kind, default: usual }) => ({
      name,
      kinds: kind === 'key' ? [kind] : kind === 'float' ? [kind, 'int', 'key'] : [kind, 'key'],
      initial: usual ?? BLANK_ARGUMENTS[kind],
      whenAbsent: usual === undefined ? undefined : formatArgument(usual),
    })),
  };
}

/** What is wrong with the tree's own parameters and locals. */
export function treeKeyFaults(tree: Tree): string[] {
  const { parameters = [], locals = [] } = tree;
  const names = [...parameters.map(({ name }) => name), ...locals.map(({ key }) => key)];
  const signature = signatureOfTree(tree);
  return names.flatMap((name, at) => {
    if (!/^[^.]+$/.test(name))
      return `"${name}" cannot name a parameter or a local: it is empty, or has a dot.`;
    if (names.indexOf(name) < at) return `"${name}" is among its parameters and locals more than once.`;
    const usual = parameters[at]?.default;
    const fault = usual !== undefined && argumentFault(signature.parameters[at]!, usual);
    return fault ? `The default of ${name}: ${fault}` : [];
  });
}

export function typeInOtherCase(node: TreeNode, dialect: NodeSet): string | undefined {
  return [...dialect.nodeTypes.keys()].find((type) => type.toLowerCase() === node.type.toLowerCase());
}

function unknownType(node: TreeNode, dialect: NodeSet): Fault {
  const near = typeInOtherCase(node, dialect);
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
  const faults = argumentFaults(node, type, title).map(({ message }) => ({ code: 'bad-parameter', message }));
  const enabled = enabledChildren(node).length;
  if (enabled < type.children.min || enabled > type.children.max) {
    const has = `${enabled || 'none'}${enabled < node.children.length ? ' enabled' : ''}`;
    faults.push({
      code: 'child-count',
      message: `${title} takes ${describeChildCount(type)}, but has ${has}.`,
    });
  }
  if (type.rest?.mayLack !== undefined) {
    const given = Math.max(0, enabledArguments(node, type).length - type.parameters.length);
    if (given > enabled || given < enabled - type.rest.mayLack) {
      const has = `${plural(given, type.rest.name)} for ${plural(enabled, 'child', 'children')}`;
      const which = type.rest.mayLack ? 'each child but the last' : 'each child';
      faults.push({
        code: 'bad-parameter',
        message: `${title} needs a ${type.rest.name} for ${which}, but has ${has}.`,
      });
    }
  }
  if ((type.role === 'task' || type.role === 'reference') && !node.name) {
    const what = type.role === 'task' ? 'task that it calls' : 'tree that it runs';
    faults.push({ code: 'no-name', message: `${title} needs the name of the ${what}.` });
  }
  return faults;
}
