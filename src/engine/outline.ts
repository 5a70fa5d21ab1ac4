import type { Argument } from '../model/argument.ts';
import { treeNamed } from '../model/lookup.ts';
import { memoByIdentity } from '../model/memo.ts';
import { type NodeSet, type NodeType, enabledArguments } from '../model/node-type.ts';
import type { Id, Project, Tree, TreeNode } from '../model/project.ts';
import { type TreeScope, openScope, uniqueNames } from './tree-scope.ts';

/** Names one use of a node: the references that lead to it, then its own id. */
export type InstanceKey = string & { readonly brand: 'InstanceKey' };

export function instanceKey(reference: InstanceKey | undefined, id: Id): InstanceKey {
  const step = id.includes('/') || id.includes('\\') ? id.replaceAll(/[\\/]/g, '\\$&') : id;
  return (reference === undefined ? step : `${reference}/${step}`) as InstanceKey;
}

/** One use of a node in a run. Each reference has its own instances of the tree that it runs. */
export interface Instance<Type extends NodeType = NodeType> {
  /** Its place in reading order. Its branch takes the indexes from here up to, but not including, `end`. */
  readonly index: number;
  readonly end: number;
  readonly key: InstanceKey;
  readonly node: TreeNode;
  /** For a custom node, the type that it acts like, if it has been given one. */
  readonly type: Type;
  readonly tree: Tree;
  /** Its tree's parameters and locals, if that has any. */
  readonly scope: TreeScope | undefined;
  /** The node's arguments, less those that belong to disabled children. */
  readonly args: readonly Argument[];
  readonly parent: Instance<Type> | undefined;
  readonly children: readonly Instance<Type>[];
}

/** A tree with its references expanded and its disabled branches left out, in reading order. */
export type Outline<Type extends NodeType = NodeType> = readonly Instance<Type>[];

/** The type that one of the user's own composites or decorators was told to act like, if its children suit that. */
export function actedType<Type extends NodeType>(
  project: Project,
  node: TreeNode,
  dialect: NodeSet<Type>,
): Type | undefined {
  if (!dialect.nodeTypes.get(node.type)?.custom) return undefined;
  const behaviour = project.behaviours.find(({ task }) => task === node.name);
  const type = behaviour?.kind === 'actsLike' ? dialect.nodeTypes.get(behaviour.type) : undefined;
  const count = node.children.filter(({ disabled }) => !disabled).length;
  return type && !type.custom && count > 0 && count >= type.children.min && count <= type.children.max
    ? type
    : undefined;
}

interface TreeUse {
  readonly tree: Tree;
  readonly via?: InstanceKey;
  readonly scope: TreeScope | undefined;
}

/** The project must be free of errors in this tree and in all that it refers to. */
export function outlineTree<Type extends NodeType>(
  project: Project,
  entry: Tree,
  dialect: NodeSet<Type>,
): Outline<Type> {
  return outlineWith(
    project,
    entry,
    (node) => actedType(project, node, dialect) ?? dialect.nodeTypes.get(node.type)!,
  );
}

export function outlineWith<Type extends NodeType>(
  project: Project,
  entry: Tree,
  typeOf: (node: TreeNode) => Type,
): Outline<Type> {
  const outline: Instance<Type>[] = [];
  const unique = uniqueNames();
  const add = (node: TreeNode, use: TreeUse, parent?: Instance<Type>): Instance<Type> => {
    const { tree, via, scope } = use;
    const type = typeOf(node);
    const args = enabledArguments(node, type);
    const key = instanceKey(via, node.id);
    const children: Instance<Type>[] = [];
    const instance = { index: outline.length, end: 0, key, node, type, tree, scope, args, parent, children };
    outline.push(instance);
    const target = type.role === 'reference' && treeNamed(project, node.name);
    if (target) {
      const inner = { tree: target, via: key, scope: openScope(target, args, scope, unique) };
      children.push(add(target.root!, inner, instance));
    }
    for (const child of node.children) if (!child.disabled) children.push(add(child, use, instance));
    instance.end = outline.length;
    return instance;
  };
  add(entry.root!, { tree: entry, scope: openScope(entry, [], undefined, unique) });
  return outline;
}

export const instancesByKey = memoByIdentity(
  (outline: Outline): ReadonlyMap<InstanceKey, Instance> =>
    new Map(outline.map((instance) => [instance.key, instance])),
);

/** The keys that take their starting values when this node starts: those of its tree, if it is the root. */
export function ownKeysOf({ scope, node, tree }: Instance): TreeScope['own'] {
  return scope && node === tree.root ? scope.own : [];
}

/** From the root down to the instance itself. */
export function pathTo(instance: Instance): Instance[] {
  const path: Instance[] = [];
  for (let step: Instance | undefined = instance; step; step = step.parent) path.push(step);
  return path.toReversed();
}

/** The same node of an edited project, unless the edit made it into something else. `renames` has tasks' new names. */
export function counterpart(
  instance: Instance,
  edited: Outline,
  renames?: ReadonlyMap<unknown, string>,
): Instance | undefined {
  const found = instancesByKey(edited).get(instance.key);
  const { name } = instance.node;
  const isOtherTask = instance.type.role === 'task' && found?.node.name !== (renames?.get(name) ?? name);
  return found?.type.type === instance.type.type && !isOtherTask ? found : undefined;
}
