// The check for a loop without a limit that can go round within one tick, so that the tick never ends.
import { setBehaviour } from '../../../model/edits/simulation.ts';
import { changesTest, resolved, soundTrees } from '../../../model/long-actions.ts';
import { branchNodes, enabledChildren } from '../../../model/lookup.ts';
import { titleOf } from '../../../model/node-type.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Project, TreeNode } from '../../../model/project.ts';
import { type Subject, chosenBehaviour, subjectAndWrites } from '../../../model/task-behaviour.ts';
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

/** A way through a branch that takes no time. */
interface InstantPath {
  /** The first action on it, which may take time on the robot. */
  readonly action?: Subject;
}

/** An action that fails at once has met an error, which is no cause for a warning. One that succeeds at once is common. */
function pathThroughTask(
  project: Project,
  { id, name = '' }: TreeNode,
  ending: Ending,
): InstantPath | undefined {
  const stub = chosenBehaviour(project.behaviours, name, id);
  if (stub?.kind === 'timed' ? stub.seconds > 0 : stub?.kind === 'pattern' && stub.results.includes('R'))
    return undefined;
  if (isConditionTask(project, name)) return {};
  // Only a run can tell whether these take time.
  return ending === 'fails' || stub?.kind === 'code' || stub?.kind === 'world'
    ? undefined
    : { action: { task: name, node: stub?.node } };
}

/** Makes a search for how a branch can end that way in each tick that starts it. It finds nothing where it cannot tell. */
function instantPaths(project: Project): (node: TreeNode, ending: Ending) => InstantPath | undefined {
  const known = {
    succeeds: new Map<TreeNode, InstantPath | undefined>(),
    fails: new Map<TreeNode, InstantPath | undefined>(),
  };
  const joined = (paths: readonly (InstantPath | undefined)[]): InstantPath | undefined =>
    paths.includes(undefined) ? undefined : (paths.find((path) => path!.action) ?? {});
  const work = (node: TreeNode, ending: Ending): InstantPath | undefined => {
    const type = typeOf(node);
    if (!type || type.custom || type.role === 'reference') return undefined;
    if (type.skipsItself?.(node) || node.type === 'WaitValueUpdate' || secondsWaited(node) !== 0)
      return undefined;
    if ((ONLY_ENDING.get(node.type) ?? ending) !== ending) return undefined;
    if (type.role === 'task') return pathThroughTask(project, node, ending);
    const children = enabledChildren(node);
    const same = children.map((child) => pathThrough(child, ending));
    const other = children.map((child) => pathThrough(child, OPPOSITE[ending]));
    if (type.logic === 'not') return joined(other);
    if (node.type.startsWith('Force')) return joined(same) ?? joined(other);
    // The loop within keeps going, and has its own warning.
    if (isUnlimited(node) && ending === roundEnding(node)) return undefined;
    if (!type.logic || (type.logic === 'and') === (ending === 'succeeds')) return joined(same);
    if (children.length === 0) return {};
    const last = same.findIndex((path, at) => path ?? !other[at]);
    return joined([...other.slice(0, last), same[last]]);
  };
  const pathThrough = (branch: TreeNode, ending: Ending): InstantPath | undefined => {
    const node = resolved(branch, { project, dialect: btcppNodes });
    if (!known[ending].has(node))
      known[ending].set(node, node === branch ? work(node, ending) : pathThrough(node, ending));
    return known[ending].get(node);
  };
  return pathThrough;
}

/** Whether a script in the loop changes what the loop tests, as in counting up to a limit. */
function endsItself(loop: TreeNode, project: Project): boolean {
  const nodes = branchNodes(loop);
  const scripts = nodes.filter(({ type }) => type === 'Script');
  return [loop, ...nodes.filter(({ type }) => type === 'ScriptCondition' || type === 'Precondition')].some(
    (test) =>
      changesTest({ ...loop, ports: undefined, children: scripts }, test, { project, dialect: btcppNodes }),
  );
}

/** The result on which a loop goes round again. */
function roundEnding({ type }: TreeNode): Ending {
  return type === 'Repeat' ? 'succeeds' : 'fails';
}

export function endlessLoops(project: Project): Problem[] {
  const pathThrough = instantPaths(project);
  return soundTrees(project, btcppNodes)
    .flatMap(loopsIn)
    .flatMap(({ tree, node }): Problem[] => {
      const ending = roundEnding(node);
      const [child] = enabledChildren(node);
      const path = child && pathThrough(child, ending);
      if (!path || endsItself(node, project)) return [];
      const { action } = path;
      const advice = action
        ? `Unless an action such as ${action.task} returns RUNNING, the tick does not end meanwhile.`
        : 'The tick does not end meanwhile. Put a wait in the loop.';
      const fix = action
        ? {
            label: `Let ${action.task} take time`,
            apply: (edited: Project) =>
              setBehaviour(edited, {
                ...subjectAndWrites(chosenBehaviour(edited.behaviours, action.task, action.node) ?? action),
                kind: 'timed',
                seconds: 1,
                result: 'S',
              }),
          }
        : undefined;
      const message = `${titleOf(node, btcppNodes)} has no limit, and goes round within one tick while its child ${ending} at once. ${advice}`;
      // Retries that poll are one habit, whichever actions they hold.
      const cause = ending === 'succeeds' && action ? action.task : node.type;
      return [{ ...warning('endless-loop', message, fix), tree: tree.id, node: node.id, cause }];
    });
}
