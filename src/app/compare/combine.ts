// Draws two versions of a project as one: the new trees, with what was removed put back in its old place.
import type { Change, Diff } from '../../files/diff/diff.ts';
import { firstOfEach } from '../../model/header.ts';
import { freshId } from '../../model/ids.ts';
import { groupBy } from '../../model/lists.ts';
import { type Located, allNodes, idsOf, treeNamed } from '../../model/lookup.ts';
import { type NodeSet, roleOf } from '../../model/node-type.ts';
import type { Id, Project, Tree, TreeNode } from '../../model/project.ts';
import type { ChangeKind, ChangeMarks } from '../session/preview.ts';

export interface ShownChange extends Change {
  /** Its node or tree in the combined project. */
  readonly id: Id | undefined;
}

export interface Combined {
  readonly project: Project;
  readonly marks: ChangeMarks;
  readonly changes: readonly ShownChange[];
}

class Combiner {
  /** By old id, the ids of the copies of what was removed. The old id may name something else by now. */
  readonly removed = new Map<Id, Id>();
  readonly unnumbered = new Set<Id>();
  readonly newIds: ReadonlyMap<Id, Id>;
  readonly #pairs: Diff['pairs'];
  readonly #oldNodes: ReadonlyMap<Id, TreeNode>;

  constructor(before: Project, pairs: Diff['pairs']) {
    this.#pairs = pairs;
    this.newIds = new Map([...pairs].map(([now, old]) => [old, now]));
    this.#oldNodes = new Map(allNodes(before).map(({ node }) => [node.id, node]));
  }

  tree(now: Tree, old: Tree | undefined): Tree {
    const rootOf = (tree: Tree | undefined): TreeNode[] => (tree?.root ? [tree.root] : []);
    const roots = this.#siblings(rootOf(now), rootOf(old));
    // A tree has one root, so one that was replaced is shown below it.
    const root = roots.find(({ id }) => !this.unnumbered.has(id)) ?? roots[0] ?? null;
    const loose = [
      ...roots.filter((other) => other !== root),
      ...this.#siblings(now.loose, old?.loose ?? []),
    ];
    return { ...now, root, loose };
  }

  removedTree(old: Tree): Tree {
    return this.tree({ ...old, id: this.#idOfCopy(old.id), root: null, loose: [] }, old);
  }

  #idOfCopy(old: Id): Id {
    return this.removed.set(old, freshId()).get(old)!;
  }

  #node(now: TreeNode): TreeNode {
    const old = this.#oldNodes.get(this.#pairs.get(now.id)!);
    return { ...now, children: this.#siblings(now.children, old?.children ?? []) };
  }

  /** The new ids of the outermost nodes of an old branch that still exist. */
  #survivors(old: TreeNode): Id[] {
    const id = this.newIds.get(old.id);
    return id ? [id] : old.children.flatMap((child) => this.#survivors(child));
  }

  /** The removed part of a branch. `inner` takes its old place in it. */
  #copy(old: TreeNode, inner?: TreeNode): TreeNode {
    const children = old.children.flatMap((child) => {
      const id = this.newIds.get(child.id);
      return id ? (id === inner?.id ? inner : []) : this.#copy(child, inner);
    });
    return { ...old, id: this.#idOfCopy(old.id), children };
  }

  /** The new children, with each removed one after the sibling that it followed, or around the one that it wrapped. */
  #siblings(now: readonly TreeNode[], old: readonly TreeNode[]): TreeNode[] {
    const shown = now.map((node) => this.#node(node));
    if (old.every(({ id }) => this.newIds.has(id))) return shown;
    // A sibling that has been wrapped in new nodes is still in its place.
    const outermost = (node: TreeNode): Id[] =>
      this.#pairs.has(node.id) ? [node.id] : node.children.flatMap(outermost);
    const places = new Map(now.flatMap((node, place) => outermost(node).map((id) => [id, place] as const)));
    const copies: { readonly after: number; readonly node: TreeNode }[] = [];
    let after = -1;
    for (const child of old) {
      const here = this.#survivors(child).filter((id) => places.has(id));
      const place = places.get(here.at(-1)!) ?? after;
      if (!this.newIds.has(child.id)) {
        if (here.length === 1 && now[place]!.id === here[0]) shown[place] = this.#copy(child, shown[place]);
        else copies.push({ after, node: this.#copy(child) });
      }
      after = place;
    }
    for (const { node } of copies) this.unnumbered.add(node.id);
    const following = groupBy(copies, (copy) => copy.after);
    const copiesAfter = (place: number): TreeNode[] => following.get(place)?.map(({ node }) => node) ?? [];
    return [...copiesAfter(-1), ...shown.flatMap((node, place) => [node, ...copiesAfter(place)])];
  }
}

function holdersOf(project: Project, kinds: ChangeMarks['kinds'], dialect: NodeSet): Set<Id> {
  const nodes = allNodes(project);
  const references = groupBy(
    nodes.filter(({ node }) => roleOf(node, dialect) === 'reference'),
    ({ node }) => treeNamed(project, node.name),
  );
  const holders = new Set<Id>();
  const changedTrees = new Set(project.trees.filter(({ id }) => kinds.has(id)));
  const markAbove = ({ parent, tree }: Located): void => {
    for (let above = parent; above && !holders.has(above.node.id); above = above.parent)
      holders.add(above.node.id);
    holders.add(tree.id);
    changedTrees.add(tree);
  };
  for (const located of nodes) if (kinds.has(located.node.id)) markAbove(located);
  for (const tree of changedTrees) {
    for (const reference of references.get(tree) ?? []) {
      holders.add(reference.node.id);
      markAbove(reference);
    }
  }
  return holders;
}

export function combine(
  before: Project,
  after: Project,
  { changes, pairs }: Diff,
  dialect: NodeSet,
): Combined {
  const combiner = new Combiner(before, pairs);
  const { newIds, removed, unnumbered } = combiner;
  const oldTrees = new Map(before.trees.map((tree) => [tree.id, tree]));
  const project: Project = {
    ...after,
    trees: [
      ...after.trees.map((tree) => combiner.tree(tree, oldTrees.get(pairs.get(tree.id)!))),
      ...before.trees.filter(({ id }) => !newIds.has(id)).map((tree) => combiner.removedTree(tree)),
    ],
    // A removed node's card needs its task's declaration.
    tasks: firstOfEach([...after.tasks, ...before.tasks], ({ name }) => name),
  };
  const kinds = new Map<Id, ChangeKind[]>();
  for (const id of idsOf(after.trees)) if (!pairs.has(id)) kinds.set(id, ['added']);
  for (const id of removed.values()) kinds.set(id, ['removed']);
  const shown = changes.map((change) => {
    const old = change.before && (removed.get(change.before) ?? newIds.get(change.before));
    return { ...change, id: change.kind === 'removed' ? (old ?? change.after) : (change.after ?? old) };
  });
  for (const { id, kind } of shown) {
    const own = kind === 'moved' ? kind : 'changed';
    const others = (id && kinds.get(id)) ?? [];
    // What was added to a node or taken from it is a change of that node.
    if (id && pairs.has(id) && !others.includes(own)) kinds.set(id, [...others, own]);
  }
  return {
    project,
    changes: shown,
    marks: { kinds, unnumbered, holders: holdersOf(project, kinds, dialect) },
  };
}
