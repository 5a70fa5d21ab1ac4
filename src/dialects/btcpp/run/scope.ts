import type { Remapping } from '../../../engine/scope.ts';
import { type PortValue, portValue } from '../../../model/ports.ts';
import type { Project, TreeNode } from '../../../model/project.ts';
import { keyIn, parseBoolean } from '../literals.ts';
import { declarationOf, isPortName } from '../ports.ts';
import { versionOf } from '../version.ts';

export function autoremaps({ type, ports }: TreeNode): boolean {
  return !!parseBoolean(portValue(ports, type === 'SubTreePlus' ? '__autoremap' : '_autoremap'));
}

function connectionsOf(project: Project, call: TreeNode): PortValue[] {
  if (versionOf(project) === 3) return (call.ports ?? []).filter(({ name }) => !name.startsWith('__'));
  const declared = autoremaps(call) ? [] : (declarationOf(project, call)?.ports ?? []);
  const defaults = declared.flatMap(({ name, default: value }) =>
    value && portValue(call.ports, name) === undefined ? [{ name, value }] : [],
  );
  return [...(call.ports ?? []).filter(({ name }) => isPortName(name)), ...defaults];
}

export function remappingOf(project: Project, node: TreeNode): Remapping | undefined {
  const version = versionOf(project);
  const namesKeys = version === 3 && node.type === 'SubTree';
  if (namesKeys && parseBoolean(portValue(node.ports, '__shared_blackboard'))) return undefined;
  const [aliases, literals] = [new Map<string, string>(), new Map<string, string>()];
  const isOpen = !namesKeys && autoremaps(node);
  const placeOf = (port: string): number => node.ports!.findIndex(({ name }) => name === port);
  for (const { name, value } of connectionsOf(project, node)) {
    const key = namesKeys ? value : keyIn(name, value, version);
    if (key === undefined) literals.set(name, value);
    else aliases.set(name, key);
    // Version 3 stores each literal as it reads the attributes, so those after __autoremap land outside.
    if (key === undefined && version === 3 && isOpen && placeOf(name) > placeOf('__autoremap'))
      aliases.set(name, name);
  }
  return { aliases, literals, autoremaps: isOpen, sharesUnderscored: version === 3 };
}
