import type { Located } from '../../../model/lookup.ts';
import type { Fix, Problem } from '../../../model/problem.ts';
import type { Project, TreeNode } from '../../../model/project.ts';
import { liveNodeSearch } from '../../../model/validate-search.ts';

export function warning(
  { tree, node }: Pick<Located, 'tree' | 'node'>,
  code: string,
  message: string,
  fix?: Fix,
): Problem {
  return { severity: 'warning', code, message, tree: tree.id, node: node.id, fix };
}

/** A `liveNodeSearch` of all the project's trees. */
export function liveNodes(matches: (node: TreeNode) => boolean): (project: Project) => Located[] {
  const inTree = liveNodeSearch(matches);
  return (project) => project.trees.flatMap(inTree);
}
