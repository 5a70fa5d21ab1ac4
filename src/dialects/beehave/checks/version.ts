import type { Fix, Problem } from '../../../model/problem.ts';
import type { Project } from '../../../model/project.ts';
import { storedText } from '../properties.ts';
import { LATEST_VERSION, isAtLeast, rankOf, versionOf } from '../version.ts';
import { type Finding, type NodeCheck, propertyFix } from './finding.ts';

export function checkVersion(project: Project): Problem[] {
  const version = versionOf(project);
  if (rankOf(version) !== undefined) return [];
  const message = `"${version.slice(0, 60)}" is not a version of beehave, so ${LATEST_VERSION} is simulated. Set the project’s version to one such as 2.8.3.`;
  return [{ severity: 'warning', code: 'bad-version', message }];
}

/** Godot cannot load a script that the project's beehave lacks, and passes over a property that it lacks. */
export const newerParts: NodeCheck = ({ project, node, built: { type } }) => {
  if (type?.type !== node.type) return [];
  const newer = (code: string, what: string, since: string | undefined, fix?: Fix): Finding[] => {
    const message = `${what} came in beehave ${since}, and this project has ${versionOf(project)}. If your copy has it, set the project’s version.`;
    return isAtLeast(project, since) ? [] : [{ severity: 'error', code, message, fix }];
  };
  return [
    ...newer('newer-node', 'it', type.since),
    ...type.ports.flatMap(({ name, since, choices, changed }) => {
      const text = storedText(node.ports, name)?.trim();
      if (text === undefined) return [];
      const fix = propertyFix(`Remove ${name}`, node, name, undefined);
      const isIn = (list: typeof choices): boolean => !!list?.some(([value]) => value === text);
      return changed?.from.choices && isIn(choices) && !isIn(changed.from.choices)
        ? newer('newer-property', `${name} = ${text}`, changed.in, fix)
        : newer('newer-property', name, since, fix);
    }),
  ];
};
