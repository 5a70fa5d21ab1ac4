import { chooseFiles } from '../files/open.ts';
import { exportProject, save } from '../files/save.ts';
import { blankDocument } from '../state/editor.ts';
import { notifyError } from '../state/notices.ts';
import { openDialog } from '../state/overlays.ts';
import { openStarter } from '../storage/projects.ts';
import { type Command, whenLoaded } from './command.ts';

export const FILE = {
  new: { title: 'New project', icon: 'file', run: () => void openStarter(blankDocument()) },
  open: { title: 'Open files…', icon: 'open', keys: ['Mod+O'], reach: 'everywhere', run: chooseFiles },
  openFolder: {
    title: 'Open a game’s folder…',
    icon: 'open',
    run: whenLoaded(
      () => import('../files/folder.ts'),
      ({ chooseFolder }) => chooseFolder(),
    ),
  },
  projects: { title: 'Recent projects…', icon: 'history', run: () => openDialog('projects') },
  save: { title: 'Save', icon: 'save', keys: ['Mod+S'], reach: 'everywhere', run: save },
  exportJson: { title: 'Export JSON', icon: 'download', run: () => void exportProject().catch(notifyError) },
} as const satisfies Record<string, Command>;
