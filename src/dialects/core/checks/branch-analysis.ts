import { enabledChildren, treeNamed } from '../../../model/lookup.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import type { Project, Tree, TreeNode } from '../../../model/project.ts';
import { analyseReferences } from '../../../model/references.ts';
import type { TaskBehaviour } from '../../../model/task-behaviour.ts';
import { coreNodes, typeOf } from '../node-set.ts';
import type { Endings } from '../nodes/endings.ts';

export interface Analysis extends Endings {
  /** A node in the branch that is known to run for an open-ended time. */
  readonly longAction: TreeNode | undefined;
}

const UNKNOWN: Analysis = { succeeds: true, fails: true, longAction: undefined };

function analyseNode(
  node: TreeNode,
  children: readonly Analysis[],
  runningTasks: ReadonlySet<string>,
): Analysis {
  const type = typeOf(node);
  if (!type) return UNKNOWN;
  if (type.role === 'task')
    return runningTasks.has(node.name ?? '') ? { ...UNKNOWN, longAction: node } : UNKNOWN;
  // A parent with no children, or a leaf with some, is an error that validation reports.
  const isWellFormed = children.length > 0 === type.children.max > 0;
  const { succeeds, fails } = (isWellFormed && type.endings?.(children, node)) || UNKNOWN;
  const inner = children.find(({ longAction }) => longAction)?.longAction;
  const own = !succeeds && !fails && type.isUnlimited?.(node) ? node : undefined;
  return { succeeds, fails, longAction: type.interrupts ? undefined : (inner ?? own) };
}

const cacheFor = memoByIdentity((behaviours: readonly TaskBehaviour[]) => ({
  runningTasks: new Set(
    behaviours
      .filter(
        (behaviour) =>
          behaviour.kind === 'timed' || (behaviour.kind === 'pattern' && behaviour.results.includes('R')),
      )
      .map(({ task }) => task),
  ),
  /** Of the branches that hold no reference, which no edit elsewhere can change. */
  acrossEdits: new WeakMap<TreeNode, Analysis>(),
}));

/** Says how any branch of the project can end, looking through references. */
export const analyserFor = memoByIdentity((project: Project): ((node: TreeNode) => Analysis) => {
  const { runningTasks, acrossEdits } = cacheFor(project.behaviours);
  const forProject = new Map<TreeNode, Analysis>();
  const ofTrees = new Map<Tree | undefined, Analysis>();
  const analyse = (node: TreeNode): Analysis => {
    if (node.type === 'tree') return ofTrees.get(treeNamed(project, node.name)) ?? UNKNOWN;
    const known = acrossEdits.get(node) ?? forProject.get(node);
    if (known) return known;
    const enabled = enabledChildren(node);
    const analysis = analyseNode(node, enabled.map(analyse), runningTasks);
    (enabled.every((child) => acrossEdits.has(child)) ? acrossEdits : forProject).set(node, analysis);
    return analysis;
  };
  for (const tree of analyseReferences(project, coreNodes).expanded.keys()) {
    if (tree.root && !tree.root.disabled) ofTrees.set(tree, analyse(tree.root));
  }
  return analyse;
});
