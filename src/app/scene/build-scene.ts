import { type InstanceKey, instanceKey } from '../../engine/outline.ts';
import type { Dialect } from '../../model/dialect.ts';
import { LIMITS } from '../../model/limits.ts';
import { entryTree, layoutById, treeById, treeNamed } from '../../model/lookup.ts';
import type { Id, Note, Point, Project, Tree, TreeNode } from '../../model/project.ts';
import { type Box, GAP, arrange } from './arrange.ts';
import { type Card, nodeCard, treeCard } from './card.ts';
import { type Rect, boundsOf, grow, overlaps, turn, turnPoint } from './geometry.ts';
import type { Scene, SceneNode, SceneNote } from './scene.ts';
import { wrapText } from './text-width.ts';

type Draft = { -readonly [Field in keyof SceneNode]: SceneNode[Field] } & Box & { children: Draft[] };

/** For the count that stands after a closed node. */
const CHIP_ROOM = 44;
const ORIGIN: Point = { x: 0, y: 0 };
export const NOTE = { width: 220, padding: 10, fontSize: 12, line: 17, mostLines: 60 } as const;

let cached = { inputs: [] as unknown[], cards: new WeakMap<TreeNode, Card>() };

/** A node's card lasts until the node changes, or something that cards show about tasks. */
function cardCache({ tasks, behaviours, world, trees }: Project): WeakMap<TreeNode, Card> {
  const inputs = [tasks, behaviours, !!world, trees.map(({ name }) => name).join('\n')];
  if (inputs.some((input, position) => input !== cached.inputs[position]))
    cached = { inputs, cards: new WeakMap() };
  return cached.cards;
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
}

export function buildScene(
  project: Project,
  treeId: Id,
  dialect: Dialect,
  { expandAll }: SceneOptions = {},
): Scene {
  const { direction } = project.layout;
  const tree = treeById(project, treeId);
  const layout = layoutById(project.layout);
  const cards = cardCache(project);
  const drafts: Draft[] = [];

  const add = (id: Id, card: Card, parent: Draft | undefined, via?: InstanceKey, node?: TreeNode): Draft => {
    const { width, height } = turn({ ...ORIGIN, width: card.width, height: card.height }, direction);
    const offset = turnPoint((parent && layout.get(id)?.at) ?? ORIGIN, direction);
    const dormant = parent ? parent.dormant || !!node?.disabled : !!node;
    const key = instanceKey(via, id);
    const draft: Draft = {
      key,
      id,
      via,
      node,
      card,
      parent,
      children: [],
      order: 0,
      dormant,
      closed: false,
      x: 0,
      y: 0,
      width,
      height,
      offset,
    };
    drafts.push(draft);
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
    if (!cards.has(node)) cards.set(node, nodeCard(node, dialect, project));
    const draft = add(node.id, cards.get(node)!, parent, via, node);
    const target = draft.card.shape === 'reference' ? treeNamed(project, node.name) : undefined;
    if (target?.root) {
      const fits = !open.includes(target) && drafts.length < LIMITS.nodes && depth < LIMITS.nesting;
      draft.closed = !(fits && (expandAll || layout.get(node.id)?.expanded));
      if (!draft.closed) addBranch(target.root, draft, draft.key, [...open, target], depth + 1);
    } else draft.closed = node.children.length > 0 && !expandAll && !!layout.get(node.id)?.folded;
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
    .map((draft) => ({
      ...draft,
      ...(direction === 'right' ? { width: draft.width + CHIP_ROOM } : { height: draft.height + CHIP_ROOM }),
    }));
  const byKey = new Map(drafts.map((draft) => [draft.key, draft]));
  return { tree, direction, nodes: drafts, byKey, notes, bounds: boundsOf([...drafts, ...notes, ...chips]) };
}

function bottomOf(boxes: readonly Rect[]): number {
  const { y, height } = boundsOf(boxes);
  return y + height;
}
