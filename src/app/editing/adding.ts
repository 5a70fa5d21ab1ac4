import { type Placement, hasRoom } from '../../model/edits/placement.ts';
import { insertBranches } from '../../model/edits/structure.ts';
import { type Located, ancestorsOf, locate, treeById } from '../../model/lookup.ts';
import type { Id } from '../../model/project.ts';
import { currentDialect, currentProject, edit, editorStore } from '../session/editor.ts';
import { revealNode } from '../session/navigation.ts';
import { startRenaming } from '../session/overlays.ts';
import { focusedNode } from '../session/selection.ts';
import type { CatalogueEntry } from './catalogue.ts';

/** After the node or, if its parent is full, after the nearest node above it whose parent is not. */
export function placementAfter(located: Located, count = 1): Placement | undefined {
  const dialect = currentDialect();
  const sibling = [located, ...ancestorsOf(located)].find(
    ({ parent }) => parent && hasRoom(parent.node, dialect, count),
  );
  return sibling?.parent && { kind: 'child', parent: sibling.parent.node.id, position: sibling.position + 1 };
}

/** Where new branches go when the user has not said: into the selection, else after it, else loose. */
export function naturalPlacement(count = 1): Placement {
  const { tree } = editorStore.getState().view;
  const root = treeById(currentProject(), tree)?.root;
  const near = focusedNode() ?? (root ? locate(currentProject(), root.id) : undefined);
  if (!near) return { kind: count === 1 ? 'root' : 'loose', tree };
  if (hasRoom(near.node, currentDialect(), count)) return { kind: 'child', parent: near.node.id };
  return placementAfter(near, count) ?? { kind: 'loose', tree };
}

/** Adds the entry's node, selects it and shows it. Gives its id, unless that was refused. */
export function addEntry(entry: CatalogueEntry, placement = naturalPlacement()): Id | undefined {
  const node = entry.create();
  if (!edit((project, dialect) => insertBranches(project, dialect, [node], placement), { select: [node.id] }))
    return undefined;
  revealNode(node.id);
  if (entry.needsName) startRenaming(node.id);
  return node.id;
}
