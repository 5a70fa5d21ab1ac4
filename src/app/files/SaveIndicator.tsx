import type { ReactElement } from 'react';
import { useEditor } from '../common/hooks.ts';
import { openDialog } from '../session/overlays.ts';
import { isStored } from '../session/saving/save-status.ts';
import { Tip } from '../ui/Button.tsx';
import { describeShortcut } from '../ui/shortcuts.ts';
import { tab } from './page-tab.ts';
import { useSaveStatus, useSaving } from './save-status.ts';

import './storage.css';

export function SaveIndicator(): ReactElement {
  const { status } = useSaveStatus();
  const { failure } = useSaving();
  const stored = useEditor(() => isStored(tab.project));
  const inBrowser = `Kept in this browser only, until ${describeShortcut('Mod+S')} saves it to a file.`;
  const [where, meaning] = {
    file: ['to file', 'The files hold every change.'],
    download: ['as a download', 'Your last download holds every change.'],
    browser: ['in browser', inBrowser],
    unsaved: ['kept in browser', inBrowser],
  }[status];
  const retry = (): void => void tab.store().then(() => tab.autosave.announceFailure(tab.project));
  return (
    <Tip text={failure ? `${failure}. Click to try again.` : `${meaning} Click for recent projects.`}>
      <button
        type="button"
        className="button quiet save-status"
        data-failed={failure && ''}
        data-unsaved={status === 'unsaved' ? '' : undefined}
        onClick={() => (failure ? retry() : openDialog('projects'))}
      >
        <span>
          {status === 'unsaved' ? 'Unsaved changes' : failure && status === 'browser' ? 'Not saved' : 'Saved'}
        </span>{' '}
        <span>{failure ? 'not in browser' : stored ? where : 'storing…'}</span>
      </button>
    </Tip>
  );
}
