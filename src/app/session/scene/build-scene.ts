import type { InstanceKey } from '../../../engine/outline.ts';
import type { Dialect } from '../../../model/dialect.ts';
import { LIMITS } from '../../../model/limits.ts';
import { entryTree, layoutById, nodesOf, treeById, treeNamed } from '../../../model/lookup.ts';
import { childCaption } from '../../../model/mention.ts';
import { roleOf } from '../../../model/node-type.ts';
import type { Id, NodeLayout, Note, Point, Project, Tree, TreeNode } from '../../../model/project.ts';
import { GAP, arrange } from './arrange.ts';
import { type Caption, type Card, type CardSize, cardOf, nodeText, treeText } from './card.ts';
import { Draft } from './draft.ts';
import { type Rect, boundsOf, grow, overlaps, turn, turnPoint } from './geometry.ts';
import { PACK, type Packing, ROOMY, placePacked } from './packing.ts';
import type { Scene, SceneNote } from './scene.ts';
import { wrapText } from './text-width.ts';

const ORIGIN: Point = { x: 0, y: 0 };
export const NOTE = { width: 220, padding: 10, fontSize: 12, line: 17, mostLines: 60 } as const;

interface Cards {
  readonly inputs: readonly unknown[];
  readonly bySize: Record<CardSize, WeakMap<TreeNode, { readonly card: Card; readonly remark?: string }>>;
}

/** By a project's tasks, so that showing another project, or an earlier state of this one, evicts nothing. */
const cardCaches = new WeakMap<Project['tasks'], Cards>();

