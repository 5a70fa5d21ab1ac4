import { actedType } from '../../engine/outline.ts';
import { nodesOf, treeNamed } from '../../model/lookup.ts';
import { memoByIdentity } from '../../model/memo.ts';
import { isUsersOwn } from '../../model/node-type.ts';
import type { Port, PortDeclaration, PortValue } from '../../model/ports.ts';
import type { Project, TaskDeclaration, Tree, TreeNode } from '../../model/project.ts';
import { keyIn } from './literals.ts';
import { btcppNodes } from './node-set.ts';
import { type Access, ScriptError, accessesIn, parseScript } from './script/parse.ts';
import { type BtcppNodeType, type BuiltInPort, CONDITION_PORTS } from './types/record.ts';
import { isInVersion, versionOf } from './version.ts';

export const scriptIn = memoByIdentity(({ value }: PortValue) => parseScript(value));

const declarationsByName = memoByIdentity(
  (tasks: readonly TaskDeclaration[]) => new Map(tasks.map((task) => [task.name, task])),
);

/** What the project's model says of one of the user's nodes, or of a subtree. */
export function declarationOf(project: Project, { name }: TreeNode): TaskDeclaration | undefined {
  return name === undefined ? undefined : declarationsByName(project.tasks).get(name);
}

export function typeOf(node: TreeNode): BtcppNodeType | undefined {
  return btcppNodes.nodeTypes.get(node.type);
}

export function builtInPort(type: BtcppNodeType | undefined, name: string): BuiltInPort | undefined {
  return [...(type?.ports ?? []), ...CONDITION_PORTS].find((port) => port.name === name);
}

/** Attributes that start with anything but a letter are the library's or a tool's. */
export function isPortName(name: string): boolean {
  return /^\p{L}/u.test(name);
}

/** By the name of a user's node or of a subtree: the ports that the tree's uses of it set. */
const portsUsedIn = memoByIdentity((tree: Tree) => {
  const used = new Map<string, Set<string>>();
  for (const { node } of nodesOf(tree).values()) {
    if (node.name === undefined || !node.ports) continue;
    if (!used.has(node.name)) used.set(node.name, new Set());
    for (const { name } of node.ports) if (isPortName(name)) used.get(node.name)!.add(name);
  }
  return used;
});

/** The keys of a tree that its caller could connect. */
const openKeysOf = memoByIdentity((tree: Tree) =>
  [...nodesOf(tree).values()].flatMap(({ node }) => accessesOf(node).map(([key]) => key)).filter(isPortName),
);

function inferredPorts(project: Project, node: TreeNode): PortDeclaration[] {
  const used = project.trees.flatMap((tree) => [...(portsUsedIn(tree).get(node.name ?? '') ?? [])]);
  const target = typeOf(node)?.role === 'reference' ? treeNamed(project, node.name) : undefined;
  return [...used, ...(target ? openKeysOf(target) : [])].map((name) => ({ name }));
}

function withChoices(port: PortDeclaration): Port {
  return port.type === 'bool' ? { ...port, choices: ['true', 'false'].map((value) => [value, value]) } : port;
}

/** Its built-in ports, then the model's or else those inferred from other uses, then any others that it sets. */
export function portsOf(project: Project, node: TreeNode): Port[] {
  const type = typeOf(node);
  const isSet = (name: string): boolean => !!node.ports?.some((port) => port.name === name);
  const applies = (port: BuiltInPort): boolean => isInVersion(port, versionOf(project)) || isSet(port.name);
  const isNamed = isUsersOwn(type) || type?.role === 'reference';
  const own = isNamed ? (declarationOf(project, node)?.ports ?? inferredPorts(project, node)) : [];
  const acted = type?.custom && actedType(project, node, btcppNodes);
  const others = (node.ports ?? []).flatMap(({ name }): Port[] => {
    if (builtInPort(undefined, name)) return [];
    return [isPortName(name) ? { name } : { name, group: 'Other attributes', minor: true }];
  });
  const ports = new Map<string, Port>();
  const builtIn = (acted || type)?.ports.filter(applies) ?? [];
  for (const port of [...builtIn, ...own.map(withChoices), ...others, ...CONDITION_PORTS.filter(applies)])
    if (!ports.has(port.name)) ports.set(port.name, port);
  return [...ports.values()];
}

function accessesOfPort(type: BtcppNodeType | undefined, port: PortValue): Access[] {
  const known = builtInPort(type, port.name);
  if (!known && !isPortName(port.name)) return [];
  const key = keyIn(port.name, port.value);
  if (key === undefined && known?.type === 'script') {
    const script = scriptIn(port);
    return script instanceof ScriptError ? [] : script.flatMap(accessesIn);
  }
  const name = key ?? (known?.type === 'key' ? port.value : '');
  if (!name) return [];
  // Only a model can tell which way the user's own ports go, so they count as both.
  const direction = known?.direction ?? 'inout';
  return [
    ...(direction === 'out' ? [] : [[name, 'read'] as const]),
    ...(direction === 'in' ? [] : [[name, 'write'] as const]),
  ];
}

/** As written, so that a key of the top-level blackboard keeps its "@". */
function accessesOf(node: TreeNode): Access[] {
  return (node.ports ?? []).flatMap((port) => accessesOfPort(typeOf(node), port));
}

export function keysOf(node: TreeNode): Access[] {
  const accesses = accessesOf(node).map(([key, access]): Access => [key.replace(/^@/, ''), access]);
  return [...new Map(accesses.map((access) => [access.join(' '), access])).values()];
}
