import { type Command, whenLoaded } from '../common/command.ts';
import { blankDocument } from '../session/editor.ts';
import { notifyError } from '../session/notices.ts';
import { openDialog } from '../session/overlays.ts';
import { openStarter } from '../storage/projects.ts';
import { chooseFiles } from './open.ts';
import { exportProject, save } from './save.ts';

export const FILE = {
  new: { title: 'New project', icon: 'file', run: () => void openStarter(blankDocument()) },
  open: { title: 'Open files…', icon: 'open', keys: ['Mod+O'], reach: 'everywhere', run: chooseFiles },
  openFolder: {
    title: 'Open a game’s folder…',
    icon: 'open',
    run: whenLoaded(
      () => import('./folder.ts'),
      ({ chooseFolder }) => chooseFolder(),
    ),
  },
  projects: { title: 'Recent projects…', icon: 'history', run: () => openDialog('projects') },
  save: { title: 'Save', icon: 'save', keys: ['Mod+S'], reach: 'everywhere', run: save },
  exportJson: { title: 'Export JSON', icon: 'download', run: () => void exportProject().catch(notifyError) },
} as const satisfies Record<string, Command>;
