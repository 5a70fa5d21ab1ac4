import { type Located, nodesOf } from './lookup.ts';
import { memoByIdentity } from './memo.ts';
import type { Tree, TreeNode } from './project.ts';

/**
 * Gives a tree's live nodes that match, in reading order. `matches` may depend only on the node's own
 * branch, so that after an edit only the branches above it are searched again.
 */
export function liveNodeSearch(matches: (node: TreeNode) => boolean): (tree: Tree) => readonly Located[] {
  const inBranch = memoByIdentity((node: TreeNode): readonly TreeNode[] => {
    if (node.disabled) return [];
    const found = matches(node) ? [node] : [];
    for (const child of node.children) for (const below of inBranch(child)) found.push(below);
    return found;
  });
  return memoByIdentity((tree: Tree) =>
    tree.root ? inBranch(tree.root).map(({ id }) => nodesOf(tree).get(id)!) : [],
  );
}
