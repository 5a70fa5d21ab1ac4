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
  const needsAllChildren = typeOf(parent)!.children.min > 1;
  return warning({ tree, node }, 'unreachable', message, needsAllChildren ? undefined : fix);
}

/** One warning for each parent, on the first child that it can never run. */
export function unreachableChildren(project: Project): Problem[] {
  const analyse = analyserFor(project);
  const problems: Problem[] = [];
  for (const { tree, node } of parents(project)) {
    const type = typeOf(node);
    if (type?.rest?.perChild) {
      const lost = node.children.filter((child, at) => !child.disabled && numberIn(node.args[at]) === 0);
      if (lost.length > 0) problems.push(unreachable(tree, node, lost, 'a weight of 0 is never drawn'));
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
