import { treeNamed } from './lookup.ts';
import { memoByIdentity } from './memo.ts';
import { type NodeSet, roleOf } from './node-type.ts';
import type { Project, Tree, TreeNode } from './project.ts';
import { liveMatches } from './validate-search.ts';

export interface Reference {
  readonly node: TreeNode;
  readonly depth: number;
  readonly target: Tree | undefined;
}

interface Size {
  nodes: number;
  depth: number;
}

const referenceSearch = memoByIdentity((dialect: NodeSet) =>
  liveMatches((node) => roleOf(node, dialect) === 'reference'),
);

/** Of what would run in the branch, a reference counting as one node. */
const sizeOf = memoByIdentity((node: TreeNode): Readonly<Size> => {
  if (node.disabled) return { nodes: 0, depth: 0 };
  const size = { nodes: 1, depth: 1 };
  for (const { nodes, depth } of node.children.map(sizeOf)) {
    size.nodes += nodes;
    size.depth = Math.max(size.depth, depth + 1);
  }
  return size;
});

/** The references that would run as part of the tree. */
export function referencesIn(project: Project, tree: Tree, dialect: NodeSet): Reference[] {
  const references = referenceSearch(dialect)(tree);
  return references.map(({ node, depth }) => ({ node, depth, target: treeNamed(project, node.name) }));
}

/** The only tree that no other runs, if there is just one. */
export function onlyTopTree(project: Project, dialect: NodeSet): Tree | undefined {
  const run = new Set(
    project.trees.flatMap((tree) =>
      referencesIn(project, tree, dialect).map(({ target }) => target !== tree && target),
    ),
  );
  const top = project.trees.filter((tree) => !run.has(tree));
  return top.length === 1 ? top[0] : undefined;
}

/** The given trees and all that they run, directly or not. */
export function reachableTrees(project: Project, from: readonly Tree[], dialect: NodeSet): Set<Tree> {
  const reached = new Set(from);
  for (const tree of reached) {
    for (const { target } of referencesIn(project, tree, dialect)) if (target) reached.add(target);
  }
  return reached;
}

export interface ReferenceGraph {
  /** Each reference that closes a loop, with the names of the trees on that loop. */
  readonly cycles: readonly { tree: Tree; node: TreeNode; names: readonly string[] }[];
  /** Each tree's size with its references expanded. A tree comes after those that it runs. */
  readonly expanded: ReadonlyMap<Tree, Size>;
}

const LONGEST_LOOP_SHOWN = 8;

/** Walks the references without recursion and without expanding them, so any project is quick to judge. */
export function analyseReferences(project: Project, dialect: NodeSet): ReferenceGraph {
  const cycles: ReferenceGraph['cycles'][number][] = [];
  const expanded = new Map<Tree, Size>();
  const path: { tree: Tree; references: Reference[]; next: number }[] = [];
  const placeOnPath = new Map<Tree, number>();
  const open = (tree: Tree): void => {
    placeOnPath.set(tree, path.length);
    path.push({ tree, references: referencesIn(project, tree, dialect), next: 0 });
  };
  const close = (tree: Tree, references: readonly Reference[]): void => {
    const size = tree.root ? { ...sizeOf(tree.root) } : { nodes: 0, depth: 0 };
    for (const { target, depth } of references) {
      const inner = target && expanded.get(target);
      size.nodes += inner?.nodes ?? 0;
      size.depth = Math.max(size.depth, depth + (inner?.depth ?? 0));
    }
    expanded.set(tree, size);
    placeOnPath.delete(tree);
    path.pop();
  };
  for (const start of project.trees) {
    if (!expanded.has(start)) open(start);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const reference = top.references[top.next++];
      if (!reference) close(top.tree, top.references);
      if (!reference?.target || expanded.has(reference.target)) continue;
      const loopStart = placeOnPath.get(reference.target);
      if (loopStart === undefined) {
        open(reference.target);
        continue;
      }
      const names = path.slice(loopStart, loopStart + LONGEST_LOOP_SHOWN).map(({ tree }) => tree.name);
      if (path.length > loopStart + LONGEST_LOOP_SHOWN) names.push('…');
      cycles.push({ tree: top.tree, node: reference.node, names: [...names, reference.target.name] });
    }
  }
  return { cycles, expanded };
}
