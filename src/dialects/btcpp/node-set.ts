import { treeNamed } from '../../model/lookup.ts';
import { memoByIdentity } from '../../model/memo.ts';
import type { NodeSet } from '../../model/node-type.ts';
import type { Project, Tree, TreeNode } from '../../model/project.ts';
import { onlyTopTree } from '../../model/references.ts';
import { loadableTreeName } from './names.ts';
import { BRANCHES } from './nodes/branches.ts';
import { DECORATORS } from './nodes/decorators.ts';
import { LEAVES } from './nodes/leaves.ts';
import { NAV2 } from './nodes/nav2.ts';
import { PARALLELS } from './nodes/parallels.ts';
import type { BtcppNodeType } from './nodes/record.ts';
import { SEQUENCES, TRY_CATCH } from './nodes/sequences.ts';

/** Version 3's own types come last, so that a search by role finds today's. */
const NODE_TYPES = [SEQUENCES, PARALLELS, BRANCHES, TRY_CATCH, DECORATORS, LEAVES, NAV2]
  .flat()
  .toSorted((first, second) => Number(first.version === 3) - Number(second.version === 3));

/** The node types of BehaviorTree.CPP and Nav2, each under its XML ID. */
export const btcppNodes: NodeSet<BtcppNodeType> = {
  id: 'btcpp',
  title: 'BehaviorTree.CPP',
  nodeTypes: new Map(NODE_TYPES.map((type) => [type.type, type])),
  defaultEntry: 'MainTree',
  openEnded: true,
  loadableTreeName: (project, wanted) => loadableTreeName(project, btcppNodes, wanted),
  likelyEntry: memoByIdentity(
    (project: Project): Tree | undefined =>
      onlyTopTree(project, btcppNodes) ?? treeNamed(project, btcppNodes.defaultEntry),
  ),
};

export function typeOf(node: TreeNode): BtcppNodeType | undefined {
  return btcppNodes.nodeTypes.get(node.type);
}
