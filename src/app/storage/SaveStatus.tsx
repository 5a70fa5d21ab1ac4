import type { ReactElement } from 'react';
import { openDialog } from '../state/overlays.ts';
import { Tip } from '../ui/Button.tsx';
import { announceFailure, saveNow, useSaving } from './autosave.ts';
import './storage.css';

export function SaveStatus(): ReactElement {
  const { stored, failure } = useSaving();
  const progress = stored ? 'Saved' : 'Saving…';
  return (
    <Tip
      text={failure ? `${failure}. Click to try again.` : 'Kept in this browser. Click for recent projects.'}
    >
      <button
        type="button"
        className="button quiet save-status"
        data-failed={failure && ''}
        onClick={() => (failure ? void saveNow().then(announceFailure) : openDialog('projects'))}
      >
        {failure ? 'Not saved' : progress}
      </button>
    </Tip>
  );
}
