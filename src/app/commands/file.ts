import { chooseFiles } from '../files/open.ts';
import { exportJson } from '../files/export.ts';
import { blankDocument, openDocument } from '../state/editor.ts';
import type { Command } from './command.ts';

export const FILE = {
  new: { title: 'New project', icon: 'file', run: () => openDocument(blankDocument()) },
  open: { title: 'Open files…', icon: 'open', keys: ['Mod+O'], reach: 'everywhere', run: chooseFiles },
  exportJson: {
    title: 'Export JSON',
    icon: 'download',
    keys: ['Mod+S'],
    reach: 'everywhere',
    run: exportJson,
  },
} as const satisfies Record<string, Command>;
