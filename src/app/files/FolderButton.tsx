import type { ReactElement } from 'react';
import { useStore } from 'zustand';
import { folderName } from '../../files/served.ts';
import { Tip } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { describeShortcut } from '../ui/shortcuts.ts';
import { FILE } from './commands.ts';
import { tab } from './page-tab.ts';

export function FolderButton(): ReactElement | undefined {
  const { folder } = useStore(tab.folder);
  const { run, keys } = FILE.folderProjects;
  return (
    folder && (
      <Tip text={`Switch to another project in this folder (${describeShortcut(keys[0])})`}>
        <button type="button" className="list-row folder-button" onClick={run}>
          <Icon name="open" size={14} />
          <span className="list-title">Projects in {folderName(folder.path)}</span>
          <Icon name="chevronDown" size={13} />
        </button>
      </Tip>
    )
  );
}
