import type { Argument } from '../../../model/argument.ts';
import { removeBranches } from '../../../model/edits/structure.ts';
import { plural } from '../../../model/limits.ts';
import { enabledChildren } from '../../../model/lookup.ts';
import { titleOf } from '../../../model/node-type.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Project, Tree, TreeNode } from '../../../model/project.ts';
import { coreNodes, typeOf } from '../node-set.ts';
import { numberIn } from '../nodes/endings.ts';
import { analyserFor } from './branch-analysis.ts';
import { liveNodes, warning } from './warning.ts';

/** What a child must do for its parent to go on to the next. */
const GOES_ON_WHEN = { and: 'succeeds', or: 'fails', not: undefined } as const;

/** By the parent's type: whether a child's argument rules it out, and why. */
const RULED_OUT = new Map<string, [test: (argument: Argument | undefined) => boolean, cause: string]>([
  ['random', [(weight) => numberIn(weight) === 0, 'a weight of 0 is never drawn']],
  [
    'utility',
    [
      (score) => typeof score === 'string' && /\d/.test(score) && Number(score) <= 0,
      'its score is never above 0',
    ],
  ],
]);

const parents = liveNodes(({ children }) => children.length > 1);

function unreachable(tree: Tree, parent: TreeNode, lost: readonly TreeNode[], cause: string): Problem {
  const [node, ...others] = lost as [TreeNode, ...TreeNode[]];
  const title = titleOf(node, coreNodes);
  const subject =
    others.length > 0 ? `${title} and ${plural(others.length, 'later child', 'later children')}` : title;
  const fix = {
    label: others.length > 0 ? `Delete all ${lost.length}` : `Delete ${title}`,
    apply: (project: Project) =>
      removeBranches(
        project,
        coreNodes,
        lost.map(({ id }) => id),
      ),
  };
  const message = `${subject} can never run: ${cause}.`;
  const leavesTooFew = enabledChildren(parent).length - lost.length < typeOf(parent)!.children.min;
  return warning({ tree, node }, 'unreachable', message, leavesTooFew ? undefined : fix);
}

/** One warning for each parent, on the first child that it can never run. */
export function unreachableChildren(project: Project): Problem[] {
  const analyse = analyserFor(project);
  const problems: Problem[] = [];
  for (const { tree, node } of parents(project)) {
    const type = typeOf(node);
    const [isRuledOut, why] = RULED_OUT.get(node.type) ?? [];
    if (isRuledOut) {
      const lost = node.children.filter((child, at) => !child.disabled && isRuledOut(node.args[at]));
      if (lost.length > 0) problems.push(unreachable(tree, node, lost, why!));
    }
    const ending = type?.logic && GOES_ON_WHEN[type.logic];
    if (!ending) continue;
    const children = enabledChildren(node);
    const last = children.findIndex((child) => !analyse(child)[ending]);
    if (last < 0 || last === children.length - 1) continue;
    const { succeeds, fails } = analyse(children[last]!);
    const cause = `${titleOf(children[last]!, coreNodes)}, which comes before, never ${succeeds || fails ? ending : 'ends'}`;
    problems.push(unreachable(tree, node, children.slice(last + 1), cause));
  }
  return problems;
}
