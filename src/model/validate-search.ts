import { type Located, nodesOf } from './lookup.ts';
import { memoByIdentity } from './memo.ts';
import type { Tree, TreeNode } from './project.ts';

export interface Match {
  readonly node: TreeNode;
  /** 1 for a root. */
  readonly depth: number;
}

/**
 * Gives a tree's live nodes that match, in reading order. `matches` may depend only on the node's own
 * branch, so that after an edit only the branches above it are searched again.
 */
export function liveMatches(matches: (node: TreeNode) => boolean): (tree: Tree) => readonly Match[] {
  const inBranch = memoByIdentity((top: TreeNode): readonly Match[] => {
    if (top.disabled) return [];
    const found = matches(top) ? [{ node: top, depth: 1 }] : [];
    for (const child of top.children)
      for (const { node, depth } of inBranch(child)) found.push({ node, depth: depth + 1 });
    return found;
  });
  return ({ root }) => (root ? inBranch(root) : []);
}

/** The same, with each node's surroundings. */
export function liveNodeSearch(matches: (node: TreeNode) => boolean): (tree: Tree) => readonly Located[] {
  const search = liveMatches(matches);
  return memoByIdentity((tree: Tree) => search(tree).map(({ node }) => nodesOf(tree).get(node.id)!));
}
