import { persist } from 'zustand/middleware';
import { createStore } from 'zustand/vanilla';

export type Theme = 'system' | 'light' | 'dark';

/** How the user has set up the page. It belongs to the browser, not to a project. */
interface Preferences {
  readonly theme: Theme;
  readonly left: boolean;
  readonly right: boolean;
  /** Off once the user has closed the bottom panel, so that it does not open with a project. */
  readonly bottom: boolean;
  readonly script: boolean;
  readonly follow: boolean;
  readonly statistics: boolean;
  readonly minimap: boolean;
  readonly leftTab: string;
}

const DEFAULTS: Preferences = {
  theme: 'system',
  left: true,
  right: true,
  bottom: true,
  script: false,
  follow: false,
  statistics: false,
  minimap: true,
  leftTab: 'nodes',
};

export const preferencesStore = createStore<Preferences>()(
  persist(() => DEFAULTS, { name: 'tickwood.preferences' }),
);

export function setPreferences(patch: Partial<Preferences>): void {
  try {
    preferencesStore.setState(patch);
  } catch {
    // Storage is full or blocked. The change still holds for this visit.
  }
}

export function showScript(): void {
  setPreferences({ script: true });
}
