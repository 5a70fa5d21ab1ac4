import type { InstanceKey } from '../../../engine/outline.ts';
import type { Dialect } from '../../../model/dialect.ts';
import { LIMITS } from '../../../model/limits.ts';
import { entryTree, layoutById, treeById, treeNamed } from '../../../model/lookup.ts';
import type { Id, Note, Point, Project, Tree, TreeNode } from '../../../model/project.ts';
import { GAP, arrange } from './arrange.ts';
import { type Card, nodeCard, treeCard } from './card.ts';
import { Draft } from './draft.ts';
import { type Rect, boundsOf, grow, overlaps, turn, turnPoint } from './geometry.ts';
import type { Scene, SceneNote } from './scene.ts';
import { wrapText } from './text-width.ts';

/** For the count that stands after a closed node. */
const CHIP_ROOM = 44;
const ORIGIN: Point = { x: 0, y: 0 };
export const NOTE = { width: 220, padding: 10, fontSize: 12, line: 17, mostLines: 60 } as const;

/** By a project's tasks, so that showing another project, or an earlier state of this one, evicts nothing. */
const cardCaches = new WeakMap<Project['tasks'], { inputs: unknown[]; cards: WeakMap<TreeNode, Card> }>();

/** A node's card lasts until the node changes, or something that cards show about tasks. */
function cardCache({ tasks, behaviours, world, trees }: Project): WeakMap<TreeNode, Card> {
  const inputs = [behaviours, !!world, trees.map(({ name }) => name).join('\n')];
  if (!cardCaches.get(tasks)?.inputs.every((input, position) => input === inputs[position]))
    cardCaches.set(tasks, { inputs, cards: new WeakMap() });
  return cardCaches.get(tasks)!.cards;
}

export function noteLines(text: string): string[] {
  return wrapText(text, NOTE.fontSize, NOTE.width - 2 * NOTE.padding, NOTE.mostLines);
}

function placeNote(note: Note): SceneNote {
  return {
    note,
    ...note.at,
    width: NOTE.width,
    height: Math.max(2, noteLines(note.text).length) * NOTE.line + 2 * NOTE.padding,
  };
}

/** Moves a loose branch down until it covers none of the boxes placed before it. */
function clearOf(branch: readonly Draft[], placed: readonly Rect[]): void {
  const bounds = grow(boundsOf(branch), GAP.sibling / 4);
  const column = placed.filter(({ x, width }) => x < bounds.x + bounds.width && bounds.x < x + width);
  let { y } = bounds;
  for (const other of column.toSorted((first, second) => first.y - second.y)) {
    if (overlaps({ ...bounds, y }, other)) y = other.y + other.height + GAP.sibling;
  }
  for (const box of branch) box.y += y - bounds.y;
}

export interface SceneOptions {
  /** Shows every referenced tree in place and unfolds every branch. */
  readonly expandAll?: boolean;
  /** Which branches and references are open, where that is not as the project's layout has it. */
  readonly folds?: ReadonlyMap<Id, boolean>;
}

export function buildScene(
  project: Project,
  treeId: Id,
  dialect: Dialect,
  { expandAll, folds }: SceneOptions = {},
): Scene {
  const { direction } = project.layout;
  const tree = treeById(project, treeId);
  const layout = layoutById(project.layout);
  const cards = cardCache(project);
  const drafts: Draft[] = [];
  const byKey = new Map<InstanceKey, Draft>();

  const add = (id: Id, card: Card, parent: Draft | undefined, via?: InstanceKey, node?: TreeNode): Draft => {
    const moved = parent && layout.get(id)?.at;
    const offset = moved ? turnPoint(moved, direction) : ORIGIN;
    const draft = new Draft(id, card, parent, via, node, offset, direction);
    drafts.push(draft);
    byKey.set(draft.key, draft);
    parent?.children.push(draft);
    return draft;
  };

  const addBranch = (
    node: TreeNode,
    parent: Draft | undefined,
    via: InstanceKey | undefined,
    open: readonly Tree[],
    depth: number,
  ): Draft => {
    let card = cards.get(node);
    if (!card) cards.set(node, (card = nodeCard(node, dialect, project)));
    const draft = add(node.id, card, parent, via, node);
    const target = draft.card.shape === 'reference' ? treeNamed(project, node.name) : undefined;
    if (target?.root) {
      const fits = !open.includes(target) && drafts.length < LIMITS.nodes && depth < LIMITS.nesting;
      draft.closed = !(fits && (expandAll || (folds?.get(node.id) ?? layout.get(node.id)?.expanded)));
      if (!draft.closed) addBranch(target.root, draft, draft.key, [...open, target], depth + 1);
    } else
      draft.closed =
        node.children.length > 0 && !expandAll && !(folds?.get(node.id) ?? !layout.get(node.id)?.folded);
    let order = 0;
    for (const child of draft.closed ? [] : node.children) {
      const added = addBranch(child, draft, via, open, depth + 1);
      if (node.children.length > 1 && !child.disabled) added.order = ++order;
    }
    return draft;
  };

  if (tree) {
    const head = add(tree.id, treeCard(tree, tree === entryTree(project, dialect)), undefined);
    if (tree.root) addBranch(tree.root, head, undefined, [tree], 1);
    arrange(head, ORIGIN);
    for (const branch of tree.loose) {
      const placed = [...drafts];
      const top = addBranch(branch, undefined, undefined, [tree], 1);
      const at = layout.get(branch.id)?.at;
      const corner = at ? turnPoint(at, direction) : { x: 0, y: bottomOf(placed) + 2 * GAP.sibling };
      arrange(top, { x: corner.x, y: corner.y + top.height / 2 });
      clearOf(drafts.slice(placed.length), placed);
    }
  }
  if (direction !== 'right') for (const draft of drafts) Object.assign(draft, turn(draft, direction));
  const notes = project.layout.notes.filter((note) => note.tree === treeId).map(placeNote);
  const chips = drafts
    .filter(({ closed }) => closed)
    .map(({ x, y, width, height }) =>
      direction === 'right'
        ? { x, y, width: width + CHIP_ROOM, height }
        : { x, y, width, height: height + CHIP_ROOM },
    );
  return { tree, direction, nodes: drafts, byKey, notes, bounds: boundsOf([...drafts, ...notes, ...chips]) };
}

function bottomOf(boxes: readonly Rect[]): number {
  const { y, height } = boundsOf(boxes);
  return y + height;
}
