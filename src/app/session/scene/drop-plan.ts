import type { Dialect } from '../../../model/dialect.ts';
import { setNodeLayout } from '../../../model/edits/layout.ts';
import { checkPlacement } from '../../../model/edits/placement.ts';
import { connect, insertBranches, moveBranches } from '../../../model/edits/structure.ts';
import { layoutById } from '../../../model/lookup.ts';
import { Refusal } from '../../../model/problem.ts';
import type { Point, Project, TreeNode } from '../../../model/project.ts';
import { cardOf, nodeText } from './card.ts';
import {
  type Dragged,
  type DropTarget,
  type Marker,
  besideTarget,
  dropTargetAt,
  hasSiblingSlots,
  rootTarget,
} from './drop-target.ts';
import { type Rect, turn, turnPoint } from './geometry.ts';
import { nodeAt } from './hit-test.ts';
import { PACK, type Packing } from './packing.ts';
import { type Scene, type SceneNode, rowStartOf } from './scene.ts';

/** What releasing the pointer would do. */
export interface DropPlan {
  /** Says so in words or, if it is refused, gives the reason. */
  readonly label: string;
  readonly marker?: Marker;
  /** Absent if it is refused. */
  readonly apply?: (project: Project) => Project;
  /** What it changes in how a packed tree is shown. */
  readonly repack?: (packing: Packing) => Packing;
}

export interface DropContext {
  readonly project: Project;
  readonly dialect: Dialect;
  readonly scene: Scene;
  readonly point: Point;
  /** A few screen pixels, in canvas units. */
  readonly slop: number;
}

function unlessRefused(plan: DropPlan, check: () => unknown): DropPlan {
  try {
    check();
    return plan;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { label: error.message, marker: plan.marker };
  }
}

function planFor(
  { project, dialect }: DropContext,
  target: DropTarget,
  branches: readonly TreeNode[],
  apply: DropPlan['apply'],
): DropPlan {
  const { label, marker, placement } = target;
  return unlessRefused({ label, marker, apply }, () => checkPlacement(project, dialect, branches, placement));
}

export function planNewNode(context: DropContext, node: TreeNode): DropPlan | undefined {
  const { project, dialect, scene, point, slop } = context;
  const head = scene.nodes[0];
  if (!head) return undefined;
  const found = dropTargetAt(scene, dialect, point, slop, { branches: [node], carried: new Set() });
  const { width, height } = cardOf(nodeText(node, dialect, project), scene.isPacked ? 'compact' : 'roomy');
  const at = { x: Math.round(point.x - width / 2), y: Math.round(point.y - height / 2) };
  const loose: DropTarget = {
    placement: { kind: 'loose', tree: head.id, at },
    marker: { kind: 'gap', rect: { ...at, width, height } },
    label: 'Leave here as a loose branch',
  };
  const target = found ?? (scene.nodes.length === 1 ? rootTarget(head) : loose);
  return planFor(context, target, [node], (current) =>
    insertBranches(current, dialect, [node], target.placement),
  );
}

function middleOf(scene: Scene, rect: Rect): number {
  const { y, height } = turn(rect, scene.direction);
  return y + height / 2;
}

/** How many of the parent's children come before a point, in reading order. */
function childrenBefore(scene: Scene, { children }: SceneNode, point: Point): number {
  const { y } = turnPoint(point, scene.direction);
  const column =
    children.findLast((child) => child.x - PACK.indent <= point.x)?.column ?? children[0]?.column;
  return children.filter((child) =>
    child.column === column ? middleOf(scene, child) < y : child.column < column!,
  ).length;
}

/** The furthest sibling that the move carries the item past. */
function reorderTarget(
  scene: Scene,
  item: SceneNode,
  by: Point,
  { carried }: Dragged,
): DropTarget | undefined {
  if (!hasSiblingSlots(item)) return undefined;
  const { children } = item.parent;
  // A packed branch is in the column that its left edge is nearest to.
  const distanceTo = ({ x }: SceneNode): number => Math.abs(item.x + by.x - x);
  const closest = children.reduce((best, child) => (distanceTo(child) < distanceTo(best) ? child : best));
  const point = {
    x: scene.isPacked ? closest.x : item.x + by.x + item.width / 2,
    y: item.y + by.y + item.height / 2,
  };
  const [from, to] = [children.indexOf(item), childrenBefore(scene, item.parent, point)];
  const passed = children
    .slice(Math.min(from, to), Math.max(from, to))
    .filter((sibling) => !carried.has(sibling));
  const furthest = to <= from ? passed[0] : passed.at(-1);
  return furthest && hasSiblingSlots(furthest)
    ? besideTarget(scene, furthest, to <= from ? 'before' : 'after')
    : undefined;
}

