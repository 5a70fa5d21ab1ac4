import { entryTree } from '../model/lookup.ts';
import type { NodeSet } from '../model/node-type.ts';
import type { Project, TreeNode } from '../model/project.ts';

function sameBranch(first: TreeNode | null, second: TreeNode | null): boolean {
  if (first === second || !first || !second) return first === second;
  return (
    first.id === second.id &&
    first.type === second.type &&
    first.name === second.name &&
    first.disabled === second.disabled &&
    JSON.stringify([first.args, first.ports]) === JSON.stringify([second.args, second.ports]) &&
    first.children.length === second.children.length &&
    first.children.every((child, position) => sameBranch(child, second.children[position]!))
  );
}

/** What else decides how the trees are compiled. */
function shapingOf({ settings, behaviours }: Project): unknown {
  return [settings, behaviours.filter(({ kind }) => kind === 'actsLike')];
}

/** Whether a run of one project can go on as a run of the other: labels, layout and loose branches aside. */
export function sameLogic(first: Project, second: Project, dialect: NodeSet): boolean {
  if (first === second) return true;
  return (
    entryTree(first, dialect)?.id === entryTree(second, dialect)?.id &&
    first.world === second.world &&
    JSON.stringify(shapingOf(first)) === JSON.stringify(shapingOf(second)) &&
    second.blackboard.every(({ key }) => first.blackboard.some((entry) => entry.key === key)) &&
    first.trees.length === second.trees.length &&
    first.trees.every(
      ({ name, root }, at) => name === second.trees[at]!.name && sameBranch(root, second.trees[at]!.root),
    )
  );
}
