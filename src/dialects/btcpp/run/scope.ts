import type { Outline } from '../../../engine/outline.ts';
import { type Remapping, type Scope, scopesOf, topScope } from '../../../engine/scope.ts';
import { type PortValue, portValue } from '../../../model/ports.ts';
import type { Project, TreeNode } from '../../../model/project.ts';
import { keyIn, parseBoolean } from '../literals.ts';
import { typeOf } from '../node-set.ts';
import { builtInPort, declarationOf, isPortName, modelledType } from '../ports.ts';
import { isInVersion, versionOf } from '../version.ts';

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
    const key = namesKeys ? value : value === '=' ? undefined : keyIn(name, value, version);
    if (key === undefined) literals.set(name, value);
    else aliases.set(name, key);
    // Version 3 stores each literal as it reads the attributes, so those after __autoremap land outside.
    if (key === undefined && version === 3 && isOpen && placeOf(name) > placeOf('__autoremap'))
      aliases.set(name, name);
  }
  return { aliases, literals, autoremaps: isOpen, hasPlainKeys: version === 3 };
}

export interface KeyedPort {
  readonly name: string;
  readonly key: string;
  /** Undefined if it takes any type, or one that is not known. */
  readonly type: string | undefined;
  /** Only a model says what its type is. */
  readonly isModelled: boolean;
}

/** The ports that create their entries as the node is loaded. The library takes them in no set order, so the strictest come first. */
export function keyedPortsOf(project: Project, node: TreeNode): KeyedPort[] {
  const laxity = ({ type }: KeyedPort): number => Number(type === undefined || type === 'string');
  return keyedPorts(project, node).toSorted((first, second) => laxity(first) - laxity(second));
}

function keyedPorts(project: Project, node: TreeNode): KeyedPort[] {
  const [type, version] = [typeOf(node), versionOf(project)];
  if (type?.role === 'reference') return [];
  return (node.ports ?? []).flatMap(({ name, value }) => {
    const key = isPortName(name) ? keyIn(name, value, version) : undefined;
    if (key === undefined) return [];
    const known = isInVersion(type, version) ? builtInPort(type, name) : undefined;
    if (!known) return { name, key, type: modelledType(project, node, name), isModelled: true };
    return {
      name,
      key,
      type: known.untyped ? undefined : known.type!.replace(/^(script|key)$/, 'string'),
      isModelled: false,
    };
  });
}

/** The key that `setOutput` writes, as the node or else its model names it. Version 3 needs no braces. */
export function outputKeyOf(project: Project, node: TreeNode, port: string): string | undefined {
  const declared = declarationOf(project, node)?.ports?.find(({ name }) => name === port);
  const [text, version] = [portValue(node.ports, port) ?? declared?.default, versionOf(project)];
  if (!text) return undefined;
  return keyIn(port, text, version) ?? (version === 3 ? text : undefined);
}

/** By node index, the blackboard that the node sees. */
export function scopesIn(project: Project, outline: Outline): Scope[] {
  return scopesOf(outline, ({ node }) => remappingOf(project, node), topScope(versionOf(project) === 3));
}
