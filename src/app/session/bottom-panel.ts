import { preferencesStore, setPreferences } from './preferences.ts';
import { projectStore } from './project-store.ts';

/** The panel starts as its tab bar alone, unless the project has keys to show. Running and selecting never open it. */
export const bottomPanelStore = projectStore(({ blackboard }) => ({
  open: blackboard.length > 0 && preferencesStore.getState().bottom,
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
