import type { ReactElement } from 'react';
import { openDialog } from '../session/overlays.ts';
import { announceFailure, saveNow, useSaving } from '../storage/autosave.ts';
import { Tip } from '../ui/Button.tsx';
import { describeShortcut } from '../ui/shortcuts.ts';
import { useUnsaved } from './unsaved.ts';
import './storage.css';

export function SaveStatus(): ReactElement {
  const { stored, failure } = useSaving();
  const { isUnsaved, hasFiles } = useUnsaved();
  const isInFiles = hasFiles && !isUnsaved;
  const where = isInFiles ? 'to file' : `${isUnsaved ? 'kept ' : ''}in browser`;
  const progress = stored ? where : 'storing…';
  const meaning = isInFiles
    ? 'The files hold every change.'
    : `Kept in this browser only, until ${describeShortcut('Mod+S')} saves it to a file.`;
  return (
    <Tip text={failure ? `${failure}. Click to try again.` : `${meaning} Click for recent projects.`}>
      <button
        type="button"
        className="button quiet save-status"
        data-failed={failure && ''}
        data-unsaved={isUnsaved ? '' : undefined}
        onClick={() => (failure ? void saveNow().then(announceFailure) : openDialog('projects'))}
      >
        <span>{isUnsaved ? 'Unsaved changes' : failure && !isInFiles ? 'Not saved' : 'Saved'}</span>{' '}
        <span>{failure ? 'not in browser' : progress}</span>
      </button>
    </Tip>
  );
}
