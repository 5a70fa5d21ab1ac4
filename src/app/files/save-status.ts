import { create } from 'zustand';
import { hookOf } from '../common/hooks.ts';
import { editorStore } from '../session/editor.ts';
import { openProject, ownOf, storeOfOpenProject } from '../session/project-store.ts';
import { type SaveStatus, saveStatusOf } from '../session/saving/save-status.ts';

/** Writing a large project takes too long to do on each frame of a drag. */
const GATHER_MS = 120;

export const savingStore = storeOfOpenProject((open) => ownOf(open).saving);
export const useSaving = hookOf(savingStore);
export const useSaveStatus = create<{ status: SaveStatus }>(() => ({ status: 'browser' }));

function refresh(): void {
  const own = ownOf(openProject());
  const status = saveStatusOf(own);
  useSaveStatus.setState({ status });
  document.title = `${status === 'unsaved' ? '• ' : ''}${own.document.project.name} – Tickwood`;
}

/** Keeps `useSaveStatus` and the tab's title true. */
export function startSaveStatus(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const refreshIn = (delay: number): void => {
    clearTimeout(timer);
    timer = setTimeout(refresh, delay);
  };
  // The first change is marked at once, so that the page never claims to have saved what it has not.
  editorStore.onChange(
    (state, before) =>
      state.document !== before.document &&
      refreshIn(useSaveStatus.getState().status === 'unsaved' ? GATHER_MS : 0),
  );
  savingStore.subscribe(
    ({ origin, disk }, before) => (origin !== before.origin || disk !== before.disk) && refreshIn(0),
  );
  refresh();
}
