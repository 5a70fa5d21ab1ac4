import { type RunnableDialect, dialectOf } from '../../dialects/loader.ts';
import type { InstanceKey } from '../../engine/outline.ts';
import type { Document } from '../../files/document.ts';
import { withProject } from '../../files/scripts.ts';
import { locate } from '../../model/lookup.ts';
import { Refusal } from '../../model/problem.ts';
import type { Id, Project } from '../../model/project.ts';
import { type EditOptions, afterEdit, afterStep } from './history.ts';
import { notify } from './notices.ts';
import { openProject, storeOfOpenProject } from './project-store.ts';

export const editorStore = storeOfOpenProject((open) => open.editor);

export const currentProject = (): Project => editorStore.getState().document.project;
export const currentDialect = (): RunnableDialect => dialectOf(currentProject());

/** Every change to the document goes through this. Lets a `Refusal` through, for callers that show it in place. */
export function editDocument(change: (document: Document) => Document, options?: EditOptions): void {
  editorStore.setState((state) => {
    const document = change(state.document);
    if (openProject().preview && document !== state.document)
      throw new Refusal('A comparison cannot be edited. Stop comparing to go back to the project.');
    return afterEdit(state, document, options);
  });
}

export type ProjectEdit = (project: Project, dialect: RunnableDialect) => Project;

/** Lets a `Refusal` through, for callers that show it in place. */
export function editOrThrow(change: ProjectEdit, options?: EditOptions): void {
  editDocument((document) => {
    const project = change(document.project, dialectOf(document.project));
    return project === document.project
      ? document
      : withProject(document, project, editorStore.getState().view.tree, dialectOf(project));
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
  editorStore.setState({ gesture: undefined });
}

function takeStep(list: 'past' | 'future'): void {
  const step = editorStore.getState()[list].at(-1);
  if (!step) return;
  const { state, isTaken } = afterStep(editorStore.getState(), list);
  editorStore.setState(state);
  const verb = list === 'past' ? 'undone' : 'redone';
  if (!isTaken)
    notify('refusal', `That step cannot be ${verb}: another tab has changed the same thing since.`);
  else if (list === 'past') step.onUndo?.();
}

export const undo = (): void => takeStep('past');
export const redo = (): void => takeStep('future');

/** Nodes outside the last one's tree are left out, so that an edit around an expanded reference never reaches inside it. */
export function select(ids: readonly Id[], selectedIn?: InstanceKey): void {
  const trees = ids.map((id) => locate(currentProject(), id)?.tree);
  const last = trees.findLast(Boolean);
  const selection = ids.filter((_, position) => (trees[position] ?? last) === last);
  editorStore.setState({ selection, selectedIn, gesture: undefined });
}

export function openTree(tree: Id, via: readonly Id[] = []): void {
  editorStore.setState({ view: { tree, via }, selection: [], selectedIn: undefined, gesture: undefined });
}
