import type { ReactElement } from 'react';
import { useRun } from '../common/hooks.ts';
import { resetRun } from '../session/run/stubs.ts';
import { Icon } from '../ui/Icon.tsx';

/** Says that the run is a recording, from a file or from a game that is no longer attached. */
export function RecordingBar(): ReactElement | null {
  if (!useRun(({ source }) => source?.kind === 'recording')) return null;
  return (
    <div className="floating hint-bar">
      <Icon name="history" size={14} />
      <span>
        <strong>Recording.</strong> It cannot be changed or continued.
      </span>
      <button
        type="button"
        className="button outlined"
        title="Leave it, and simulate its project"
        onClick={resetRun}
      >
        Leave
      </button>
    </div>
  );
}
