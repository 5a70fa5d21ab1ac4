import { preferencesStore, setPreferences } from './preferences.ts';
import { openProject, projectStore } from './project-store.ts';

/**
 * The panel starts as its tab bar alone, unless the project has keys to show.
 * Another engine's file always gets the whole height, since such trees tend to be large.
 */
export const bottomPanelStore = projectStore(({ blackboard }) => ({
  open:
    blackboard.length > 0 &&
    openProject().document.sources.length === 0 &&
    preferencesStore.getState().bottom,
  tab: 'blackboard',
}));

export function showBottomPanel(open: boolean): void {
  bottomPanelStore.setState({ open });
  setPreferences({ bottom: open });
}

export function showBottomTab(tab: string): void {
  bottomPanelStore.setState({ tab });
  showBottomPanel(true);
}
