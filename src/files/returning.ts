// Text that is cut or commented out, and comes back, stands for the same trees and nodes as before.
import { LIMITS } from '../model/limits.ts';
import { isSameList } from '../model/lists.ts';
import { idsOf, layoutById, nodesOf } from '../model/lookup.ts';
import type { Id, NodeLayout, Project, Tree, TreeNode } from '../model/project.ts';
import type { Document, Removed, RemovedNode } from './document.ts';
import { matchIds, meaningOf } from './match-ids.ts';

export interface Followed {
  readonly trees: readonly Tree[];
  /** The layout of the nodes that have returned, if the project no longer has it. */
  readonly layout: readonly NodeLayout[];
  readonly removed: Removed;
}

function nodesLeaving(trees: readonly Tree[], staying: ReadonlySet<Id>, { layout }: Project): RemovedNode[] {
  return trees
    .flatMap((tree) => [...nodesOf(tree).values()])
    .filter(({ node, loose }) => !loose && !staying.has(node.id))
    .map(({ node, parent, tree }) => ({
      node,
      parent: (parent?.node ?? tree).id,
      layout: layoutById(layout).get(node.id),
    }));
}

function isSameBranch(one: TreeNode, other: TreeNode): boolean {
  return meaningOf(one) === meaningOf(other) && isSameList(one.children, other.children, isSameBranch);
}

/** Like `matchIds`, but a tree with the name of one that has left is that tree, unless it was only renamed. */
function matchTrees(olds: readonly Tree[], nexts: readonly Tree[], gone: Removed['trees']): Tree[] {
  const matched = matchIds(olds, nexts);
  const [names, kept] = [new Set(olds.map(({ name }) => name)), new Set(nexts.map(({ name }) => name))];
  const renamedRoots = new Set(olds.flatMap(({ name, root }) => (kept.has(name) ? [] : (root ?? []))));
  const returning = matched.flatMap(({ name, root }): Tree[] => {
    const earlier =
      names.has(name) || (root && renamedRoots.has(root))
        ? undefined
        : gone.find((tree) => tree.name === name);
    names.add(name);
    return earlier ? [{ id: earlier.id, name, root: null, loose: [] }] : [];
  });
  return returning.length > 0 ? matchIds([...olds, ...returning], nexts) : matched;
}

/**
 * Gives `nexts`, which were read afresh in place of `olds`, the ids that they have or once had in the document.
 * A new node is one that has left if it does the same, and has the same parent or the same branch below it.
 */
export function followTrees(
  { project, removed }: Document,
  olds: readonly Tree[],
  nexts: readonly Tree[],
): Followed {
  const inUse = idsOf([...project.trees, ...olds]);
  const goneTrees = [...(project.absent ?? []), ...(removed?.trees ?? [])].filter(({ id }) => !inUse.has(id));
  const gone = new Map<Id, RemovedNode>();
  const byMeaning = new Map<string, Set<RemovedNode>>();
  for (const entry of [...(removed?.nodes ?? []), ...nodesLeaving(project.absent ?? [], inUse, project)]) {
    if (inUse.has(entry.node.id) || gone.has(entry.node.id)) continue;
    gone.set(entry.node.id, entry);
    const meaning = meaningOf(entry.node);
    for (const key of [meaning, meaning + entry.parent])
      byMeaning.set(key, (byMeaning.get(key) ?? new Set()).add(entry));
  }
  const layout: NodeLayout[] = [];
  const claim = (node: TreeNode, parent: Id): Id => {
    const meaning = meaningOf(node);
    const alike = (key: string): RemovedNode | undefined => {
      for (const entry of byMeaning.get(key) ?? []) if (isSameBranch(entry.node, node)) return entry;
      return undefined;
    };
    const entry =
      alike(meaning + parent) ??
      byMeaning
        .get(meaning + parent)
        ?.values()
        .next().value ??
      alike(meaning);
    if (!entry) return node.id;
    for (const key of [meaning, meaning + entry.parent]) byMeaning.get(key)!.delete(entry);
    gone.delete(entry.node.id);
    if (entry.layout && !layoutById(project.layout).has(entry.node.id)) layout.push(entry.layout);
    return entry.node.id;
  };
  const restore = (node: TreeNode, parent: Id): TreeNode => {
    const id = inUse.has(node.id) ? node.id : claim(node, parent);
    const children = node.children.map((child) => restore(child, id));
    const isSame = id === node.id && isSameList(children, node.children);
    return isSame ? node : { ...node, id, children };
  };
  const trees = matchTrees(olds, nexts, goneTrees).map((tree) => {
    const root = tree.root && gone.size > 0 ? restore(tree.root, tree.id) : tree.root;
    return root === tree.root ? tree : { ...tree, root };
  });
  const staying = idsOf(trees);
  const left = [...olds, ...(removed?.trees ?? [])].filter(({ id }) => !staying.has(id));
  return {
    trees,
    layout,
    removed: {
      trees: left.slice(0, LIMITS.nodes).map(({ id, name }) => ({ id, name })),
      nodes: [...nodesLeaving(olds, staying, project), ...gone.values()].slice(0, LIMITS.nodes),
    },
  };
}
