import { projectStore } from './project-store.ts';

/** The pane opens with any project that has a world. */
export const worldPaneStore = projectStore(({ world }) => ({ open: !!world }));

export function showWorld(open: boolean): void {
  worldPaneStore.setState({ open });
}
