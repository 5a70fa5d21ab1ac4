// The check for a subtree that reads a key which only its caller has.
import { nodesOf, treeNamed } from '../../../model/lookup.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import { titleOf } from '../../../model/node-type.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Project, Tree, TreeNode } from '../../../model/project.ts';
import { analyseReferences, referencesIn } from '../../../model/references.ts';
import { chosenBehaviour } from '../../../model/task-behaviour.ts';
import { btcppNodes, typeOf } from '../node-set.ts';
import { accessesOf, declarationOf } from '../ports.ts';
import { ENUM_NAME } from '../run/entries.ts';
import { remappingOf } from '../run/scope.ts';
import { versionOf } from '../version.ts';
import { portFix, warning } from './finding.ts';

/** `either` is a port of the robot's own whose direction no model gives. */
type Use = 'read' | 'write' | 'either';

/** By key, how each node that names it uses it. */
type Uses = Map<string, Use[]>;

/** A call cannot map a key whose name means something else as an attribute, or cannot be one. */
const MAPPABLE = /^(?!(name|ID)$)[A-Za-z][\w-]*$/;

function add(uses: Uses, key: string, more: readonly Use[]): void {
  if (!uses.has(key)) uses.set(key, []);
  uses.get(key)!.push(...more.slice(0, 2), ...(more.includes('write') ? (['write'] as const) : []));
}

function usesByNode(project: Project, node: TreeNode): [string, Use][] {
  return (node.ports ?? []).flatMap((port) => {
    const accesses = accessesOf(btcppNodes, { ...node, ports: [port] });
    if (node.name === undefined || port.name.startsWith('_')) return accesses.map((access) => [...access]);
    const { direction } = declarationOf(project, node)?.ports?.find(({ name }) => name === port.name) ?? {};
    const isWritten = chosenBehaviour(project.behaviours, node.name, node.id)?.writes?.some(
      (write) => 'port' in write && write.port === port.name,
    );
    const use = direction ? (direction === 'in' ? 'read' : 'write') : isWritten ? 'write' : 'either';
    return accesses.slice(0, 1).map(([key]): [string, Use] => [key, use]);
  });
}

/** By declarations and stubs, the uses by a tree's own nodes. Those of its calls depend on other trees. */
const ownUses = memoByIdentity((_tasks: Project['tasks']) =>
  memoByIdentity((_stubs: Project['behaviours']) => new WeakMap<Tree, [string, Use][]>()),
);

/** What is done with the keys of the tree's own blackboard, by it and through its calls. `known` has the trees that it runs. */
function usesIn(project: Project, tree: Tree, known: ReadonlyMap<Tree, Uses>): Uses {
  const cache = ownUses(project.tasks)(project.behaviours);
  if (!cache.has(tree)) {
    const nodes = [...nodesOf(tree).values()].filter(
      ({ node, live }) => live && node.ports && typeOf(node)?.role !== 'reference',
    );
    cache.set(
      tree,
      nodes.flatMap(({ node }) => usesByNode(project, node)),
    );
  }
  const uses: Uses = new Map();
  for (const [key, use] of cache.get(tree)!) add(uses, key, [use]);
  for (const { node, target } of referencesIn(project, tree, btcppNodes)) {
    const remapping = remappingOf(project, node);
    const inner = target && known.get(target);
    for (const [name, key] of remapping?.aliases ?? [])
      add(uses, key, inner ? (inner.get(name) ?? []) : ['write']);
    if (remapping && !remapping.autoremaps) continue;
    for (const [key, more] of inner ?? [])
      if (!remapping?.aliases.has(key) && !remapping?.literals.has(key)) add(uses, key, more);
  }
  return uses;
}

/** One warning for each call, which names all the keys that it fails to pass on. */
export function unmappedKeys(project: Project): Problem[] {
  if (project.trees.length < 2) return [];
  const uses = new Map<Tree, Uses>();
  for (const tree of analyseReferences(project, btcppNodes).expanded.keys())
    uses.set(tree, usesIn(project, tree, uses));
  const written = project.behaviours.flatMap(({ writes = [] }) => writes.filter((write) => 'key' in write));
  const given = new Set([...project.blackboard, ...written].map(({ key }) => key));
  return project.trees.flatMap((tree) =>
    referencesIn(project, tree, btcppNodes).flatMap(({ node }): Problem[] => {
      const remapping = remappingOf(project, node);
      const inner = uses.get(treeNamed(project, node.name)!);
      if (!inner || !remapping || remapping.autoremaps) return [];
      const isOutside = (key: string): boolean =>
        !!uses
          .get(tree)!
          .get(key)
          ?.some((use) => use !== 'read') || given.has(key);
      // Of several nodes with ports of unknown direction, one may write the key for the others.
      const isOnlyRead = (all: readonly Use[]): boolean =>
        all.every((use) => use === 'read') || (all.length === 1 && all[0] === 'either');
      const keys = [...inner].flatMap(([key, all]) => {
        const isPassed =
          key.startsWith('@') ||
          ENUM_NAME.test(key) ||
          remapping.aliases.has(key) ||
          remapping.literals.has(key);
        return !isPassed && all.length > 0 && isOnlyRead(all) && isOutside(key) ? key : [];
      });
      if (keys.length === 0) return [];
      const inBraces = versionOf(project) === 4 || node.type !== 'SubTree';
      const fixes = keys.map((key) => portFix('', node, key, inBraces ? `{${key}}` : key));
      const fix = {
        label: keys.length > 1 ? 'Map them' : `Map ${keys[0]}`,
        apply: (edited: Project) => fixes.reduce((changed, { apply }) => apply(changed), edited),
      };
      const message = `${titleOf(node, btcppNodes)} reads ${keys.join(', ')}, which this call does not map. A subtree has a blackboard of its own.`;
      const offered = keys.every((key) => MAPPABLE.test(key)) ? fix : undefined;
      return [{ ...warning('unmapped-key', message, offered), tree: tree.id, node: node.id }];
    }),
  );
}
