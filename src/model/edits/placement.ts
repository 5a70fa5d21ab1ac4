import { LIMITS, formatCount } from '../limits.ts';
import { ancestorsOf, branchNodes, enabledChildren, nodesOf, treeById, treeNamed } from '../lookup.ts';
import { type NodeSet, roleOf, titleOf } from '../node-type.ts';
import { Refusal } from '../problem.ts';
import type { Id, Point, Project, Tree, TreeNode } from '../project.ts';
import { reachableTrees } from '../references.ts';
import { describeChildCount } from '../validate-node.ts';
import { mustLocate } from './update.ts';

/** Where branches go. */
export type Placement =
  /** Before the child now at `position`, or last. */
  | { readonly kind: 'child'; readonly parent: Id; readonly position?: number }
  /** In the node's place, with that node as its last child. */
  | { readonly kind: 'above'; readonly node: Id }
  | { readonly kind: 'root'; readonly tree: Id }
  | { readonly kind: 'loose'; readonly tree: Id; readonly at?: Point };

/** Whether the node can take more children. Disabled ones take up no room. */
export function hasRoom(node: TreeNode, dialect: NodeSet, wanted = 1): boolean {
  const max = dialect.nodeTypes.get(node.type)?.children.max ?? 0;
  return max > 0 && enabledChildren(node).length + wanted <= max;
}

export function requireRoom(node: TreeNode, dialect: NodeSet, wanted: number): void {
  if (hasRoom(node, dialect, wanted)) return;
  const type = dialect.nodeTypes.get(node.type);
  const takes = type ? describeChildCount(type) : 'no children';
  throw new Refusal(`Too many children: ${titleOf(node, dialect)} takes ${takes}.`);
}

function heightOf(node: TreeNode): number {
  return 1 + node.children.reduce((tallest, child) => Math.max(tallest, heightOf(child)), 0);
}

function requireNoReferenceLoop(
  project: Project,
  dialect: NodeSet,
  branches: readonly TreeNode[],
  home: Tree,
): void {
  const references = branches
    .flatMap((branch) => branchNodes(branch))
    .filter((node) => roleOf(node, dialect) === 'reference');
  for (const name of new Set(references.map((node) => node.name))) {
    const target = treeNamed(project, name);
    if (!target || !reachableTrees(project, [target], dialect).has(home)) continue;
    const cause = target === home ? 'cannot run itself' : `is already run by "${target.name}"`;
    throw new Refusal(`That would make a cycle: tree "${home.name}" ${cause}.`);
  }
}

/** Throws a `Refusal` unless the branches, whether new or already in the project, may go there. */
export function checkPlacement(
  project: Project,
  dialect: NodeSet,
  branches: readonly TreeNode[],
  placement: Placement,
): void {
  const moving = new Set(branches.map(({ id }) => id));
  const anchor =
    'tree' in placement
      ? undefined
      : mustLocate(project, 'parent' in placement ? placement.parent : placement.node);
  const tree = 'tree' in placement ? treeById(project, placement.tree) : anchor?.tree;
  if (!tree) throw new Refusal('That tree no longer exists.');
  if (anchor && [anchor, ...ancestorsOf(anchor)].some(({ node }) => moving.has(node.id))) {
    throw new Refusal('That would make a cycle: a branch cannot go inside itself.');
  }
  const without = (node: TreeNode): TreeNode => ({
    ...node,
    children: node.children.filter(({ id }) => !moving.has(id)),
  });
  if (placement.kind === 'child') {
    const arriving = branches.filter((branch) => !anchor!.node.children.includes(branch));
    if (arriving.length > 0)
      requireRoom(without(anchor!.node), dialect, branches.filter((branch) => !branch.disabled).length);
  } else if (placement.kind !== 'loose' && branches.length !== 1) {
    throw new Refusal('Only one branch can go there.');
  } else if (placement.kind === 'above') {
    requireRoom(branches[0]!, dialect, 1);
    if (anchor!.node.disabled && anchor!.parent) requireRoom(without(anchor!.parent.node), dialect, 1);
  } else if (placement.kind === 'root' && tree.root && !moving.has(tree.root.id)) {
    throw new Refusal(`Too many children: tree "${tree.name}" starts with exactly one node.`);
  }
  const below = placement.kind === 'above' ? [...branches, anchor!.node] : branches;
  if (below.some((branch) => (anchor?.depth ?? 0) + heightOf(branch) > LIMITS.nesting)) {
    throw new Refusal(`The tree would nest deeper than the limit of ${LIMITS.nesting} levels.`);
  }
  if (anchor ? !anchor.loose : placement.kind === 'root')
    requireNoReferenceLoop(project, dialect, branches, tree);
}

/** Call it before adding nodes to a project. */
export function requireNodeBudget(project: Project, added: readonly TreeNode[]): void {
  const present = project.trees.reduce((sum, tree) => sum + nodesOf(tree).size, 0);
  if (added.reduce((sum, branch) => sum + branchNodes(branch).length, present) <= LIMITS.nodes) return;
  throw new Refusal(`The project would pass the limit of ${formatCount(LIMITS.nodes)} nodes.`);
}
