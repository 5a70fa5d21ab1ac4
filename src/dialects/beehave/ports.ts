import { locate, nodesOf } from '../../model/lookup.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { Port } from '../../model/ports.ts';
import type { Project, Tree, TreeNode } from '../../model/project.ts';
import { beehaveNodes } from './node-set.ts';
import { WEIGHT } from './nodes/record.ts';
import { notationOf } from './notation.ts';
import { Built, storedText } from './properties.ts';

/** By the name of a script or a scene: the properties that the tree's uses of it store, each with one value. */
const propertiesUsedIn = memoByIdentity((tree: Tree) => {
  const used = new Map<string, Map<string, string>>();
  for (const { node } of nodesOf(tree).values()) {
    if (node.name === undefined || !node.ports) continue;
    if (!used.has(node.name)) used.set(node.name, new Map());
    for (const { name, value } of node.ports) if (name !== WEIGHT.name) used.get(node.name)!.set(name, value);
  }
  return used;
});

export function hasWeight(project: Project, node: TreeNode): boolean {
  const parent = locate(project, node.id)?.parent?.node;
  return !!parent && new Built(project, beehaveNodes, parent).value('use_weights') !== undefined;
}

/** Its built-in properties, its script's, any stored on nodes of the same name, and its weight if its parent shuffles. */
export function portsOf(project: Project, node: TreeNode): Port[] {
  // What a script acts like is not the script, so it adds no property here.
  const built = new Built({ ...project, behaviours: [] }, beehaveNodes, node);
  const declared = project.tasks.find(({ name }) => name === built.node.name)?.ports ?? [];
  const examples = new Map(
    project.trees.flatMap((tree) => [...(propertiesUsedIn(tree).get(node.name ?? '') ?? [])]),
  );
  const names = [...built.ports.map(({ name }) => name), ...examples.keys()];
  const ports = new Map<string, Port>();
  for (const port of [
    ...built.properties,
    ...declared,
    ...(hasWeight(project, node) ? [WEIGHT] : []),
    ...names.map((name): Port => ({ name })),
  ]) {
    if (ports.has(port.name)) continue;
    // What an instance does not set is what its scene's root has.
    const inherited = built.ports.slice(node.ports?.length).find(({ name }) => name === port.name);
    const shown = inherited ? { ...port, default: inherited.value } : port;
    const notation = notationOf(shown, storedText(node.ports, port.name), examples.get(port.name));
    ports.set(port.name, notation ? { ...shown, notation } : shown);
  }
  return [...ports.values()];
}
