import { type StoreApi, createStore } from 'zustand/vanilla';
import { DEFAULT_DIALECT, type RunnableDialect } from '../../dialects/loader.ts';
import type { Document } from '../../files/document.ts';
import { freshId } from '../../model/ids.ts';
import type { Overrides } from '../../model/overrides.ts';
import { type Project, type Tree, createProject } from '../../model/project.ts';
import { type EditorState, startingState } from './history.ts';
import type { Preview } from './preview.ts';
import { Overridden } from './saving/overridden.ts';
import { type SaveOrigin, type SaveState, startingSaveState } from './saving/save-state.ts';

/**
 * Owns everything about one project while it is open: its document, history, files, run, breakpoints and view.
 * Opening another project replaces this object, so nothing resets itself, and going back finds all as it was.
 */
export class OpenProject {
  /** Tells this object from any other, for React's keys. */
  readonly key: string = freshId();
  readonly editor: StoreApi<EditorState>;
  readonly saving: StoreApi<SaveState>;
  readonly overridden: Overridden;
  /** Absent for a project of the user's own. */
  preview?: Preview;
  readonly #stores = new Map<unknown, StoreApi<unknown>>();

  constructor(document: Document, origin: SaveOrigin = { stage: 'starter' }, overrides?: Overrides) {
    this.overridden = new Overridden(overrides);
    this.editor = createStore(() => startingState(this.overridden.show(document)));
    this.saving = createStore(() => startingSaveState(document, origin));
  }

  get document(): Document {
    return this.editor.getState().document;
  }

  /** The document as it is stored and saved. */
  get ownDocument(): Document {
    return this.overridden.own(this.document);
  }

  /** This project's store of the state that `initial` starts. It is made on first use. */
  storeOf<State>(initial: (project: Project, open: OpenProject) => State): StoreApi<State> {
    if (!this.#stores.has(initial))
      this.#stores.set(
        initial,
        createStore(() => initial(this.document.project, this)),
      );
    return this.#stores.get(initial) as StoreApi<State>;
  }
}

export function blankDocument(dialect: RunnableDialect = DEFAULT_DIALECT): Document {
  const tree: Tree = { id: freshId(), name: dialect.defaultEntry, root: null, loose: [] };
  return { project: createProject('Untitled', dialect.id, [tree]), sources: [] };
}
