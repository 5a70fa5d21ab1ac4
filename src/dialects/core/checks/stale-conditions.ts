import { kindOf } from '../../../model/argument.ts';
import { createNode } from '../../../model/edits/structure.ts';
import { updateNode } from '../../../model/edits/update.ts';
import { accessesOf } from '../../../model/keys.ts';
import { type Located, branchNodes, enabledChildren } from '../../../model/lookup.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import { missedPriorityCheck } from '../../../model/missed-priorities.ts';
import { titleOf } from '../../../model/node-type.ts';
import type { Fix, Problem } from '../../../model/problem.ts';
import type { Project, TreeNode } from '../../../model/project.ts';
import { isConditionTask } from '../../../model/tasks.ts';
import { coreNodes, typeOf } from '../node-set.ts';
import { numberIn } from '../nodes/endings.ts';
import { analyserFor } from './branch-analysis.ts';
import { liveNodes, warning } from './warning.ts';

/** Shorter waits pace an action, and nobody expects them to be interrupted. */
const LONG_WAIT = { seconds: 3, ticks: 180 } as const;

function isLongWait(node: TreeNode): boolean {
  const type = typeOf(node);
  if (!type?.waits || !type.parameters[0]?.units) return false;
  return node.args.some(
    (time) => (numberIn(time) ?? 0) >= (kindOf(time) === 'int' ? LONG_WAIT.ticks : LONG_WAIT.seconds),
  );
}

const hasLongWait = memoByIdentity(({ children }: TreeNode) => children.some(isLongWait));

const sequences = liveNodes(({ type, children }) => type === 'sequence' && children.length > 1);

/** The leaf that tests a lasting state, if the node is that or its negation. */
function conditionIn(node: TreeNode | undefined, project: Project): TreeNode | undefined {
  const type = node && typeOf(node);
  if (!node || !type) return undefined;
  if (type.logic === 'not') return conditionIn(enabledChildren(node)[0], project);
  return (type.role === 'task' ? isConditionTask(project, node.name ?? '') : type.testsState)
    ? node
    : undefined;
}

function isRecheckedAbove(sequence: Located, condition: TreeNode): boolean {
  const isSame = ({ type, name, args }: TreeNode): boolean =>
    type === condition.type &&
    name === condition.name &&
    JSON.stringify(args) === JSON.stringify(condition.args);
  for (let at = sequence; at.parent; at = at.parent) {
    const type = typeOf(at.parent.node);
    if (!type?.logic || type.resumes) continue;
    const earlier = at.parent.node.children.slice(0, at.position).filter(({ disabled }) => !disabled);
    if (earlier.some((branch) => branchNodes(branch).some(isSame))) return true;
  }
  return false;
}

/** Steps that change what the condition tests would halt themselves if it were rechecked. */
function isChangedBy(steps: readonly TreeNode[], condition: TreeNode): boolean {
  const read = new Set(accessesOf(condition, coreNodes).map(([key]) => key));
  const writes = (node: TreeNode): boolean =>
    accessesOf(node, coreNodes).some(([key, access]) => access === 'write' && read.has(key));
  return read.size > 0 && steps.some((step) => branchNodes(step).some(writes));
}

function group(type: string, children: readonly TreeNode[]): TreeNode {
  return { ...createNode(coreNodes.nodeTypes.get(type)!), children };
}

/** Only the conditions become reactive. The steps before and after them must not start again on every tick. */
function rechecking(sequence: TreeNode, firstCondition: TreeNode, firstStep: TreeNode): Fix {
  const change = (node: TreeNode): TreeNode => {
    const [from, to] = [firstCondition, firstStep].map((child) =>
      node.children.findIndex(({ id }) => id === child.id),
    );
    const steps = node.children.slice(to);
    const guarded = [
      ...node.children.slice(from, to),
      steps.length > 1 ? group('sequence', steps) : steps[0]!,
    ];
    if (from === 0) return { ...node, type: 'reactiveSequence', children: guarded };
    return { ...node, children: [...node.children.slice(0, from), group('reactiveSequence', guarded)] };
  };
  return { label: 'Make it reactive', apply: (project) => updateNode(project, sequence.id, change) };
}

/** One warning for each resuming sequence that tests a condition and then runs something known to take long. */
export function staleConditions(project: Project): Problem[] {
  const analyse = analyserFor(project);
  const problems: Problem[] = [];
  for (const sequence of sequences(project)) {
    if (!analyse(sequence.node).longAction && !hasLongWait(sequence.node)) continue;
    const children = enabledChildren(sequence.node);
    const conditions = children.map((child) => conditionIn(child, project));
    const from = conditions.findIndex((condition) => condition);
    const to = conditions.indexOf(undefined, from);
    if (from < 0 || to < 0) continue;
    const steps = children.slice(to);
    // A wait that follows other steps is a pause after the work is done, so the condition no longer matters.
    const long = isLongWait(steps[0]!)
      ? steps[0]
      : steps
          .map((step, at) => (conditions[to + at] ? undefined : analyse(step).longAction))
          .find((found) => found);
    const tested = conditions.slice(from, to) as TreeNode[];
    const stale = long && tested.find((condition) => !isRecheckedAbove(sequence, condition));
    if (!stale || tested.some((condition) => isChangedBy(steps, condition))) continue;
    const name =
      stale.type === 'check' && !stale.label ? `"${stale.args[0] as string}"` : titleOf(stale, coreNodes);
    const action = titleOf(long, coreNodes);
    const message = `${name} is tested once, and not again while ${action} runs: a Sequence resumes at its running child.`;
    problems.push(
      warning(sequence, 'stale-condition', message, rechecking(sequence.node, children[from]!, steps[0]!)),
    );
  }
  return problems;
}

export const missedPriorities = missedPriorityCheck(coreNodes, {
  isCondition: (node, project) => conditionIn(node, project) === node,
  isEndless(node, project) {
    const { succeeds, fails } = analyserFor(project)(node);
    return !succeeds && !fails;
  },
});
