// What the checks for conditions that are not asked again know of conditions, and of branches that take long.
import { accessesOf, indirectWrites } from './keys.ts';
import { LIMITS } from './limits.ts';
import { branchNodes, enabledChildren, treeNamed } from './lookup.ts';
import { type NodeSet, roleOf } from './node-type.ts';
import type { Project, Tree, TreeNode } from './project.ts';
import { analyseReferences } from './references.ts';
import { isConditionTask } from './tasks.ts';

/** Shorter waits pace an action, and nobody expects them to be interrupted. */
export const LONG_SECONDS = 3;

/** What the checks must know of a dialect, beyond its node types. */
export interface TimingRules {
  /** Whether a built-in leaf tests a lasting state. Without this, every condition does. */
  readonly testsState?: (node: TreeNode) => boolean | undefined;
  /** For a node that can be cut short although its type does not say that it `interrupts`. */
  readonly interrupts?: (node: TreeNode) => boolean;
  /** The enabled children that can keep the node running, where not all can. */
  readonly awaitedChildren?: (node: TreeNode) => TreeNode[];
  /** For built-in nodes that go on without end. */
  readonly isEndless: (node: TreeNode, project: Project) => boolean;
  /** For built-in nodes that begin by waiting `LONG_SECONDS` or more. */
  readonly isLongWait: (node: TreeNode, project: Project) => boolean;
}

export interface Timing extends TimingRules {
  readonly project: Project;
  readonly dialect: NodeSet;
  readonly isLongTask: (name: string) => boolean;
  /** The results of `longAction`. */
  readonly known: Map<TreeNode, TreeNode | undefined>;
}

/** Following references must come to an end. The trees that are left out have errors to be mended first. */
export function soundTrees(project: Project, dialect: NodeSet): Tree[] {
  const { cycles, expanded } = analyseReferences(project, dialect);
  return project.trees.filter((tree) => cycles.length === 0 && expanded.get(tree)!.depth <= LIMITS.nesting);
}

/** The node or, for a reference, the top of its tree. */
export function resolved(
  node: TreeNode,
  { project, dialect }: Pick<Timing, 'project' | 'dialect'>,
): TreeNode {
  const root = roleOf(node, dialect) === 'reference' ? treeNamed(project, node.name)?.root : undefined;
  return root && !root.disabled ? root : node;
}

/** The leaf that tests a lasting state, if the node is that or its negation. */
export function conditionIn(node: TreeNode | undefined, timing: Timing): TreeNode | undefined {
  const type = node && timing.dialect.nodeTypes.get(node.type);
  if (!node || !type) return undefined;
  if (type.logic === 'not') return conditionIn(enabledChildren(node)[0], timing);
  if (type.role === 'task') return isConditionTask(timing.project, node.name ?? '') ? node : undefined;
  return (timing.testsState ? timing.testsState(node) : type.role === 'condition') ? node : undefined;
}

/** A node that keeps the branch running for long, with nothing in the branch to cut it short. */
export function longAction(branch: TreeNode, timing: Timing): TreeNode | undefined {
  const { project, dialect, known, interrupts, isEndless, awaitedChildren = enabledChildren } = timing;
  const node = resolved(branch, timing);
  if ([branch, node].some((each) => dialect.nodeTypes.get(each.type)?.interrupts || interrupts?.(each)))
    return undefined;
  if (roleOf(node, dialect) === 'task') return timing.isLongTask(node.name ?? '') ? node : undefined;
  if (!known.has(node)) {
    const inner = awaitedChildren(node).map((child) => longAction(child, timing));
    known.set(node, inner.find(Boolean) ?? (isEndless(node, project) ? node : undefined));
  }
  return known.get(node);
}

/** Equal for leaves that test the same thing. */
export function testOf({ type, name, args, ports }: TreeNode): string {
  return JSON.stringify([type, name, args, ports]);
}

/** A branch that changes what a condition tests would halt itself if the condition were rechecked. */
export function changesTest(
  branch: TreeNode,
  condition: TreeNode,
  { project, dialect }: Pick<Timing, 'project' | 'dialect'>,
): boolean {
  const read = new Set(accessesOf(condition, dialect).map(([key]) => key));
  const writes = (node: TreeNode): boolean =>
    accessesOf(node, dialect).some(([key, access]) => access === 'write' && read.has(key)) ||
    indirectWrites(dialect)(project)(node).some((key) => read.has(key));
  return read.size > 0 && branchNodes(branch).some(writes);
}

/** Whether anything in the branch is a condition, by which a loop around it may be meant to end. */
export function holdsCondition(branch: TreeNode, project: Project, dialect: NodeSet): boolean {
  return branchNodes(branch).some((node) => {
    const role = roleOf(node, dialect);
    return (
      role === 'condition' ||
      role === 'reference' ||
      (role === 'task' && isConditionTask(project, node.name ?? ''))
    );
  });
}
