import { derivedIds, withLayoutIds } from '../model/ids.ts';
import { knownTrees, nodesOf } from '../model/lookup.ts';
import type { Id, Project, Tree, TreeNode } from '../model/project.ts';
import { followIds } from '../model/scenario.ts';
import { idsInReadingOrder } from './match-ids.ts';

/** The project with ids replaced, wherever they stand. */
export function withIds(project: Project, ids: ReadonlyMap<Id, Id>): Project {
  const rename = (id: Id): Id => ids.get(id) ?? id;
  const renameNode = (node: TreeNode): TreeNode => ({
    ...node,
    id: rename(node.id),
    children: node.children.map(renameNode),
  });
  const renameTree = (tree: Tree): Tree => ({
    ...tree,
    id: rename(tree.id),
    root: tree.root && renameNode(tree.root),
    loose: tree.loose.map(renameNode),
  });
  return {
    ...project,
    trees: project.trees.map(renameTree),
    ...(project.absent && { absent: project.absent.map(renameTree) }),
    ...followIds(project, ids),
    layout: withLayoutIds(project.layout, rename),
  };
}

/**
 * The id that everything will have when the saved files are read. The scripts' trees derive theirs.
 * All else keeps its own, unless that is one of those, or `anonymous` is set.
 */
export function storedIds(project: Project, scriptTrees: readonly Tree[], anonymous: boolean): Map<Id, Id> {
  const taken = new Set<string>();
  const nextId = derivedIds(taken);
  const ids = new Map<Id, Id>();
  for (const tree of scriptTrees) {
    idsInReadingOrder([tree]).forEach((id, position) => ids.set(id, nextId(tree.name, position)));
  }
  const keep = (id: Id, owner: string, position: number): void => {
    if (ids.has(id)) return;
    ids.set(id, anonymous || taken.has(id) ? nextId(owner, position) : id);
    taken.add(ids.get(id)!);
  };
  for (const tree of knownTrees(project)) {
    [tree.id, ...nodesOf(tree).keys()].forEach((id, position) => keep(id, `${tree.name}.kept`, position));
  }
  project.layout.notes.forEach(({ id }, position) => keep(id, 'note', position));
  return ids;
}
