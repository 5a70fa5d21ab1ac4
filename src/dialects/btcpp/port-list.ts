import { nodesOf, treeNamed } from '../../model/lookup.ts';
import { memoByIdentity } from '../../model/memo.ts';
import { isUsersOwn } from '../../model/node-type.ts';
import { type Port, type PortDeclaration, portValue } from '../../model/ports.ts';
import type { Project, Tree, TreeNode } from '../../model/project.ts';
import { keyIn } from './literals.ts';
import { btcppNodes, typeOf } from './node-set.ts';
import {
  type BuiltInPort,
  CONDITION_PORTS,
  accessesOf,
  builtInPort,
  declarationOf,
  isPortName,
} from './ports.ts';
import { isInRelease, releaseOf } from './release.ts';
import { isInVersion, versionOf } from './version.ts';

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
  [...nodesOf(tree).values()]
    .flatMap(({ node }) => accessesOf(btcppNodes, node).map(([key]) => key))
    .filter(isPortName),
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
  const applies = (port: BuiltInPort): boolean =>
    (isInVersion(port, versionOf(project)) && isInRelease(port, releaseOf(project)) && !port.replacedBy) ||
    isSet(port.name);
  const isNamed = isUsersOwn(type) || type?.role === 'reference';
  const own = isNamed ? (declarationOf(project, node)?.ports ?? inferredPorts(project, node)) : [];
  const others = (node.ports ?? []).flatMap(({ name }): Port[] => {
    if (builtInPort(undefined, name)) return [];
    return [isPortName(name) ? { name } : { name, group: 'Other attributes', minor: true }];
  });
  const ports = new Map<string, Port>();
  const builtIn = type?.ports.filter(applies) ?? [];
  for (const port of [...builtIn, ...own.map(withChoices), ...others, ...CONDITION_PORTS.filter(applies)])
    if (!ports.has(port.name)) ports.set(port.name, port);
  return [...ports.values()];
}

/** Those that its model or type says it writes or, where no direction is known, those that name a key. */
export function outputPortsOf(project: Project, node: TreeNode): string[] {
  const namesKey = (name: string): boolean =>
    keyIn(name, portValue(node.ports, name) ?? '', versionOf(project)) !== undefined;
  return portsOf(project, node)
    .filter(({ name, direction }) => isPortName(name) && (direction ? direction !== 'in' : namesKey(name)))
    .map(({ name }) => name);
}
