import { nameInTree } from '../../engine/tree-scope.ts';
import { updateTree } from '../../model/edits/update.ts';
import { isSameData } from '../../model/header.ts';
import { isTreeKey } from '../../model/key-types.ts';
import { nodesOf, treeById } from '../../model/lookup.ts';
import { type NodeSet, roleOf } from '../../model/node-type.ts';
import { Refusal } from '../../model/problem.ts';
import type { Id, Project, Tree } from '../../model/project.ts';
import type { Rename } from '../../model/rename.ts';
import { WORLD_KEYS } from '../../model/world.ts';
import { behaviourIn } from '../behaviours.ts';
import { renameOwnKey } from './declarations.ts';
import { UNUSED_NAME, renameInTrees } from './uses.ts';

/** A key of an agent's blackboard, after a rename of one of the tree's parameters and locals. */
function renameStoredKey(key: string, tree: Tree, { from, to }: Rename): string {
  return nameInTree(tree, key) === from ? key.slice(0, -from.length) + to : key;
}

function requireFreeName(project: Project, dialect: NodeSet, tree: Tree, { from, to }: Rename): void {
  if (to === '') throw new Refusal('It needs a name.');
  if (to.includes('.')) throw new Refusal(`"${to}" would be read as a field. Leave out the dot.`);
  if (isTreeKey(tree, to))
    throw new Refusal(`Tree "${tree.name}" already has a parameter or a local named "${to}".`);
  const isUsed = (key: string): boolean =>
    !isSameData(project, renameInTrees(project, dialect, { kind: 'key', from: key, to: UNUSED_NAME }, tree));
  // Naming a new parameter or local after a key is how a tree comes to have that key as its own.
  if (isUsed(from) && isUsed(to))
    throw new Refusal(`Tree "${tree.name}" uses the key "${to}", which that name would hide.`);
  const reserved = WORLD_KEYS.find((key) => key === from || key === to);
  const callsWorld = [...nodesOf(tree).values()].some(
    ({ node }) => roleOf(node, dialect) === 'task' && behaviourIn(project, node.name ?? '')?.kind === 'world',
  );
  if (reserved && callsWorld)
    throw new Refusal(`The world reads and writes the key "${reserved}" by that name.`);
}

/** Gives a parameter or a local its new name. Its uses in that tree follow, so that the project runs as it did. */
export function renameTreeKey(
  project: Project,
  dialect: NodeSet,
  treeId: Id,
  from: string,
  to: string,
): Project {
  const tree = treeById(project, treeId);
  if (!tree) throw new Refusal('That tree no longer exists.');
  if (from === to) return project;
  const rename: Rename = { kind: 'key', from, to };
  requireFreeName(project, dialect, tree, rename);
  const followed = renameInTrees(project, dialect, rename, tree);
  const scenarios = followed.scenarios.map((scenario) => ({
    ...scenario,
    inputs: scenario.inputs.map((input) =>
      input.kind === 'write' ? { ...input, key: renameStoredKey(input.key, tree, rename) } : input,
    ),
  }));
  return updateTree({ ...followed, scenarios }, treeId, (one) => renameOwnKey(one, rename));
}
