// The check for a fallback that is written as a list of priorities, but resumes at its running child.
import { updateNode } from './edits/update.ts';
import { accessesOf } from './keys.ts';
import { LIMITS } from './limits.ts';
import { branchNodes, enabledChildren, treeNamed } from './lookup.ts';
import { memoByIdentity } from './memo.ts';
import { mentionOf } from './mention.ts';
import { type NodeSet, roleOf, titleOf } from './node-type.ts';
import type { Fix, Problem } from './problem.ts';
import type { Project, TreeNode } from './project.ts';
import { analyseReferences } from './references.ts';
import type { TaskBehaviour } from './task-behaviour.ts';
import { isConditionTask } from './tasks.ts';
import { liveNodeSearch } from './validate-search.ts';

/** What the check must know of a dialect, beyond its node types. */
export interface PriorityRules {
  /** Whether a leaf tests a lasting state. Without this, every condition does. */
  readonly isCondition?: (node: TreeNode, project: Project) => boolean;
  /** For a node that can be cut short although its type does not say that it `interrupts`. */
  readonly interrupts?: (node: TreeNode) => boolean;
  /** For built-in nodes that never end. */
  readonly isEndless?: (node: TreeNode, project: Project) => boolean;
}

interface Context extends PriorityRules {
  readonly project: Project;
  readonly dialect: NodeSet;
  /** The results of `lastingAction`. */
  readonly lasting: Map<TreeNode, TreeNode | undefined>;
}

/** Names of tasks that usually run until they are halted. A new task's stub succeeds at once, so only its name can tell. */
const OPEN_ENDED_NAME = /^(patrol|wander|roam)(ing)?([ _]?(around|area|randomly|action))?$/i;

const LONG_SECONDS = 3;

const lastingStubs = memoByIdentity((behaviours: readonly TaskBehaviour[]): ReadonlySet<string> => {
  const lasts = (stub: TaskBehaviour): boolean =>
    stub.kind === 'timed'
      ? stub.seconds >= LONG_SECONDS
      : stub.kind === 'pattern' && /^R+$/.test(stub.results);
  return new Set(behaviours.filter(lasts).map(({ task }) => task));
});

/** The node or, for a reference, the top of its tree. */
function resolved(node: TreeNode, { project, dialect }: Context): TreeNode {
  const root = roleOf(node, dialect) === 'reference' ? treeNamed(project, node.name)?.root : undefined;
  return root && !root.disabled ? root : node;
}

/** The condition that a branch tests before it does anything else. */
function openingCondition(branch: TreeNode, context: Context): TreeNode | undefined {
  const { project, dialect, isCondition } = context;
  const node = resolved(branch, context);
  const [first] = enabledChildren(node);
  if (first) {
    const logic = dialect.nodeTypes.get(node.type)?.logic;
    const isNegatedLeaf = logic === 'not' && first.children.length === 0;
    return isNegatedLeaf || logic === 'and' ? openingCondition(first, context) : undefined;
  }
  const role = roleOf(node, dialect);
  const isTest =
    isCondition?.(node, project) ??
    (role === 'task' ? isConditionTask(project, node.name ?? '') : role === 'condition');
  return isTest ? node : undefined;
}

/** A node that keeps the branch running for long, with nothing in the branch to cut it short. */
function lastingAction(branch: TreeNode, context: Context): TreeNode | undefined {
  const { project, dialect, lasting, interrupts, isEndless } = context;
  const node = resolved(branch, context);
  if ([branch, node].some((each) => dialect.nodeTypes.get(each.type)?.interrupts || interrupts?.(each)))
    return undefined;
  if (roleOf(node, dialect) === 'task') {
    const { name = '' } = node;
    return OPEN_ENDED_NAME.test(name) || lastingStubs(project.behaviours).has(name) ? node : undefined;
  }
  if (!lasting.has(node)) {
    const inner = enabledChildren(node).map((child) => lastingAction(child, context));
    lasting.set(node, inner.find(Boolean) ?? (isEndless?.(node, project) ? node : undefined));
  }
  return lasting.get(node);
}

/** Whether the branch tests the condition itself, or changes what it tests and so would halt itself if it were rechecked. */
function dependsOn(branch: TreeNode, condition: TreeNode, context: Context): boolean {
  const signature = ({ type, name, args, ports }: TreeNode): string =>
    JSON.stringify([type, name, args, ports]);
  const read = new Set(accessesOf(condition, context.dialect).map(([key]) => key));
  return branchNodes(resolved(branch, context)).some(
    (node) =>
      (node.type === condition.type && signature(node) === signature(condition)) ||
      accessesOf(node, context.dialect).some(([key, access]) => access === 'write' && read.has(key)),
  );
}

/** The condition that a lower branch's action keeps from being asked. */
function missedIn(fallback: TreeNode, context: Context): [condition: TreeNode, action: TreeNode] | undefined {
  const branches = enabledChildren(fallback);
  const conditions = branches.slice(0, -1).map((branch) => openingCondition(branch, context));
  // A branch with no condition is a first attempt, not a priority: the fix would start it again on every tick.
  if (conditions.includes(undefined)) return undefined;
  // A branch that is only a condition tests for the goal of the action after it, so it is no priority.
  const top = branches.findIndex((branch) => enabledChildren(resolved(branch, context)).length > 1);
  const condition = conditions[top];
  if (!condition) return undefined;
  for (const branch of branches.slice(top + 1)) {
    const action = lastingAction(branch, context);
    if (action && !dependsOn(branch, condition, context)) return [condition, action];
  }
  return undefined;
}

/** Makes a dialect's check, which gives at most one warning for each fallback. */
export function missedPriorityCheck(
  dialect: NodeSet,
  rules: PriorityRules = {},
): (project: Project) => Problem[] {
  const {
    type: fallback,
    title,
    reactiveType,
  } = [...dialect.nodeTypes.values()].find((type) => type.logic === 'or' && type.reactiveType)!;
  const fallbacksIn = liveNodeSearch(({ type, children }) => type === fallback && children.length > 1);
  return (project) => {
    const context: Context = { ...rules, project, dialect, lasting: new Map() };
    const { cycles, expanded } = analyseReferences(project, dialect);
    // Following references must come to an end. Trees that break these rules have errors to be mended first.
    if (cycles.length > 0) return [];
    const trees = project.trees.filter((tree) => (expanded.get(tree)?.depth ?? 0) <= LIMITS.nesting);
    return trees.flatMap(fallbacksIn).flatMap(({ tree, node }): Problem[] => {
      const missed = missedIn(node, context);
      if (!missed) return [];
      const message = `${mentionOf(missed[0], dialect)} is not asked again while ${titleOf(missed[1], dialect)} runs, so its branch cannot take over: a ${title} resumes at its running child.`;
      const fix: Fix = {
        label: 'Make it reactive',
        apply: (edited) => updateNode(edited, node.id, (old) => ({ ...old, type: reactiveType! })),
      };
      return [{ severity: 'warning', code: 'missed-priority', message, tree: tree.id, node: node.id, fix }];
    });
  };
}
