import { type ReactElement, useState } from 'react';
import { describeError } from '../../model/problem.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { type Conflict, keepMine, takeDisk, useConflict } from './disk-changes.ts';

function Choice({ conflict: { disk, names } }: { conflict: Conflict }): ReactElement {
  const [failure, setFailure] = useState<string>();
  const choose = (act: typeof takeDisk) => (): void => {
    act(disk).catch((error: unknown) => setFailure(describeError(error)));
  };
  return (
    <Dialog
      title="Changed on disk and here"
      width={460}
      onClose={() => useConflict.setState({ conflict: undefined })}
    >
      <p>
        {names} changed on disk while you had unsaved changes. Choose the version to go on with. The other is
        kept in Recent projects, and nothing is written until you save.
      </p>
      {failure && <p role="alert">{failure}</p>}
      {/* It may open in the middle of typing, so no key must land on a button. */}
      <div
        className="dialog-actions"
        style={{ outline: 'none' }}
        tabIndex={-1}
        ref={(actions) => actions?.focus()}
      >
        <button type="button" className="button" onClick={choose(takeDisk)}>
          Use the disk’s version
        </button>
        <button type="button" className="button primary" onClick={choose(keepMine)}>
          Keep my version
        </button>
      </div>
    </Dialog>
  );
}

/** Closing it puts the question off until the next save. */
export function ConflictDialog(): ReactElement | undefined {
  const { conflict } = useConflict();
  return conflict && <Choice conflict={conflict} />;
}
