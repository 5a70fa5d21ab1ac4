import { type StoreApi, createStore } from 'zustand/vanilla';
import type { Project } from '../../model/project.ts';
import { OpenProject, blankDocument } from './open-project.ts';

/** The project that the page shows. Only a `Tab` replaces it, or a preview that stands in front of it. */
export const openStore = createStore<{ open: OpenProject }>(() => ({
  open: new OpenProject(blankDocument()),
}));

export const openProject = (): OpenProject => openStore.getState().open;

/** The user's own project: the open one, or the one behind it. */
export const ownOf = (open: OpenProject): OpenProject => open.preview?.behind ?? open;

/** Stands for one of the open project's stores, whichever project that is. Opening another counts as a change. */
export interface ProjectStore<State> extends StoreApi<State> {
  readonly of: (project: OpenProject) => StoreApi<State>;
  /** Like `subscribe`, but silent when another project opens. */
  readonly onChange: StoreApi<State>['subscribe'];
}

export function storeOfOpenProject<State>(
  of: (project: OpenProject) => StoreApi<State>,
): ProjectStore<State> {
  const listening =
    (hearsOpening: boolean): StoreApi<State>['subscribe'] =>
    (listener) => {
      let stop = of(openProject()).subscribe(listener);
      const stopFollowing = openStore.subscribe(({ open }, before) => {
        stop();
        stop = of(open).subscribe(listener);
        if (hearsOpening) listener(of(open).getState(), of(before.open).getState());
      });
      return () => {
        stop();
        stopFollowing();
      };
    };
  const getState = (): State => of(openProject()).getState();
  return {
    of,
    getState,
    getInitialState: getState,
    setState: (change) => of(openProject()).setState(change),
    subscribe: listening(true),
    onChange: listening(false),
  };
}

/** State that each open project has its own copy of. */
export function projectStore<State>(
  initial: (project: Project, open: OpenProject) => State,
): ProjectStore<State> {
  return storeOfOpenProject((open) => open.storeOf(initial));
}
