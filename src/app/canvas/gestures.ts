import { setNote } from '../../model/edits/notes.ts';
import { type Placement, checkPlacement } from '../../model/edits/placement.ts';
import { createNode } from '../../model/edits/structure.ts';
import { typeWithRole } from '../../model/node-type.ts';
import type { Id, Point } from '../../model/project.ts';
import { addEntry } from '../editing/adding.ts';
import type { CatalogueEntry } from '../editing/catalogue.ts';
import { pickToAdd, pickToWrap } from '../editing/picker.ts';
import { currentViewport, panBy } from '../session/camera.ts';
import { currentScene } from '../session/current-scene.ts';
import { attempt, edit, editorStore, select } from '../session/editor.ts';
import { revealNode } from '../session/navigation.ts';
import { notify } from '../session/notices.ts';
import { startRenaming } from '../session/overlays.ts';
import { type DropPlan, planMove, planNewNode, planWire, positionAt } from '../session/scene/drop-plan.ts';
import { inletOf, outletOf, overlaps, rectBetween, wireCurve } from '../session/scene/geometry.ts';
import { type SceneNode, type SceneNote, branchItems } from '../session/scene/scene.ts';
import { selectionSet } from '../session/selection.ts';
import { focusCanvas } from '../ui/keys.ts';
import type { DragGesture } from './drag.ts';

/** Says whether the plan was carried out. If it was refused, the user has been told why. */
function carryOut(plan: DropPlan | undefined, selection?: readonly Id[]): boolean {
  const { view, packings } = editorStore.getState();
  const packing = packings.get(view.tree);
  if (plan && !plan.apply) notify('refusal', plan.label);
  return !!plan?.apply && edit(plan.apply, { select: selection, packing: packing && plan.repack?.(packing) });
}

export function paletteGesture(entry: CatalogueEntry): DragGesture {
  const node = entry.create();
  return {
    chip: entry,
    preview: (context) => ({ plan: planNewNode(context, node) }),
    drop({ plan }) {
      focusCanvas();
      if (!carryOut(plan, [node.id])) return;
      revealNode(node.id);
      if (entry.needsName) startRenaming(node.id);
    },
    click() {
      focusCanvas();
      addEntry(entry);
    },
  };
}

/** The selected branches if the item is one of them, and otherwise the item alone. */
function branchesDraggedWith(item: SceneNode): SceneNode[] {
  const selected = selectionSet(editorStore.getState().selection);
  const isPicked = (other: SceneNode): boolean => selected.has(other.id) && other.via === item.via;
  const isInsidePicked = ({ parent }: SceneNode): boolean =>
    !!parent && (isPicked(parent) || isInsidePicked(parent));
  return isPicked(item)
    ? currentScene().nodes.filter((other) => isPicked(other) && !isInsidePicked(other))
    : [item];
}

export function moveGesture(item: SceneNode, from: Point): DragGesture {
  const tops = branchesDraggedWith(item);
  const carried = new Set(tops.flatMap((top) => branchItems(top)));
  const dragged = { branches: tops.flatMap(({ node }) => node ?? []), carried };
  return {
    preview(context) {
      const by = { x: context.point.x - from.x, y: context.point.y - from.y };
      return { moving: { items: carried, by }, plan: planMove(context, tops, dragged, by) };
    },
    drop: ({ plan }) => void carryOut(plan),
    click: () => select([item.id], item.via),
  };
}

/** The tree's name is where its layout starts from, so dragging it moves the whole picture. */
export function wholeTreeGesture(from: Point): DragGesture {
  return {
    preview({ point }) {
      const { zoom } = currentViewport();
      panBy((point.x - from.x) * zoom, (point.y - from.y) * zoom);
      return {};
    },
    drop: () => select([]),
    click: () => select([]),
  };
}

export function wireGesture(item: SceneNode, handle: 'outlet' | 'inlet'): DragGesture {
  return {
    preview(context) {
      const { point, scene } = context;
      const [from, to] =
        handle === 'outlet'
          ? [outletOf(item, scene.direction), point]
          : [point, inletOf(item, scene.direction)];
      return { wire: wireCurve(from, to, scene.direction), plan: planWire(context, item, handle) };
    },
    drop({ plan }, { project, dialect, scene, point }) {
      if (plan) return void carryOut(plan);
      if (handle === 'inlet') return pickToWrap([item.id], point);
      const position = positionAt(scene, item, point);
      const placement: Placement = item.node
        ? { kind: 'child', parent: item.id, position }
        : { kind: 'root', tree: item.id };
      const anyNode = createNode(typeWithRole(dialect, 'task'));
      if (attempt(() => checkPlacement(project, dialect, [anyNode], placement))) pickToAdd(placement, point);
    },
  };
}

export function noteGesture({ note, x, y }: SceneNote, from: Point): DragGesture {
  return {
    preview: ({ point }) => ({ note: { id: note.id, by: { x: point.x - from.x, y: point.y - from.y } } }),
    drop(_, { point }) {
      const at = { x: Math.round(x + point.x - from.x), y: Math.round(y + point.y - from.y) };
      edit((project) => setNote(project, { ...note, at }));
    },
  };
}

function referencesAbove({ via }: SceneNode): number {
  return via === undefined ? 0 : 1 + referencesAbove(currentScene().byKey.get(via)!);
}

export function boxSelectGesture(from: Point): DragGesture {
  return {
    preview: ({ point }) => ({ box: rectBetween(from, point) }),
    drop({ box }, { scene }) {
      const inside = scene.nodes.filter((item) => item.node && box && overlaps(box, item));
      // The nodes of an expanded reference are another tree's, so they count only if the box holds nothing further out.
      const via = inside.toSorted((first, second) => referencesAbove(first) - referencesAbove(second))[0]
        ?.via;
      select(
        inside.filter((item) => item.via === via).map(({ id }) => id),
        via,
      );
    },
  };
}
