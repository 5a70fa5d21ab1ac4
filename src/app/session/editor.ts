import { create } from 'zustand';
import { DEFAULT_DIALECT, type RunnableDialect, dialectOf } from '../../dialects/loader.ts';
import type { InstanceKey } from '../../engine/outline.ts';
import type { Document } from '../../files/document.ts';
import { withProject } from '../../files/scripts.ts';
import { freshId } from '../../model/ids.ts';
import { entryTree, locate, treeById } from '../../model/lookup.ts';
import { Refusal } from '../../model/problem.ts';
import { type Id, type Project, type Tree, createProject } from '../../model/project.ts';
import { clearNotices, notify } from './notices.ts';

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

export interface EditorState extends Moment {
  /** Changes when another document is opened. */
  readonly opening: number;
  /** What the canvas shows while the cursor is at a time when the trees were different. */
  readonly bygone: Project | undefined;
  readonly past: readonly Moment[];
  readonly future: readonly Moment[];
  /** Edits that carry this key join the latest undo step. */
  readonly gesture: string | undefined;
}

export interface EditOptions {
  /** Consecutive edits with the same key are one undo step, until `endGesture`. */
  readonly gesture?: string;
  /** For a change that only serves the view, such as unfolding to show a node. */
  readonly skipHistory?: boolean;
  readonly select?: readonly Id[];
  readonly view?: View;
}

const HISTORY_LIMIT = 500;

export function blankDocument(dialect: RunnableDialect = DEFAULT_DIALECT): Document {
  const tree: Tree = { id: freshId(), name: dialect.defaultEntry, root: null, loose: [] };
  return { project: createProject('Untitled', dialect.id, [tree]), sources: [] };
}

function homeView(project: Project): View {
  return { tree: (entryTree(project, dialectOf(project)) ?? project.trees[0])?.id ?? freshId(), via: [] };
}

function freshState(document: Document, opening: number): EditorState {
  const view = homeView(document.project);
  return {
    document,
    view,
    selection: [],
    selectedIn: undefined,
    opening,
    bygone: undefined,
    past: [],
    future: [],
    gesture: undefined,
  };
}

export const useEditor = create<EditorState>(() => freshState(blankDocument(), 0));

export const currentProject = (): Project => useEditor.getState().document.project;
export const currentDialect = (): RunnableDialect => dialectOf(currentProject());
export const useProject = (): Project => useEditor((state) => state.document.project);
export const useDialect = (): RunnableDialect => useEditor((state) => dialectOf(state.document.project));

export function openDocument(document: Document): void {
  clearNotices();
  useEditor.setState(freshState(document, useEditor.getState().opening + 1));
}

export function momentOf({ document, view, selection, selectedIn }: Moment): Moment {
  return { document, view, selection, selectedIn };
}

/** Drops whatever the view and the selection name that the document no longer has. */
function settled(moment: Moment): Moment {
  const { project } = moment.document;
  const exists = (id: Id): boolean =>
    !!locate(project, id) || project.layout.notes.some((note) => note.id === id);
  const selection = moment.selection.every(exists) ? moment.selection : moment.selection.filter(exists);
  let { view } = moment;
  if (!treeById(project, view.tree)) view = homeView(project);
  else if (!view.via.every(exists)) view = { tree: view.tree, via: [] };
  return { ...moment, view, selection };
}

/** The one door for changes. Lets a `Refusal` through, for callers that show it in place. */
export function editDocument(change: (document: Document) => Document, options: EditOptions = {}): void {
  const state = useEditor.getState();
  const document = change(state.document);
  const { select: selection = state.selection, view = state.view, gesture } = options;
  const next = settled({ document, view, selection, selectedIn: state.selectedIn });
  if (document === state.document || options.skipHistory) return useEditor.setState(next);
  const joins = gesture !== undefined && gesture === state.gesture;
  const past = joins ? state.past : [...state.past, momentOf(state)].slice(-HISTORY_LIMIT);
  useEditor.setState({ ...next, past, future: [], gesture });
}

export type ProjectEdit = (project: Project, dialect: RunnableDialect) => Project;

/** Lets a `Refusal` through, for callers that show it in place. */
export function editOrThrow(change: ProjectEdit, options?: EditOptions): void {
  editDocument((document) => {
    const project = change(document.project, dialectOf(document.project));
    return project === document.project
      ? document
      : withProject(document, project, useEditor.getState().view.tree, dialectOf(project));
  }, options);
}

/** Runs the action, telling the user if it is refused. Says whether it went through. */
export function attempt(action: () => void): boolean {
  try {
    action();
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify('refusal', error.message);
    return false;
  }
}

/** Says whether the edit was made. If it was refused, the user has been told why. */
export function edit(change: ProjectEdit, options?: EditOptions): boolean {
  return attempt(() => editOrThrow(change, options));
}

export function endGesture(): void {
  useEditor.setState({ gesture: undefined });
}

export function undo(): void {
  const state = useEditor.getState();
  const moment = state.past.at(-1);
  if (!moment) return;
  useEditor.setState({
    ...moment,
    past: state.past.slice(0, -1),
    future: [...state.future, momentOf(state)],
    gesture: undefined,
  });
}

export function redo(): void {
  const state = useEditor.getState();
  const moment = state.future.at(-1);
  if (!moment) return;
  useEditor.setState({
    ...moment,
    past: [...state.past, momentOf(state)],
    future: state.future.slice(0, -1),
    gesture: undefined,
  });
}

export function select(selection: readonly Id[], selectedIn?: InstanceKey): void {
  useEditor.setState({ selection, selectedIn, gesture: undefined });
}

export function openTree(tree: Id, via: readonly Id[] = []): void {
  useEditor.setState({ view: { tree, via }, selection: [], selectedIn: undefined, gesture: undefined });
}
