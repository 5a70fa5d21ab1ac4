import type { Command } from '../common/command.ts';
import { notify, notifyError } from '../session/notices.ts';
import { blankDocument } from '../session/open-project.ts';
import { openDialog } from '../session/overlays.ts';
import { openProject } from '../session/project-store.ts';
import { offerSwitchedStubs } from '../session/run/stubs.ts';
import { versionCaution } from '../session/saving/announce-save.ts';
import { workAsFiles } from '../session/saving/save-status.ts';
import { download } from '../ui/download.ts';
import { chooseFiles } from './open.ts';
import { tab } from './page-tab.ts';

function exportJson(): void {
  const file = workAsFiles(openProject().document)[0]!;
  download(file.name, file.text, 'application/json');
  const caution = versionCaution([file], [], openProject().document);
  notify(caution ? 'refusal' : 'info', `Downloaded ${file.name}. ${caution ?? ''}`.trim());
  tab.files.noteDownload(openProject(), file).catch(notifyError);
}

function save(): void {
  tab.endPreview().catch(notifyError);
  offerSwitchedStubs('for this run will not be saved');
  tab.files.save(openProject()).catch(notifyError);
}

export const FILE = {
  new: { title: 'New project', icon: 'file', run: () => void tab.openStarter(blankDocument()) },
  open: { title: 'Open files…', icon: 'open', keys: ['Mod+O'], reach: 'everywhere', run: chooseFiles },
  openFolder: {
    title: 'Open a folder…',
    icon: 'open',
    keywords: 'game repository',
    run: () => void import('./folder.ts').then(({ chooseFolder }) => chooseFolder(), notifyError),
  },
  folderProjects: {
    title: 'Projects in the folder…',
    icon: 'open',
    keywords: 'switch',
    keys: ['Mod+P'],
    reach: 'everywhere',
    isAvailable: () => !!tab.folder.getState().folder,
    run: () => openDialog('folder'),
  },
  projects: { title: 'Recent projects…', icon: 'history', run: () => openDialog('projects') },
  save: {
    title: 'Save',
    icon: 'save',
    keys: ['Mod+S'],
    reach: 'everywhere',
    run: save,
  },
  exportJson: { title: 'Export JSON', icon: 'download', run: exportJson },
} as const satisfies Record<string, Command>;
