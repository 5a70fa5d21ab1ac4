import { renameTree } from '../../../model/edits/naming.ts';
import { freeTreeName } from '../../../model/edits/trees.ts';
import { type Located, nodesOf, treeNamed } from '../../../model/lookup.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import { isUsersOwn } from '../../../model/node-type.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Project, Tree, TreeNode } from '../../../model/project.ts';
import { referencesIn } from '../../../model/references.ts';
import { canBeTag } from '../format/read.ts';
import { ID_RULE, hasRefusedCharacter, idsInUse, isNodeId, isRefusedId } from '../names.ts';
import { btcppNodes, typeOf } from '../node-set.ts';
import { NAV2 } from '../nodes/nav2.ts';
import { builtInPort, declarationOf } from '../ports.ts';
import { isInVersion, versionOf } from '../version.ts';
import { type Finding, error, warning } from './finding.ts';

function treeIdFinding(project: Project, id: string): Finding | undefined {
  if (isRefusedId(id)) return warning('bad-name', `4.10 will not load a tree named "${id}". ${ID_RULE}`);
  if (!isNodeId(project, btcppNodes, id)) return undefined;
  // A model may be stale, and not every robot registers Nav2's nodes.
  const type = btcppNodes.nodeTypes.get(id);
  const isSure = (type && !NAV2.includes(type)) || idsInUse(project.trees).has(id);
  return (isSure ? error : warning)(
    'reserved-name',
    `Tree "${id}" has the ID of a node, so the library will not load it.`,
  );
}

function treeIds(project: Project): Problem[] {
  return project.trees.flatMap((tree) => {
    const absent = referencesIn(project, tree, btcppNodes).flatMap(({ node, target }): Problem[] => {
      // The spelling of an ID is reported once, in the file that has the tree.
      const finding = !target && node.name && !isRefusedId(node.name) && treeIdFinding(project, node.name);
      return finding ? [{ ...finding, tree: tree.id, node: node.id }] : [];
    });
    const finding = treeIdFinding(project, tree.name);
    if (!finding) return absent;
    const name = freeTreeName(project, btcppNodes, tree.name);
    const fix = {
      label: `Rename it ${name}`,
      apply: (now: Project) => renameTree(now, btcppNodes, tree.id, name),
    };
    return [{ ...finding, fix, tree: tree.id }, ...absent];
  });
}

/** The library reads the models of subtrees, unlike the others. */
function subtreePortNames(project: Project): Problem[] {
  const isRefused = (name: string): boolean =>
    hasRefusedCharacter(name) || /^(\d|(name|ID|_autoremap)$)/.test(name) || !!builtInPort(undefined, name);
  return project.tasks.flatMap(({ name: tree, kind, ports = [] }) =>
    (kind === 'tree' ? ports.filter(({ name }) => isRefused(name)) : []).map(({ name }) => ({
      ...error(
        'bad-name',
        `The library will not load the model of ${tree}, since a port cannot be named "${name}".`,
      ),
      tree: treeNamed(project, tree)?.id,
    })),
  );
}

const ownNodesIn = memoByIdentity((tree: Tree): Located[] =>
  [...nodesOf(tree).values()].filter(({ node, live }) => live && node.name && isUsersOwn(typeOf(node))),
);

const BUILT_IN_BY_LOWER_CASE = new Map(
  [...btcppNodes.nodeTypes.values()]
    .filter((type) => !isUsersOwn(type))
    .map((type) => [type.type.toLowerCase(), type]),
);

function otherCase(project: Project, node: TreeNode): Finding | undefined {
  const meant = BUILT_IN_BY_LOWER_CASE.get(node.name!.toLowerCase());
  if (!meant || !isInVersion(meant, versionOf(project)) || declarationOf(project, node)?.ports)
    return undefined;
  const message = `IDs are case-sensitive, so this is not ${meant.type}. The file loads only if the robot registers ${node.name}.`;
  return warning('bad-name', message);
}

function ownIds(project: Project): Problem[] {
  const firstUses = new Map<string, TreeNode>();
  const findingOf = ({ node, parent }: Located): Finding | undefined => {
    const [id, first] = [node.name!, firstUses.get(node.name!)];
    if (!first) firstUses.set(id, node);
    if (versionOf(project) === 4 && parent?.node.type === 'ReactiveSequence' && !canBeTag(id))
      return error(
        'bad-name',
        'Directly under a ReactiveSequence, 4.10 loads only a node whose ID can be its tag. Use letters, digits and "_", and not Root.',
      );
    if (!first) return otherCase(project, node);
    if ((first.type === 'Action') === (node.type === 'Action')) return undefined;
    return error(
      'mixed-kinds',
      'This ID is both a leaf and a parent, but the robot can register it only once.',
    );
  };
  return project.trees.flatMap(ownNodesIn).flatMap((located) => {
    const [finding, { node, tree }] = [findingOf(located), located];
    return finding
      ? { ...finding, message: `${node.name}: ${finding.message}`, tree: tree.id, node: node.id }
      : [];
  });
}

/** The IDs and names that the library refuses, which depend on all of the trees. */
export function checkNames(project: Project): Problem[] {
  return [
    ...(versionOf(project) === 4 ? [...treeIds(project), ...subtreePortNames(project)] : []),
    ...ownIds(project),
  ];
}
