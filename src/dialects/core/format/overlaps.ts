import { type Located, enabledChildren, nodesOf, treeNamed } from '../../../model/lookup.ts';
import { titleOf } from '../../../model/node-type.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Project, Tree, TreeNode } from '../../../model/project.ts';
import { analyseReferences, referencesIn } from '../../../model/references.ts';
import { warning } from '../checks/warning.ts';
import { coreNodes, typeOf } from '../node-set.ts';
import { excerpt } from './mistakes.ts';

/** What a branch does with the trees that have several references. Each set has one bit for a tree. */
interface Usage {
  /** Whether it can take more than one tick. Only a tree that can is ever shared. */
  readonly lasts: boolean;
  /** Whether it can take more than one tick even if all its tasks finish at once. */
  readonly waits: boolean;
  readonly runs: bigint;
  /** The trees that it can leave running in the tick in which it ends. */
  readonly abandons: bigint;
}

const NOTHING: Usage = { lasts: false, waits: false, runs: 0n, abandons: 0n };

function describeOverlap({ node }: Located, { name }: Tree): string {
  const title = titleOf(node, coreNodes);
  const cause = typeOf(node)?.concurrent
    ? `More than one branch of ${title} runs tree "${excerpt(name)}".`
    : `${title} can start tree "${excerpt(name)}" in the tick in which an earlier branch left it running.`;
  return `${cause} Panda keeps one state for all references to a tree, so it may restart it or throw "already running". Give one of them a copy of the tree.`;
}

/** Warns, once for each tree, where two references to it can be running together. */
export function overlappingReferences(project: Project): Problem[] {
  const conditions = new Set(
    project.tasks.filter(({ kind }) => kind === 'condition').map(({ name }) => name),
  );
  const referenceCounts = new Map<Tree | undefined, number>();
  for (const { target } of project.trees.flatMap((tree) => referencesIn(project, tree, coreNodes))) {
    referenceCounts.set(target, (referenceCounts.get(target) ?? 0) + 1);
  }
  const usages = new Map<Tree | undefined, Usage>();
  const shared: Tree[] = [];
  const warnings: Problem[] = [];
  let [reported, waiting] = [0n, 0n];

  function usageOf(node: TreeNode, tree: Tree): Usage {
    if (node.type === 'tree') return usages.get(treeNamed(project, node.name)) ?? NOTHING;
    const { concurrent, choosesFrom, waits: isWait = false } = typeOf(node) ?? {};
    let waits = isWait;
    let lasts = waits || (node.type === 'task' && !conditions.has(node.name ?? ''));
    let [runs, abandons, clashes] = [0n, 0n, 0n];
    for (const child of enabledChildren(node)) {
      const usage = usageOf(child, tree);
      if (choosesFrom === undefined) clashes |= (concurrent ? runs : abandons) & usage.runs & ~reported;
      // The tasks in a while's condition nearly always answer at once.
      if (concurrent) abandons |= concurrent === 'guard' ? runs & waiting : runs;
      waits ||= usage.waits;
      lasts ||= usage.lasts;
      runs |= usage.runs;
      abandons |= usage.abandons;
    }
    if (clashes) {
      // The highest bit is the outermost tree, which brings the others with it.
      const outermost = shared[clashes.toString(2).length - 1]!;
      const located = nodesOf(tree).get(node.id)!;
      warnings.push(warning(located, 'shared-tree', describeOverlap(located, outermost)));
      reported |= usages.get(outermost)!.runs;
    }
    return { lasts, waits, runs, abandons };
  }

  for (const tree of analyseReferences(project, coreNodes).expanded.keys()) {
    const usage = tree.root && !tree.root.disabled ? usageOf(tree.root, tree) : NOTHING;
    const own =
      usage.lasts && (referenceCounts.get(tree) ?? 0) > 1 ? 1n << BigInt(shared.push(tree) - 1) : 0n;
    if (usage.waits) waiting |= own;
    usages.set(tree, { ...usage, runs: usage.runs | own });
  }
  return warnings;
}
