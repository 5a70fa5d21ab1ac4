import { useSyncExternalStore } from 'react';
import { editorStore } from '../session/editor.ts';
import { openProject } from '../session/project-store.ts';
import { runStore } from '../session/run/run-store.ts';

/** Something that the user can ask for. Shortcuts, menus and the toolbar all draw on these records. */
export interface Command {
  readonly title: string;
  readonly icon?: string;
  /** Other words that find it in the list of commands. */
  readonly keywords?: string;
  /** Such as "Mod+Shift+Z", where Mod is Ctrl or Cmd. The first is the one shown. */
  readonly keys?: readonly string[];
  /**
   * Where its keys work. By default: anywhere but in a text field. `selection` leaves out the panels
   * that show other things than the selected nodes. `canvas` is for keys that other controls need too, such as
   * Enter and the arrows. `everywhere` includes text fields.
   */
  readonly reach?: 'selection' | 'canvas' | 'everywhere';
  /** Holding its key, or a double click, runs it again. Otherwise that counts once. */
  readonly repeats?: true;
  /** Says when one of its keys must be left to the browser. */
  readonly yieldsKey?: (shortcut: string) => boolean;
  /** Without it, the command is always available. */
  readonly isAvailable?: () => boolean;
  readonly run: () => void;
}

export function isAvailable(command: Command): boolean {
  return (openProject().preview?.allows(command.title) ?? true) && (command.isAvailable?.() ?? true);
}

function onAnyChange(listener: () => void): () => void {
  const stops = [editorStore.subscribe(listener), runStore.subscribe(listener)];
  return () => stops.forEach((stop) => stop());
}

export function useIsAvailable(command: Command): boolean {
  return useSyncExternalStore(onAnyChange, () => isAvailable(command));
}
