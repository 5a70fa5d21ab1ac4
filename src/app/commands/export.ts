import { openDialog } from '../state/overlays.ts';
import type { Command } from './command.ts';

/** Exports other than the project's own JSON. */
export const EXPORT = {
  picture: { title: 'Export picture…', icon: 'image', run: () => openDialog('picture') },
} as const satisfies Record<string, Command>;
