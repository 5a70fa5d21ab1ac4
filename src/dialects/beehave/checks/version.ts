import type { Problem } from '../../../model/problem.ts';
import type { Project } from '../../../model/project.ts';
import { LATEST_VERSION, isAtLeast, rankOf, versionOf } from '../version.ts';
import { type NodeCheck, warning } from './finding.ts';

export function checkVersion(project: Project): Problem[] {
  const version = versionOf(project);
  if (rankOf(version) !== undefined) return [];
  const message = `"${version.slice(0, 60)}" is not a version of beehave, so ${LATEST_VERSION} is simulated. Set the project’s version to one such as 2.8.3.`;
  return [{ severity: 'warning', code: 'bad-version', message }];
}

/** Only a warning, since people copy single scripts from later releases. */
export const newerNode: NodeCheck = ({ project, node, built: { type } }) => {
  if (type?.type !== node.type || isAtLeast(project, type.since)) return [];
  return [
    warning('newer-node', `it came in beehave ${type.since}, and this project has ${versionOf(project)}.`),
  ];
};
