// The editor's state, and the undo history within it. Every function here is pure.
import { dialectOf } from '../../dialects/loader.ts';
import type { InstanceKey } from '../../engine/outline.ts';
import type { Document } from '../../files/document.ts';
import { mergeDocuments } from '../../files/three-way.ts';
import { findRenames } from '../../model/find-renames.ts';
import { freshId } from '../../model/ids.ts';
import { entryTree, locate, treeById } from '../../model/lookup.ts';
import type { Id, Project } from '../../model/project.ts';
import { type Rename, inverseOf, withHiding } from '../../model/rename.ts';
import type { Packing } from './scene/packing.ts';

/** Which tree is on the canvas. */
export interface View {
  readonly tree: Id;
  /** The references that were opened to get here, outermost first. */
  readonly via: readonly Id[];
}

/** What undo brings back. */
interface Moment {
  readonly document: Document;
  readonly view: View;
  /** Nodes and notes. The last is the one that keys act from. */
  readonly selection: readonly Id[];
  /** The reference, expanded in place, that the selection was made in. */
  readonly selectedIn: InstanceKey | undefined;
}

/** One undo or redo: it leads from the document `from` to the moment `to`. */
export interface UndoStep {
  readonly from: Document;
  /** It has a packing only if the edit gave one. */
  readonly to: Moment & { readonly packing?: Packing };
  readonly onUndo?: () => void;
  /** The keys and things that it renames. */
  readonly renames?: readonly Rename[];
}

export interface EditorState extends Moment {
  /** What the canvas shows while the cursor is at a time when the trees were different. */
  readonly pastProject: Project | undefined;
  /** The branches and references that the user has opened (true) or closed. The others are as the file has them. */
  readonly folds: ReadonlyMap<Id, boolean>;
  /** By tree. A tree gets its packing when it is first shown. */
  readonly packings: ReadonlyMap<Id, Packing>;
  readonly past: readonly UndoStep[];
  readonly future: readonly UndoStep[];
  /** Edits that carry this key join the latest undo step. */
  readonly gesture: string | undefined;
  /** The keys and things that the latest change to the document renamed. */
  readonly renames: readonly Rename[];
}

export interface EditOptions extends Pick<UndoStep, 'onUndo' | 'renames'> {
  /** Consecutive edits with the same key are one undo step, until `endGesture`. */
  readonly gesture?: string;
  readonly select?: readonly Id[];
  readonly view?: View;
  /** For the tree in view. Undo then brings back the present one. A new one is a step to undo, even if the document stays. */
  readonly packing?: Packing;
}

const HISTORY_LIMIT = 500;

function homeView(project: Project): View {
  return { tree: (entryTree(project, dialectOf(project)) ?? project.trees[0])?.id ?? freshId(), via: [] };
}

export function startingState(document: Document): EditorState {
  return {
    document,
    view: homeView(document.project),
    selection: [],
    selectedIn: undefined,
    pastProject: undefined,
    folds: new Map(),
    packings: new Map(),
    past: [],
    future: [],
    gesture: undefined,
    renames: [],
  };
}

function momentOf(state: EditorState, isRepacked: boolean): UndoStep['to'] {
  const { document, view, selection, selectedIn, packings } = state;
  return { document, view, selection, selectedIn, packing: isRepacked ? packings.get(view.tree) : undefined };
}

export function withPacking(state: EditorState, packing: Packing | undefined): EditorState {
  if (!packing || packing === state.packings.get(state.view.tree)) return state;
  return { ...state, packings: new Map(state.packings).set(state.view.tree, packing) };
}

/** Drops whatever the view and the selection name that the document no longer has. */
function settled(state: EditorState): EditorState {
  const { project } = state.document;
  const exists = (id: Id): boolean =>
    !!locate(project, id) || project.layout.notes.some((note) => note.id === id);
  const selection = state.selection.every(exists) ? state.selection : state.selection.filter(exists);
  let { view } = state;
  if (!treeById(project, view.tree)) view = homeView(project);
  else if (!view.via.every(exists)) view = { tree: view.tree, via: [] };
  return { ...state, view, selection };
}

/** The state after a change that this tab made, which undo takes back. */
export function afterEdit(state: EditorState, document: Document, options: EditOptions = {}): EditorState {
  const { select: selection = state.selection, view = state.view, gesture, onUndo } = options;
  const renames = (options.renames ?? []).map((rename) => withHiding(document.project, rename));
  const next = withPacking(settled({ ...state, document, view, selection, renames }), options.packing);
  if (document === state.document && next.packings === state.packings) return next;
  const joined = gesture !== undefined && gesture === state.gesture ? state.past.at(-1) : undefined;
  const step: UndoStep = {
    from: document,
    to: joined?.to ?? momentOf(state, !!options.packing),
    onUndo,
    renames: inverseOf(renames),
  };
  const past = [...(joined ? state.past.slice(0, -1) : state.past), step].slice(-HISTORY_LIMIT);
  return { ...next, past, future: [], gesture };
}

/** The state after a change that is not this tab's work, which undo and redo leave in place. */
export function afterOutsideChange(state: EditorState, document: Document): EditorState {
  const renames = findRenames(state.document.project, document.project, dialectOf(document.project));
  return settled({ ...state, document, gesture: undefined, renames });
}

/**
 * Takes the latest step of `past` (undo) or of `future` (redo), keeping any outside changes made since.
 * If one of those touched the same thing, the step is only dropped, and `isTaken` is false.
 */
export function afterStep(
  state: EditorState,
  list: 'past' | 'future',
): { state: EditorState; isTaken: boolean } {
  const step = state[list].at(-1)!;
  const rest = { ...state, [list]: state[list].slice(0, -1), gesture: undefined };
  const document = mergeDocuments(
    step.from,
    step.to.document,
    state.document,
    dialectOf(state.document.project),
  );
  if (!document) return { state: rest, isTaken: false };
  const { packing, ...moment } = step.to;
  const opposite = list === 'past' ? 'future' : 'past';
  const { renames = [] } = step;
  const to = momentOf(state, !!packing && moment.view.tree === state.view.tree);
  const back: UndoStep = { ...step, from: document, to, renames: inverseOf(renames) };
  return {
    state: withPacking(
      settled({ ...rest, ...moment, document, renames, [opposite]: [...state[opposite], back] }),
      packing,
    ),
    isTaken: true,
  };
}
