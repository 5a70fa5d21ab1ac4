import { type Argument, convertArgument, formatArgument, kindOf, valueOf } from './argument.ts';
import { setEntry } from './edits/naming.ts';
import { createNode, moveBranches, removeBranches } from './edits/structure.ts';
import { setNodeFields, updateNode } from './edits/update.ts';
import { withChildren } from './edits/weights.ts';
import { freshId } from './ids.ts';
import { type Located, enabledChildren, isDefaultEntry, nodesOf, treeNamed } from './lookup.ts';
import { type NodeSet, type NodeType, type Parameter, titleOf } from './node-type.ts';
import type { Fix, Problem } from './problem.ts';
import type { Project, Tree, TreeNode } from './project.ts';
import { onlyTopTree, reachableTrees } from './references.ts';
import { nearNameFinder } from './validate-names.ts';
import {
  type Signature,
  argumentFault,
  argumentFaults,
  signatureOfTree,
  typeInOtherCase,
} from './validate-node.ts';

export function replacingArgument({ id }: TreeNode, position: number, argument: Argument): Fix {
  return {
    label: `Write ${formatArgument(argument)}`,
    apply: (project) =>
      updateNode(project, id, (node) => ({ ...node, args: node.args.with(position, argument) })),
  };
}

/** The same value in a kind that the parameter takes, if exactly one kind will do. */
function respelled(argument: Argument, parameter: Parameter): Argument | undefined {
  if (kindOf(argument) === 'key' || kindOf(argument) === 'enum') return undefined;
  const candidates = parameter.kinds
    .filter((kind) => kind !== 'key')
    .map((kind) => convertArgument(argument, kind))
    .filter(
      (other) => String(valueOf(other)) === String(valueOf(argument)) && !argumentFault(parameter, other),
    );
  return candidates.length === 1 ? candidates[0] : undefined;
}

/** For one of the node's `argumentFaults`. */
export function argumentFix(node: TreeNode, signature: Signature, position: number): Fix | undefined {
  const parameter = signature.parameters[position] ?? signature.rest;
  const setting = (label: string, args: readonly Argument[]): Fix => ({
    label,
    apply: (project) => setNodeFields(project, node.id, { args }),
  });
  if (!parameter) return setting('Remove the extra arguments', node.args.slice(0, position));
  const argument = node.args[position];
  if (argument === undefined) {
    const added = signature.parameters.slice(node.args.length, position + 1).map(({ initial }) => initial);
    return setting(`Set ${parameter.name} to ${formatArgument(parameter.initial)}`, [...node.args, ...added]);
  }
  const better = respelled(argument, parameter);
  return better === undefined ? undefined : replacingArgument(node, position, better);
}

/** A dialect lists its plain sequence before its other composites. */
export function sequenceOf(dialect: NodeSet): NodeType | undefined {
  return [...dialect.nodeTypes.values()].find(({ role }) => role === 'composite');
}

function childCountFix(node: TreeNode, type: NodeType, dialect: NodeSet): Fix | undefined {
  if (node.children.length === 0)
    return { label: 'Delete it', apply: (project) => removeBranches(project, dialect, [node.id]) };
  const { max } = type.children;
  const enabled = enabledChildren(node);
  const sequence = sequenceOf(dialect);
  if (max === 0 || enabled.length <= max || !sequence) return undefined;
  const from = node.children.indexOf(enabled[max - 1]!);
  const wrap = (parent: TreeNode): TreeNode => {
    const wrapper = { ...createNode(sequence), children: parent.children.slice(from) };
    return withChildren(parent, [...parent.children.slice(0, from), wrapper], dialect);
  };
  return {
    label: `Wrap ${from === 0 ? 'them' : `the last ${node.children.length - from}`} in a ${sequence.title}`,
    apply: (project) => updateNode(project, node.id, wrap),
  };
}

interface FixContext {
  readonly project: Project;
  readonly dialect: NodeSet;
  readonly nearTree: (name: string) => Tree | undefined;
}

function missingTreeFix(
  { node, tree }: Located,
  { project, dialect, nearTree }: FixContext,
): Fix | undefined {
  const name = node.name!;
  const near = nearTree(name);
  if (near && !reachableTrees(project, [near], dialect).has(tree)) {
    return {
      label: `Use "${near.name}"`,
      apply: (edited) => setNodeFields(edited, node.id, { name: near.name }),
    };
  }
  const wouldClash =
    isDefaultEntry(name, dialect) && project.trees.some((other) => isDefaultEntry(other.name, dialect));
  if (wouldClash) return undefined;
  return {
    label: `Create tree "${name}"`,
    apply: (edited) => ({
      ...edited,
      trees: [...edited.trees, { id: freshId(), name, root: null, loose: [] }],
    }),
  };
}

function nodeFix({ code, message }: Problem, located: Located, context: FixContext): Fix | undefined {
  const { node } = located;
  const { dialect } = context;
  const type = dialect.nodeTypes.get(node.type);
  if (!type) {
    const near = typeInOtherCase(node, dialect);
    if (near === undefined) return undefined;
    return {
      label: `Write "${near}"`,
      apply: (project) => updateNode(project, node.id, (found) => ({ ...found, type: near })),
    };
  }
  if (code === 'unknown-tree') return missingTreeFix(located, context);
  if (code === 'child-count') return childCountFix(node, type, dialect);
  const target = type.role === 'reference' && type.rest ? treeNamed(context.project, node.name) : undefined;
  const signature = target ? signatureOfTree(target) : type;
  const fault = argumentFaults(node, signature, titleOf(node, dialect)).find(
    (found) => found.message === message,
  );
  return fault && argumentFix(node, signature, fault.position);
}

function emptyTreeFix({ id, root, loose }: Tree, dialect: NodeSet): Fix | undefined {
  if (root)
    return {
      label: 'Enable it',
      apply: (project) => setNodeFields(project, root.id, { disabled: undefined }),
    };
  const [branch, ...others] = loose;
  if (!branch || branch.disabled || others.length > 0) return undefined;
  return {
    label: `Start with ${titleOf(branch, dialect)}`,
    apply: (project) => moveBranches(project, dialect, [branch.id], { kind: 'root', tree: id }),
  };
}

function entryFix({ project, dialect, nearTree }: FixContext): Fix | undefined {
  const entry = nearTree(project.entry ?? dialect.defaultEntry) ?? onlyTopTree(project, dialect);
  return (
    entry && { label: `Start from "${entry.name}"`, apply: (edited) => setEntry(edited, dialect, entry.name) }
  );
}

/** The project's errors, each with a fix where one is obvious. */
export function withFixes(errors: readonly Problem[], project: Project, dialect: NodeSet): Problem[] {
  const trees = new Map(project.trees.map((tree) => [tree.id, tree]));
  let nearName: ReturnType<typeof nearNameFinder> | undefined;
  const nearTree = (name: string): Tree | undefined => {
    nearName ??= nearNameFinder(project.trees.map((tree) => tree.name));
    return treeNamed(project, nearName(name));
  };
  const context = { project, dialect, nearTree };
  const fixFor = (error: Problem): Fix | undefined => {
    const tree = error.tree && trees.get(error.tree);
    if (!tree) return error.code === 'no-entry' ? entryFix(context) : undefined;
    if (error.node) return nodeFix(error, nodesOf(tree).get(error.node)!, context);
    return error.code === 'empty-tree' ? emptyTreeFix(tree, dialect) : undefined;
  };
  return errors.map((error) => ({ ...error, fix: fixFor(error) }));
}
