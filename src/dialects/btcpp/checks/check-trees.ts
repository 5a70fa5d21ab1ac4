import { actedType } from '../../../engine/outline.ts';
import { nodesOf } from '../../../model/lookup.ts';
import { titleOf } from '../../../model/node-type.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Project, Tree } from '../../../model/project.ts';
import { withStandInPorts } from '../../../model/stand-ins.ts';
import { btcppNodes, typeOf } from '../node-set.ts';
import { releaseOf } from '../release.ts';
import { versionOf } from '../version.ts';
import type { Finding } from './finding.ts';
import { LIBRARY_BUG_CHECKS } from './library-bugs.ts';
import { LOADING_CHECKS } from './loading.ts';
import { misspeltAttributes } from './spelling.ts';
import { missingStandIn } from './stand-ins.ts';

const NODE_CHECKS = [missingStandIn, ...LOADING_CHECKS, misspeltAttributes, ...LIBRARY_BUG_CHECKS];

const REPEATED_NAME: Finding = {
  severity: 'error',
  code: 'duplicate-name',
  message: 'Two subtree calls in one tree cannot have the same name.',
};

function checkTree(project: Project, tree: Tree): Problem[] {
  const version = versionOf(project);
  const callNames = new Set<string>();
  const problems: Problem[] = [];
  for (const located of nodesOf(tree).values()) {
    const { node } = located;
    const type = actedType(project, node, btcppNodes) ?? typeOf(node);
    if (!located.live || !type) continue;
    const report = (finding: Finding): void => {
      const message = `${titleOf(node, btcppNodes)}: ${finding.message}`;
      problems.push({ ...finding, message, tree: tree.id, node: node.id });
    };
    const subject = {
      project,
      version,
      release: releaseOf(project),
      type,
      ...located,
      node: withStandInPorts(project, btcppNodes, node),
    };
    for (const check of NODE_CHECKS) check(subject).forEach(report);
    if (type.role === 'reference' && node.label && version === 4) {
      if (callNames.has(node.label)) report(REPEATED_NAME);
      callNames.add(node.label);
    }
  }
  return problems;
}

const checked = new WeakMap<Tree, { readonly basis: readonly unknown[]; readonly problems: Problem[] }>();

/** After an edit, only the trees that it changed are checked again. */
export function checkTrees(project: Project): Problem[] {
  const basis = [project.tasks, project.behaviours, project.settings, releaseOf(project)];
  return project.trees.flatMap((tree) => {
    if (!checked.get(tree)?.basis.every((part, at) => part === basis[at]))
      checked.set(tree, { basis, problems: checkTree(project, tree) });
    return checked.get(tree)!.problems;
  });
}
