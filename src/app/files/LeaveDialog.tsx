import type { ReactElement } from 'react';
import { currentProject } from '../session/editor.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { downloadWork } from './export.ts';
import { useLeaving } from './page-tab.ts';
import { useSaving } from './save-status.ts';

/** Asks before another project replaces work that could not be stored. */
export function LeaveDialog(): ReactElement | undefined {
  const { answer } = useLeaving();
  const failure = useSaving((state) => state.failure);
  if (!answer) return undefined;
  const downloadAndLeave = (): void => {
    downloadWork();
    answer(true);
  };
  return (
    <Dialog title={`“${currentProject().name}” is not saved`} width={440} onClose={() => answer(false)}>
      <p>{failure}. Opening another project loses your changes unless you download them.</p>
      <div className="dialog-actions">
        <button type="button" className="button" onClick={() => answer(false)}>
          Cancel
        </button>
        <button type="button" className="button" onClick={() => answer(true)}>
          Discard changes
        </button>
        <button type="button" className="button primary" onClick={downloadAndLeave}>
          Download and continue
        </button>
      </div>
    </Dialog>
  );
}
