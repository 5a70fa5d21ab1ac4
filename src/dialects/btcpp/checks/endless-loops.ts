// The check for a loop without a limit that can go round within one tick, so that the tick never ends.
import { setBehaviour } from '../../../model/edits/simulation.ts';
import { resolved, soundTrees } from '../../../model/long-actions.ts';
import { branchNodes, enabledChildren } from '../../../model/lookup.ts';
import { titleOf } from '../../../model/node-type.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Project, TreeNode } from '../../../model/project.ts';
import { isConditionTask } from '../../../model/tasks.ts';
import { liveNodeSearch } from '../../../model/validate-search.ts';
import { btcppNodes, typeOf } from '../node-set.ts';
import { warning } from './finding.ts';
import { isUnlimited, secondsWaited } from './timing.ts';

type Ending = 'succeeds' | 'fails';

const OPPOSITE = { succeeds: 'fails', fails: 'succeeds' } as const;

const ONLY_ENDING = new Map<string, Ending>([
  ...['AlwaysSuccess', 'Script', 'SetBlackboard', 'UnsetBlackboard', 'Sleep', 'ForceSuccess'].map(
    (type) => [type, 'succeeds'] as const,
  ),
  ...['AlwaysFailure', 'ForceFailure', 'KeepRunningUntilFailure'].map((type) => [type, 'fails'] as const),
]);

const loopsIn = liveNodeSearch(isUnlimited);

/** An action that fails at once has met an error, which is no cause for a warning. One that succeeds at once is common. */
function taskEndsAtOnce(project: Project, name: string, ending: Ending): boolean {
  const stub = project.behaviours.find(({ task }) => task === name);
  if (stub?.kind === 'timed' ? stub.seconds > 0 : stub?.kind === 'pattern' && stub.results.includes('R'))
    return false;
  return ending === 'succeeds' || isConditionTask(project, name);
}

/** Makes a test of whether a branch can end that way in the tick that starts it. It says no where it cannot tell. */
function instantEndings(project: Project): (node: TreeNode, ending: Ending) => boolean {
  const known = { succeeds: new Map<TreeNode, boolean>(), fails: new Map<TreeNode, boolean>() };
  const work = (node: TreeNode, ending: Ending): boolean => {
    const type = typeOf(node);
    const children = enabledChildren(node);
    if (!type || type.custom || type.role === 'reference' || secondsWaited(node) !== 0) return false;
    if ((ONLY_ENDING.get(node.type) ?? ending) !== ending) return false;
    if (type.role === 'task') return taskEndsAtOnce(project, node.name ?? '', ending);
    if (children.length === 0) return true;
    const [same, other] = [ending, OPPOSITE[ending]].map(
      (wanted) => (child: TreeNode) => endsAtOnce(child, wanted),
    );
    if (type.logic === 'not') return children.every(other!);
    if (node.type.startsWith('Force')) return children.every(same!) || children.every(other!);
    // The loop within keeps going, and has its own warning.
    if (isUnlimited(node) && ending === roundEnding(node)) return false;
    if (!type.logic || (type.logic === 'and') === (ending === 'succeeds')) return children.every(same!);
    const last = children.findIndex((child) => same!(child) || !other!(child));
    return last >= 0 && same!(children[last]!);
  };
  const endsAtOnce = (branch: TreeNode, ending: Ending): boolean => {
    const node = resolved(branch, { project, dialect: btcppNodes });
    if (!known[ending].has(node))
      known[ending].set(node, node === branch ? work(node, ending) : endsAtOnce(node, ending));
    return known[ending].get(node)!;
  };
  return endsAtOnce;
}

/** The result on which a loop goes round again. */
function roundEnding({ type }: TreeNode): Ending {
  return type === 'Repeat' ? 'succeeds' : 'fails';
}

export function endlessLoops(project: Project): Problem[] {
  const endsAtOnce = instantEndings(project);
  return soundTrees(project, btcppNodes)
    .flatMap(loopsIn)
    .flatMap(({ tree, node }): Problem[] => {
      const ending = roundEnding(node);
      const [child] = enabledChildren(node);
      if (!child || !endsAtOnce(child, ending)) return [];
      const action = branchNodes(child).find(
        ({ type, name = '' }) => type === 'Action' && !isConditionTask(project, name),
      )?.name;
      const isUpToAction = action !== undefined && ending === 'succeeds';
      const advice = isUpToAction
        ? `Unless an action such as ${action} returns RUNNING, the tick never ends.`
        : 'The tick does not end meanwhile, so nothing else in the tree runs. Put a wait in the loop.';
      const fix = isUpToAction
        ? {
            label: `Let ${action} take time`,
            apply: (edited: Project) =>
              setBehaviour(edited, { task: action, kind: 'timed', seconds: 1, result: 'S' }),
          }
        : undefined;
      const message = `${titleOf(node, btcppNodes)} has no limit, and goes round within one tick while its child ${ending} at once. ${advice}`;
      return [
        {
          ...warning('endless-loop', message, fix),
          tree: tree.id,
          node: node.id,
          cause: isUpToAction ? action : node.type,
        },
      ];
    });
}
