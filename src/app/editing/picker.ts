import { type Placement, hasRoom } from '../../model/edits/placement.ts';
import { changeType, wrapBranches } from '../../model/edits/reshape.ts';
import { enabledChildren, locate } from '../../model/lookup.ts';
import { titleOf } from '../../model/node-type.ts';
import type { Id, Point } from '../../model/project.ts';
import { currentDialect, currentProject, edit } from '../session/editor.ts';
import { revealNode } from '../session/navigation.ts';
import { projectStore } from '../session/project-store.ts';
import { focusedNode } from '../session/selection.ts';
import { addEntry, naturalPlacement, placementAfter } from './adding.ts';
import type { CatalogueEntry } from './catalogue.ts';

/** An open search for a node, and what will be done with the one that is chosen. */
export interface Picker {
  readonly title: string;
  /** The node or tree that the search opens beside, or the canvas point that it opens at. */
  readonly near: Id | Point;
  /** How many children the chosen node must be able to take. */
  readonly children: number;
  /** Whether the search can go straight on to another node. */
  readonly chains?: true;
  /** Says whether the edit was made. */
  readonly choose: (entry: CatalogueEntry) => boolean;
}

export const pickerStore = projectStore<{ picker?: Picker }>(() => ({}));

export function closePicker(): void {
  pickerStore.setState({ picker: undefined });
}

function describePlacement(placement: Placement): { title: string; near: Id } {
  if ('tree' in placement)
    return { title: placement.kind === 'root' ? 'First node' : 'Loose node', near: placement.tree };
  const id = placement.kind === 'child' ? placement.parent : placement.node;
  const { node } = locate(currentProject(), id)!;
  const position = (placement.kind === 'child' ? placement.position : undefined) ?? node.children.length;
  const role = currentDialect().nodeTypes.get(node.type)?.childRoles?.[position];
  const near = (node.children[position - 1] ?? node.children[0])?.id ?? id;
  return {
    title: `${role ? `The ${role}` : `Child ${position + 1}`} of ${titleOf(node, currentDialect())}`,
    near,
  };
}

export function pickToAdd(placement: Placement, at?: Point): void {
  const { title, near } = describePlacement(placement);
  const choose = (entry: CatalogueEntry): boolean => addEntry(entry, placement) !== undefined;
  pickerStore.setState({ picker: { title, near: at ?? near, children: 0, chains: true, choose } });
}

/** After a node was added: goes on with its child or sibling or, stepping out, with its parent's sibling. */
export function pickNext(stepOut: boolean): void {
  const added = focusedNode();
  const inside = added && hasRoom(added.node, currentDialect()) ? added : added?.parent;
  pickToAdd((stepOut && inside && placementAfter(inside)) || naturalPlacement());
}

export function pickToWrap(ids: readonly Id[], at?: Point): void {
  const choose = (entry: CatalogueEntry): boolean => {
    const wrapper = entry.create();
    const wrapped = edit((project, dialect) => wrapBranches(project, dialect, ids, wrapper), {
      select: [wrapper.id],
    });
    if (wrapped) revealNode(wrapper.id);
    return wrapped;
  };
  pickerStore.setState({ picker: { title: 'Wrap in', near: at ?? ids.at(-1)!, children: 1, choose } });
}

export function pickToChange(id: Id): void {
  const { node } = locate(currentProject(), id)!;
  const choose = (entry: CatalogueEntry): boolean =>
    edit((project, dialect) => changeType(project, dialect, id, entry.create(), entry.typed));
  const children = enabledChildren(node).length;
  pickerStore.setState({
    picker: { title: `Change ${titleOf(node, currentDialect())} to`, near: id, children, choose },
  });
}
