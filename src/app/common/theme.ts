import { useSyncExternalStore } from 'react';
import { preferencesStore } from '../session/preferences.ts';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

function currentTheme(): 'light' | 'dark' {
  const { theme } = preferencesStore.getState();
  if (theme !== 'system') return theme;
  return systemIsDark.matches ? 'dark' : 'light';
}

function onThemeChange(listener: () => void): () => void {
  systemIsDark.addEventListener('change', listener);
  const unsubscribe = preferencesStore.subscribe(listener);
  return () => {
    systemIsDark.removeEventListener('change', listener);
    unsubscribe();
  };
}

export function useTheme(): 'light' | 'dark' {
  return useSyncExternalStore(onThemeChange, currentTheme);
}

export function startTheme(): void {
  const apply = (): void => void (document.documentElement.dataset.theme = currentTheme());
  apply();
  onThemeChange(apply);
}

const colours = new Map<string, string>();

/** One of the stylesheet's colours in the present theme, for what is painted without CSS. */
export function themeColour(name: string): string {
  const key = `${currentTheme()} ${name}`;
  if (!colours.has(key))
    colours.set(key, getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim());
  return colours.get(key)!;
}
