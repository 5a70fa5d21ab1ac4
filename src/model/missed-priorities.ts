// The check for a fallback that is written as a list of priorities, but resumes at its running child.
import { updateNode } from './edits/update.ts';
import {
  LONG_SECONDS,
  type Timing,
  type TimingRules,
  changesTest,
  conditionIn,
  longAction,
  resolved,
  soundTrees,
  testOf,
} from './long-actions.ts';
import { branchNodes, enabledChildren } from './lookup.ts';
import { memoByIdentity } from './memo.ts';
import { mentionOf } from './mention.ts';
import { type NodeSet, titleOf } from './node-type.ts';
import type { Fix, Problem } from './problem.ts';
import type { Project, TreeNode } from './project.ts';
import type { TaskBehaviour } from './task-behaviour.ts';
import { liveNodeSearch } from './validate-search.ts';

/** Names of tasks that usually run until they are halted. A new task's stub succeeds at once, so only its name can tell. */
const OPEN_ENDED_NAME = /^(patrol|wander|roam)(ing)?([ _]?(around|area|randomly|action))?$/i;

const lastingStubs = memoByIdentity((behaviours: readonly TaskBehaviour[]): ReadonlySet<string> => {
  const lasts = (stub: TaskBehaviour): boolean =>
    stub.kind === 'timed'
      ? stub.seconds >= LONG_SECONDS
      : stub.kind === 'pattern' && /^R+$/.test(stub.results);
  return new Set(behaviours.filter(lasts).map(({ task }) => task));
});

/** The condition that a branch tests before it does anything else. */
function openingCondition(branch: TreeNode, timing: Timing): TreeNode | undefined {
  const node = resolved(branch, timing);
  const [first] = enabledChildren(node);
  const { logic, role, parameters } = timing.dialect.nodeTypes.get(node.type) ?? {};
  // An event is no lasting state, but it is lost if nothing asks for it in its tick.
  if (role === 'condition' && parameters?.[0]?.holds === 'event') return node;
  if (!first) return conditionIn(node, timing);
  const isNegatedLeaf = logic === 'not' && first.children.length === 0;
  return isNegatedLeaf || logic === 'and' ? openingCondition(first, timing) : undefined;
}

/** Whether the branch tests the condition itself, or changes what it tests. */
function dependsOn(branch: TreeNode, condition: TreeNode, timing: Timing): boolean {
  const top = resolved(branch, timing);
  return (
    branchNodes(top).some((node) => node.type === condition.type && testOf(node) === testOf(condition)) ||
    [branch, top].some((each) => changesTest(each, condition, timing))
  );
}

/** The condition that a lower branch's action keeps from being asked. */
function missedIn(fallback: TreeNode, timing: Timing): [condition: TreeNode, action: TreeNode] | undefined {
  const branches = enabledChildren(fallback);
  const conditions = branches.slice(0, -1).map((branch) => openingCondition(branch, timing));
  // A branch with no condition is a first attempt, not a priority: the fix would start it again on every tick.
  if (conditions.includes(undefined)) return undefined;
  // A branch that is only a condition tests for the goal of the action after it, so it is no priority.
  const top = branches.findIndex((branch) => enabledChildren(resolved(branch, timing)).length > 1);
  const condition = conditions[top];
  if (!condition) return undefined;
  for (const branch of branches.slice(top + 1)) {
    const action = longAction(branch, timing);
    // Behind a reference, the condition may test the keys that are passed.
    if (action && !dependsOn(branch, condition, timing) && !changesTest(branch, branches[top]!, timing))
      return [condition, action];
  }
  return undefined;
}

/** Makes a dialect's check, which gives at most one warning for each fallback. */
export function missedPriorityCheck(dialect: NodeSet, rules: TimingRules): (project: Project) => Problem[] {
  const {
    type: fallback,
    title,
    reactiveType,
  } = [...dialect.nodeTypes.values()].find((type) => type.logic === 'or' && type.reactiveType)!;
  const fallbacksIn = liveNodeSearch(({ type, children }) => type === fallback && children.length > 1);
  return (project) => {
    const isLongTask = (name: string): boolean =>
      OPEN_ENDED_NAME.test(name) || lastingStubs(project.behaviours).has(name);
    const timing: Timing = { ...rules, project, dialect, isLongTask, known: new Map() };
    return soundTrees(project, dialect)
      .flatMap(fallbacksIn)
      .flatMap(({ tree, node }): Problem[] => {
        const missed = missedIn(node, timing);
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
