import { nodesOf } from '../../model/lookup.ts';
import { memoByIdentity } from '../../model/memo.ts';
import { type NodeSet, isUsersOwn } from '../../model/node-type.ts';
import type { Project, Tree } from '../../model/project.ts';
import type { BtcppNodeType } from './nodes/record.ts';
import { isInVersion, versionOf } from './version.ts';

const SEPARATORS = /[\0- \x7F<>&"'/\\:*?|.]+/;

export const ID_RULE = `An ID cannot be Root, or hold a space, a dot or any of < > & " ' / \\ : * ? |`;

export function hasRefusedCharacter(name: string): boolean {
  return SEPARATORS.test(name);
}

/** Whether 4.10 refuses it as the ID of a tree, or as a tag. The first releases of version 4 took any. */
export function isRefusedId(id: string): boolean {
  return hasRefusedCharacter(id) || id === 'Root' || id === 'root';
}

const idsIn = memoByIdentity(
  (tree: Tree): ReadonlySet<string> =>
    new Set(
      [...nodesOf(tree).values()].flatMap(({ node, live }) =>
        live && !node.type.startsWith('SubTree') ? (node.name ?? node.type) : [],
      ),
    ),
);

/** The IDs that the live nodes have, but for the calls. */
export const idsInUse = memoByIdentity(
  (trees: readonly Tree[]): ReadonlySet<string> => new Set(trees.flatMap((tree) => [...idsIn(tree)])),
);

/** Whether a node that is built in, used or declared has that ID. */
export function isNodeId(project: Project, nodes: NodeSet<BtcppNodeType>, id: string): boolean {
  const type = nodes.nodeTypes.get(id);
  return (
    (type && !isUsersOwn(type) && isInVersion(type, versionOf(project))) ||
    project.tasks.some(({ name, kind }) => name === id && kind !== 'tree') ||
    idsInUse(project.trees).has(id)
  );
}

/** "Plan and drive" becomes PlanAndDrive, and the ID of a node gains "Tree". Version 3 takes any name. */
export function loadableTreeName(project: Project, nodes: NodeSet<BtcppNodeType>, wanted: string): string {
  if (versionOf(project) === 3) return wanted;
  const [first, ...others] = wanted.split(SEPARATORS);
  let name = first + others.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
  while (!name || isRefusedId(name) || isNodeId(project, nodes, name)) name += 'Tree';
  return name;
}
