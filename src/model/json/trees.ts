import type { Argument } from '../argument.ts';
import { derivedIds } from '../ids.ts';
import { InputError, type Place } from '../problem.ts';
import type { Id, Tree, TreeNode } from '../project.ts';

/** A node as a file holds it: whatever is empty, and the id, may be left out. */
export interface NodeJson extends Omit<TreeNode, 'id' | 'disabled' | 'args' | 'children'> {
  readonly id?: string;
  readonly disabled?: boolean;
  readonly args?: readonly Argument[];
  readonly children?: readonly NodeJson[];
}

export interface TreeJson extends Omit<Tree, 'id' | 'root' | 'loose'> {
  readonly id?: string;
  readonly root?: NodeJson | null;
  readonly loose?: readonly NodeJson[];
}

export interface ReadTrees {
  readonly trees: Tree[];
  /** The new id of each thing whose written id was already taken by another file. */
  readonly renamed: ReadonlyMap<string, Id>;
}

/** Where a tree's definition (position 0) or its n-th node in reading order (position n) stands. */
export type TreePlaces = (tree: number, position: number) => Place;

function branchesOf({ root, loose = [] }: TreeJson): NodeJson[] {
  return root ? [root, ...loose] : [...loose];
}

function writtenIds(trees: readonly TreeJson[], placeOf: TreePlaces): Set<string> {
  const ids = new Set<string>();
  trees.forEach((tree, index) => {
    let position = 0;
    const visit = (id: string | undefined, below: readonly NodeJson[] = []): void => {
      if (id !== undefined && ids.has(id)) {
        const message = `The id "${id}" is used more than once. Change it, or leave it out.`;
        throw new InputError('duplicate-id', message, placeOf(index, position));
      }
      if (id !== undefined) ids.add(id);
      position++;
      for (const node of below) visit(node.id, node.children);
    };
    visit(tree.id, branchesOf(tree));
  });
  return ids;
}

/** Fills in what the file left out. No id is one of `taken`, and all are added to it. */
export function treesFromJson(json: readonly TreeJson[], taken: Set<string>, placeOf: TreePlaces): ReadTrees {
  const kept = new Set([...writtenIds(json, placeOf)].filter((id) => !taken.has(id)));
  for (const id of kept) taken.add(id);
  const nextId = derivedIds(taken);
  const renamed = new Map<string, Id>();
  const trees = json.map((tree): Tree => {
    let position = -1;
    const idFor = (written: string | undefined): Id => {
      position++;
      if (written !== undefined && kept.has(written)) return written as Id;
      const id = nextId(tree.name, position);
      if (written !== undefined) renamed.set(written, id);
      return id;
    };
    const toNode = ({ id, disabled, args = [], children = [], ...rest }: NodeJson): TreeNode => ({
      id: idFor(id),
      ...rest,
      ...(disabled && { disabled }),
      args,
      children: children.map(toNode),
    });
    const { id, root, loose = [], ...rest } = tree;
    return { id: idFor(id), ...rest, root: root ? toNode(root) : null, loose: loose.map(toNode) };
  });
  return { trees, renamed };
}
