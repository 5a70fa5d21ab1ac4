// The check for a sequence that tests a condition once, and then runs something long.
import { createNode } from './edits/structure.ts';
import { updateNode } from './edits/update.ts';
import {
  type Timing,
  type TimingRules,
  changesTest,
  conditionIn,
  longAction,
  soundTrees,
  testOf,
} from './long-actions.ts';
import { type Located, branchNodes, enabledChildren } from './lookup.ts';
import { memoByIdentity } from './memo.ts';
import { mentionOf } from './mention.ts';
import { type NodeSet, type NodeType, titleOf } from './node-type.ts';
import type { Fix, Problem } from './problem.ts';
import type { Project, TreeNode } from './project.ts';
import type { TaskBehaviour } from './task-behaviour.ts';
import { liveNodeSearch } from './validate-search.ts';

const runningTasks = memoByIdentity((behaviours: readonly TaskBehaviour[]): ReadonlySet<string> => {
  const runs = (stub: TaskBehaviour): boolean =>
    stub.kind === 'timed' || (stub.kind === 'pattern' && stub.results.includes('R'));
  return new Set(behaviours.filter(runs).map(({ task }) => task));
});

/** By test, the position of the first enabled child that holds it. */
const firstPositions = memoByIdentity(({ children }: TreeNode): ReadonlyMap<string, number> => {
  const tests = children.flatMap((child, position) =>
    (child.disabled ? [] : branchNodes(child))
      .filter((node) => node.children.length === 0)
      .map((leaf) => [testOf(leaf), position] as const),
  );
  return new Map(tests.toReversed());
});

function isRecheckedAbove(sequence: Located, condition: TreeNode, dialect: NodeSet): boolean {
  for (let at = sequence; at.parent; at = at.parent) {
    const type = dialect.nodeTypes.get(at.parent.node.type);
    if (!type?.logic || type.resumes) continue;
    if ((firstPositions(at.parent.node).get(testOf(condition)) ?? Infinity) < at.position) return true;
  }
  return false;
}

/** Only the conditions become reactive. The steps before and after them must not start again on every tick. */
function rechecking(
  sequence: TreeNode,
  firstCondition: TreeNode,
  firstStep: TreeNode,
  dialect: NodeSet,
): Fix {
  const plain = dialect.nodeTypes.get(sequence.type)!;
  const reactive = dialect.nodeTypes.get(plain.reactiveType!)!;
  const group = (type: NodeType, children: readonly TreeNode[]): TreeNode => ({
    ...createNode(type),
    children,
  });
  const change = (node: TreeNode): TreeNode => {
    const [from, to] = [firstCondition, firstStep].map((child) =>
      node.children.findIndex(({ id }) => id === child.id),
    );
    const steps = node.children.slice(to);
    const guarded = [...node.children.slice(from, to), steps.length > 1 ? group(plain, steps) : steps[0]!];
    if (from === 0) return { ...node, type: reactive.type, children: guarded };
    return { ...node, children: [...node.children.slice(0, from), group(reactive, guarded)] };
  };
  return { label: 'Make it reactive', apply: (project) => updateNode(project, sequence.id, change) };
}

function staleIn(sequence: Located, timing: Timing): Problem[] {
  const { project, dialect } = timing;
  const children = enabledChildren(sequence.node);
  const conditions = children.map((child) => conditionIn(child, timing));
  const from = conditions.findIndex((condition) => condition);
  const to = conditions.indexOf(undefined, from);
  if (from < 0 || to < 0) return [];
  const steps = children.slice(to);
  // A wait that follows other steps is a pause after the work is done, so the condition no longer matters.
  const long = timing.isLongWait(steps[0]!, project)
    ? steps[0]
    : steps.map((step, at) => (conditions[to + at] ? undefined : longAction(step, timing))).find(Boolean);
  const tested = conditions.slice(from, to) as TreeNode[];
  const stale = long && tested.find((condition) => !isRecheckedAbove(sequence, condition, dialect));
  if (!stale || tested.some((condition) => steps.some((step) => changesTest(step, condition, timing))))
    return [];
  const message = `${mentionOf(stale, dialect)} is tested once, and not again while ${titleOf(long, dialect)} runs: a Sequence resumes at its running child.`;
  const fix = rechecking(sequence.node, children[from]!, steps[0]!, dialect);
  return [
    {
      severity: 'warning',
      code: 'stale-condition',
      message,
      tree: sequence.tree.id,
      node: sequence.node.id,
      fix,
    },
  ];
}

/** Makes a dialect's check, which gives at most one warning for each sequence. */
export function staleConditionCheck(dialect: NodeSet, rules: TimingRules): (project: Project) => Problem[] {
  const sequence = [...dialect.nodeTypes.values()].find((type) => type.logic === 'and' && type.reactiveType)!;
  const sequencesIn = liveNodeSearch(({ type, children }) => type === sequence.type && children.length > 1);
  return (project) => {
    const isLongTask = (name: string): boolean => runningTasks(project.behaviours).has(name);
    const timing: Timing = { ...rules, project, dialect, isLongTask, known: new Map() };
    return soundTrees(project, dialect)
      .flatMap(sequencesIn)
      .flatMap((located) => staleIn(located, timing));
  };
}
