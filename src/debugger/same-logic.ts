import { isSameData } from '../model/header.ts';
import { isSameList } from '../model/lists.ts';
import { entryTree } from '../model/lookup.ts';
import type { NodeSet } from '../model/node-type.ts';
import type { Project, TaskDeclaration, Tree, TreeNode } from '../model/project.ts';

/** Every field counts unless it is named, so one that is added to the model is never overlooked. */
function sameApartFrom<Item extends object>(
  first: Item,
  second: Item,
  fields: readonly (keyof Item)[],
): boolean {
  const all = Object.keys({ ...first, ...second }) as (keyof Item)[];
  return all.every((field) => fields.includes(field) || isSameData(first[field], second[field]));
}

function sameBranch(first: TreeNode | null, second: TreeNode | null): boolean {
  if (first === second || !first || !second) return first === second;
  return (
    sameApartFrom(first, second, ['label', 'comment', 'original', 'children']) &&
    isSameList(first.children, second.children, sameBranch)
  );
}

function sameTree(first: Tree, second: Tree): boolean {
  return sameApartFrom(first, second, ['id', 'loose', 'root']) && sameBranch(first.root, second.root);
}

function sameTask(first: TaskDeclaration, second: TaskDeclaration): boolean {
  return (
    sameApartFrom(first, second, ['description', 'ports']) &&
    isSameList(first.ports ?? [], second.ports ?? [], (one, other) =>
      sameApartFrom(one, other, ['description']),
    )
  );
}

/** The keys that are declared with more than a starting value and a description, with just that. */
function keyRules({ blackboard }: Project): object[] {
  return blackboard
    .map(({ value: _value, description: _description, ...rules }) => rules)
    .filter((rules) => Object.keys(rules).length > 1);
}

const UNUSED_BY_RUNS = ['schema', 'name', 'absent', 'scenarios', 'rules', 'layout'] as const;
const COMPARED_IN_PART = ['entry', 'trees', 'tasks', 'blackboard', 'behaviours'] as const;

/**
 * Whether a run of one project can go on as a run of the other. Labels, layout, loose branches and the starting
 * values of existing keys do not matter. Nor do tasks' behaviours, which a run looks up at each call.
 */
export function sameLogic(first: Project, second: Project, dialect: NodeSet): boolean {
  if (first === second) return true;
  const actedTypes = ({ behaviours }: Project): unknown =>
    behaviours.filter(({ kind }) => kind === 'actsLike');
  return (
    entryTree(first, dialect)?.id === entryTree(second, dialect)?.id &&
    isSameList(first.trees, second.trees, sameTree) &&
    isSameList(first.tasks, second.tasks, sameTask) &&
    second.blackboard.every(({ key }) => first.blackboard.some((entry) => entry.key === key)) &&
    isSameData(keyRules(first), keyRules(second)) &&
    isSameData(actedTypes(first), actedTypes(second)) &&
    sameApartFrom(first, second, [...UNUSED_BY_RUNS, ...COMPARED_IN_PART])
  );
}