/** A node's card lasts until the node changes, or something that cards show about tasks. */
function cardCache({ tasks, behaviours, world, trees }: Project): Cards['bySize'] {
  const inputs = [
    behaviours,
    !!world,
    JSON.stringify(trees.map(({ name, parameters }) => [name, parameters])),
  ];
  if (!cardCaches.get(tasks)?.inputs.every((input, position) => input === inputs[position])) {
    const bySize = {
      roomy: new WeakMap(),
      compact: new WeakMap(),
      dense: new WeakMap(),
      whole: new WeakMap(),
    };
    cardCaches.set(tasks, { inputs, bySize });
  }
  return cardCaches.get(tasks)!.bySize;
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

/** How far a box must move down to cover none of the others. */
function shiftClearOf(box: Rect, others: readonly Rect[]): number {
  const bounds = grow(box, GAP.sibling / 4);
  const column = others.filter(({ x, width }) => x < bounds.x + bounds.width && bounds.x < x + width);
  let { y } = bounds;
  for (const other of column.toSorted((first, second) => first.y - second.y)) {
    if (overlaps({ ...bounds, y }, other)) y = other.y + other.height + GAP.sibling;
  }
  return y - bounds.y;
}

/** Whether the node is drawn touching its child. */
export function isJoinable(node: TreeNode, dialect: Dialect): boolean {
  return node.children.length === 1 && roleOf(node, dialect) === 'decorator';
}

/** False where the user has chosen a direction, or has arranged the tree by hand. */
export function isPackable({ layout }: Project, tree: Tree): boolean {
  const isMoved = ({ id, at }: NodeLayout): boolean =>
    !!at && !!nodesOf(tree).get(id) && !tree.loose.some((top) => top.id === id);
  return !layout.direction && !layout.nodes.some(isMoved);
}

export interface SceneOptions {
  /** Shows every referenced tree in place and unfolds every branch. */
  readonly expandAll?: boolean;
  /** Which branches and references are open, where that is not as the project's layout has it. */
  readonly folds?: ReadonlyMap<Id, boolean>;
  /** Without it, or where the tree is not packable, the scene is a roomy graph. */
  readonly packing?: Packing;
  /** Cuts no text. */
  readonly isWhole?: boolean;
  /** As in `ChangeMarks`. */
  readonly unnumbered?: ReadonlySet<Id>;
  /** As `remarksOf` gives them. */
  readonly remarks?: ReadonlyMap<Id, string>;
}

export function buildScene(
  project: Project,
  treeId: Id,
  dialect: Dialect,
  options: SceneOptions = {},
): Scene {
  const { expandAll, folds, isWhole, remarks, unnumbered } = options;
  const { direction = 'right' } = project.layout;
  const tree = treeById(project, treeId);
  const packing = (tree && isPackable(project, tree) && options.packing) || ROOMY;
  const [isPacked, size] = [packing.size !== 'roomy', isWhole ? 'whole' : packing.size];
  const layout = layoutById(project.layout);
  const cards = cardCache(project)[size];
  const drafts: Draft[] = [];
  const byKey = new Map<InstanceKey, Draft>();

  const add = (id: Id, card: Card, parent: Draft | undefined, via?: InstanceKey, node?: TreeNode): Draft => {
    const moved = parent && !isPacked && layout.get(id)?.at;
    const draft = new Draft(
      id,
      card,
      parent,
      via,
      node,
      moved ? turnPoint(moved, direction) : ORIGIN,
      direction,
    );
    draft.joined = !moved && parent?.card.shape === 'decorator' && parent.node!.children.length === 1;
    if (draft.joined && direction === 'right') {
      const height = Math.max(draft.height, parent!.height);
      for (let card: Draft | undefined = draft; card; card = card.joined ? card.parent : undefined)
        card.height = height;
    }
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
    caption?: Caption,
  ): Draft => {
    const remark = remarks?.size ? remarks.get(node.id) : undefined;
    let known = cards.get(node);
    const had = known?.card.caption;
    if (
      !known ||
      known.remark !== remark ||
      had?.text !== caption?.text ||
      had?.isScore !== caption?.isScore
    ) {
      const card = cardOf({ ...nodeText(node, dialect, project, remark), caption }, size);
      cards.set(node, (known = { card, remark }));
    }
    const draft = add(node.id, known.card, parent, via, node);
    const target = draft.card.shape === 'reference' ? treeNamed(project, node.name) : undefined;
    if (target?.root) {
      const fits = !open.includes(target) && drafts.length < LIMITS.nodes && depth < LIMITS.nesting;
      draft.closed = !(fits && (expandAll || (folds?.get(node.id) ?? layout.get(node.id)?.expanded)));
      if (!draft.closed) addBranch(target.root, draft, draft.key, [...open, target], depth + 1);
    } else if (node.children.length > 0 && !expandAll)
      draft.closed = !(folds?.get(node.id) ?? !(packing.folded.has(node.id) || layout.get(node.id)?.folded));
    let [order, position] = [0, 0];
    const type = dialect.nodeTypes.get(node.type);
    for (const child of draft.closed ? [] : node.children) {
      const hasPlace = !unnumbered?.has(child.id);
      const text = hasPlace && childCaption(node, type, position++);
      const own = text ? { text, isScore: type?.rest?.holds === 'expression' } : undefined;
      const added = addBranch(child, draft, via, open, depth + 1, own);
      if (node.children.length > 1 && !child.disabled && hasPlace) added.order = ++order;
    }
    return draft;
  };

  const place = (top: Draft, { x, y }: Point): unknown =>
    isPacked ? placePacked(top, { x, y }, packing) : arrange(top, { x, y: y + top.height / 2 });

  if (tree) {
    const text = treeText(tree, tree === entryTree(project, dialect), remarks?.get(tree.id));
    // A file's heading comment is left off the tree's name card, and shown on hover.
    const head = add(
      tree.id,
      { ...cardOf({ ...text, comment: '' }, size), comment: text.comment },
      undefined,
    );
    if (tree.root) addBranch(tree.root, head, undefined, [tree], 1);
    place(head, { x: 0, y: -head.height / 2 });
    for (const branch of tree.loose) {
      const placed = [...drafts];
      const top = addBranch(branch, undefined, undefined, [tree], 1);
      const at = layout.get(branch.id)?.at;
      const corner = at ? turnPoint(at, direction) : { x: 0, y: bottomOf(placed) + 2 * GAP.sibling };
      place(top, corner);
      const shift = shiftClearOf(boundsOf(drafts.slice(placed.length)), placed);
      if (shift > 0) place(top, { x: corner.x, y: corner.y + shift });
    }
  }
  if (direction !== 'right') for (const draft of drafts) Object.assign(draft, turn(draft, direction));
  const chips = drafts
    .filter(({ closed }) => closed)
    .map(({ x, y, width, height }) =>
      direction === 'right'
        ? { x, y, width: width + PACK.chip, height }
        : { x, y, width, height: height + PACK.chip },
    );
  const notes: SceneNote[] = [];
  for (const note of project.layout.notes.filter((candidate) => candidate.tree === treeId)) {
    const box = placeNote(note);
    // The user put it beside a tree of another shape.
    const shift = isPacked || isWhole ? shiftClearOf(box, [...drafts, ...chips, ...notes]) : 0;
    notes.push({ ...box, y: box.y + shift });
  }
  return {
    tree,
    direction,
    isPacked,
    nodes: drafts,
    byKey,
    notes,
    bounds: boundsOf([...drafts, ...notes, ...chips]),
  };
}

function bottomOf(boxes: readonly Rect[]): number {
  const { y, height } = boundsOf(boxes);
  return y + height;
}
