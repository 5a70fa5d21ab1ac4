import { type Argument, valueOf } from '../../../model/argument.ts';
import { treeNamed } from '../../../model/lookup.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import type { Project, Tree, TreeNode } from '../../../model/project.ts';
import { analyseReferences } from '../../../model/references.ts';
import type { TaskBehaviour } from '../../../model/task-behaviour.ts';
import { coreNodes } from '../node-set.ts';
import { enabledChildren } from './warning.ts';

/** How a branch can end, faults aside. An ending is ruled out only where no task or key could bring it about. */
interface Endings {
  readonly succeeds: boolean;
  readonly fails: boolean;
}

export interface Prospect extends Endings {
  /** A node in the branch that is known to run for an open-ended time. */
  readonly longAction: TreeNode | undefined;
}

const EITHER: Endings = { succeeds: true, fails: true };
const UNKNOWN: Prospect = { ...EITHER, longAction: undefined };
const ALWAYS_SUCCEEDS = /^(succeed|set|debug|wait|realtimeWait)/;

export function numberIn(argument: Argument | undefined): number | undefined {
  const value = argument === undefined ? undefined : valueOf(argument);
  return typeof value === 'number' ? value : undefined;
}

function loopsForEver({ type, args }: TreeNode): boolean {
  return (type === 'repeat' || type === 'retry') && (args.length === 0 || numberIn(args[0]) === 0);
}

function swapped({ succeeds, fails }: Endings): Endings {
  return { succeeds: fails, fails: succeeds };
}

function inSequence(children: readonly Endings[]): Endings {
  const last = children.findIndex(({ succeeds }) => !succeeds);
  const reached = last < 0 ? children : children.slice(0, last + 1);
  return { succeeds: last < 0, fails: reached.some(({ fails }) => fails) };
}

function endingsOf(node: TreeNode, children: readonly Endings[]): Endings {
  const [first] = children;
  if (!first) {
    if (node.type === 'fail' || node.type === 'running')
      return { succeeds: false, fails: node.type === 'fail' };
    return ALWAYS_SUCCEEDS.test(node.type) ? { succeeds: true, fails: false } : EITHER;
  }
  const some = (ending: keyof Endings): boolean => children.some((child) => child[ending]);
  const every = (ending: keyof Endings): boolean => children.every((child) => child[ending]);
  switch (node.type) {
    case 'sequence':
    case 'reactiveSequence':
    case 'while':
      return inSequence(children);
    case 'fallback':
    case 'reactiveFallback':
      return swapped(inSequence(children.map(swapped)));
    case 'parallel':
      return { succeeds: every('succeeds'), fails: some('fails') };
    case 'race':
      return { succeeds: some('succeeds'), fails: every('fails') };
    case 'random':
      return {
        succeeds: some('succeeds'),
        fails: some('fails') || node.args.some((weight) => (numberIn(weight) ?? 0) <= 0),
      };
    case 'not':
      return swapped(first);
    case 'mute':
      return { succeeds: first.succeeds || first.fails, fails: false };
    case 'repeat':
      return { succeeds: first.succeeds && !loopsForEver(node), fails: first.fails };
    case 'retry':
      return { succeeds: first.succeeds, fails: first.fails && !loopsForEver(node) };
    case 'timeout':
    case 'cooldown':
      return { succeeds: first.succeeds, fails: true };
    default:
      return EITHER;
  }
}

/** These end their children by means of their own, so the author has thought about how long they run. */
export const INTERRUPTERS: ReadonlySet<string> = new Set(['while', 'reactiveSequence', 'timeout', 'race']);

function longActionIn(
  node: TreeNode,
  children: readonly Prospect[],
  runningTasks: ReadonlySet<string>,
): TreeNode | undefined {
  if (node.type === 'task') return runningTasks.has(node.name ?? '') ? node : undefined;
  if (node.type === 'running') return node;
  if (INTERRUPTERS.has(node.type)) return undefined;
  const inner = children.find(({ longAction }) => longAction)?.longAction;
  // A loop whose child can end it is its own recheck.
  const endless =
    loopsForEver(node) && children[0]?.[node.type === 'repeat' ? 'fails' : 'succeeds'] === false;
  return inner ?? (endless ? node : undefined);
}

const lasting = memoByIdentity((behaviours: readonly TaskBehaviour[]) => ({
  runningTasks: new Set(
    behaviours
      .filter(
        (behaviour) =>
          behaviour.kind === 'timed' || (behaviour.kind === 'pattern' && behaviour.results.includes('R')),
      )
      .map(({ task }) => task),
  ),
  /** Of the branches that hold no reference, which no edit elsewhere can change. */
  settled: new WeakMap<TreeNode, Prospect>(),
}));

/** Says what may become of any branch of the project, looking through references. */
export const prospectsIn = memoByIdentity((project: Project): ((node: TreeNode) => Prospect) => {
  const { runningTasks, settled } = lasting(project.behaviours);
  const passing = new Map<TreeNode, Prospect>();
  const ofTrees = new Map<Tree | undefined, Prospect>();
  const prospectOf = (node: TreeNode): Prospect => {
    if (node.type === 'tree') return ofTrees.get(treeNamed(project, node.name)) ?? UNKNOWN;
    const known = settled.get(node) ?? passing.get(node);
    if (known) return known;
    const enabled = enabledChildren(node);
    const children = enabled.map(prospectOf);
    const { succeeds, fails } = endingsOf(node, children);
    const prospect = { succeeds, fails, longAction: longActionIn(node, children, runningTasks) };
    (enabled.every((child) => settled.has(child)) ? settled : passing).set(node, prospect);
    return prospect;
  };
  for (const tree of analyseReferences(project, coreNodes).expanded.keys()) {
    if (tree.root && !tree.root.disabled) ofTrees.set(tree, prospectOf(tree.root));
  }
  return prospectOf;
});