function staysInPlace(tops: readonly SceneNode[], { placement }: DropTarget): boolean {
  const [item] = tops;
  if (tops.length > 1 || placement.kind !== 'child' || placement.parent !== item?.parent?.id) return false;
  const position = item.parent.children.indexOf(item);
  return placement.position === position || placement.position === position + 1;
}

function nudge(project: Project, tops: readonly SceneNode[], by: Point): Project {
  return tops.reduce((moved, item) => {
    const from = item.parent ? (layoutById(moved.layout).get(item.id)?.at ?? { x: 0, y: 0 }) : item;
    return setNodeLayout(moved, [item.id], {
      at: { x: Math.round(from.x + by.x), y: Math.round(from.y + by.y) },
    });
  }, project);
}

/** A packed branch can only make room above and to the left of itself, which never covers or passes another. */
function makeRoom(packing: Packing, tops: readonly SceneNode[], by: Point): Packing {
  const places = new Map(packing.places);
  for (const { key } of new Set(tops.map(rowStartOf))) {
    const { x, y } = places.get(key)?.moved ?? { x: 0, y: 0 };
    const moved = { x: Math.max(0, Math.round(x + by.x)), y: Math.max(0, Math.round(y + by.y)) };
    places.set(key, { ...places.get(key), moved });
  }
  return { ...packing, places };
}

/** `tops` are the branches being dragged, and `by` is how far they have come. */
export function planMove(
  context: DropContext,
  tops: readonly SceneNode[],
  dragged: Dragged,
  by: Point,
): DropPlan {
  const { dialect, scene, point, slop } = context;
  const under = dropTargetAt(scene, dialect, point, slop, dragged);
  const siblings = tops.every(({ parent }) => parent === tops[0]!.parent);
  const passing = siblings ? reorderTarget(scene, tops[0]!, by, dragged) : undefined;
  const target = under && !staysInPlace(tops, under) ? under : passing;
  if (!target) {
    const packed = tops.filter((top) => scene.isPacked && rowStartOf(top).parent);
    const free = tops
      .filter((top) => !packed.includes(top))
      .map((top) => (scene.isPacked ? rowStartOf(top) : top));
    const repack = packed.length > 0 ? (packing: Packing) => makeRoom(packing, packed, by) : undefined;
    return { label: '', apply: (project) => nudge(project, free, by), repack };
  }
  const ids = tops.map(({ id }) => id);
  return planFor(context, target, dragged.branches, (project) =>
    moveBranches(project, dialect, ids, target.placement),
  );
}

/** The place among the parent's children that a point lines up with. */
export function positionAt(scene: Scene, parent: SceneNode, point: Point): number | undefined {
  return parent.closed ? undefined : childrenBefore(scene, parent, point);
}

/** A wire drawn from one of the item's handles. There is no plan while its end is over empty canvas. */
export function planWire(
  { project, dialect, scene, point, slop }: DropContext,
  from: SceneNode,
  handle: 'outlet' | 'inlet',
): DropPlan | undefined {
  const other = nodeAt(scene, point, slop * 2);
  if (!other) return undefined;
  if (other === from) return { label: 'That would make a cycle: a node cannot be its own parent.' };
  const [parent, child] = handle === 'outlet' ? [from, other] : [other, from];
  const marker: Marker = { kind: 'node', item: other };
  if (!child.node) return { label: 'A tree starts at its name, which cannot have a parent.', marker };
  const position = positionAt(scene, parent, {
    x: child.x + (scene.isPacked ? 0 : child.width / 2),
    y: child.y + child.height / 2,
  });
  const apply = (current: Project): Project => connect(current, dialect, parent.id, child.id, position);
  return unlessRefused({ label: `Connect ${child.card.title} to ${parent.card.title}`, marker, apply }, () =>
    apply(project),
  );
}
