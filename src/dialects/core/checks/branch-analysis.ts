import { enabledChildren, treeNamed } from '../../../model/lookup.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import type { Project, Tree, TreeNode } from '../../../model/project.ts';
import { analyseReferences } from '../../../model/references.ts';
import { coreNodes, typeOf } from '../node-set.ts';
import type { Endings } from '../nodes/endings.ts';

const UNKNOWN: Endings = { succeeds: true, fails: true };

function endingsOf(node: TreeNode, children: readonly Endings[]): Endings {
  const type = typeOf(node);
  // A parent with no children, or a leaf with some, is an error that validation reports.
  const isWellFormed = type && children.length > 0 === type.children.max > 0;
  return (isWellFormed && type.endings?.(children, node)) || UNKNOWN;
}

/** Of the branches that hold no reference, which no edit elsewhere can change. */
const acrossEdits = new WeakMap<TreeNode, Endings>();

/** Says how any branch of the project can end, looking through references. */
export const analyserFor = memoByIdentity((project: Project): ((node: TreeNode) => Endings) => {
  const forProject = new Map<TreeNode, Endings>();
  const ofTrees = new Map<Tree | undefined, Endings>();
  const analyse = (node: TreeNode): Endings => {
    if (node.type === 'tree') return ofTrees.get(treeNamed(project, node.name)) ?? UNKNOWN;
    const known = acrossEdits.get(node) ?? forProject.get(node);
    if (known) return known;
    const enabled = enabledChildren(node);
    const endings = endingsOf(node, enabled.map(analyse));
    (enabled.every((child) => acrossEdits.has(child)) ? acrossEdits : forProject).set(node, endings);
    return endings;
  };
  for (const tree of analyseReferences(project, coreNodes).expanded.keys()) {
    if (tree.root && !tree.root.disabled) ofTrees.set(tree, analyse(tree.root));
  }
  return analyse;
});
