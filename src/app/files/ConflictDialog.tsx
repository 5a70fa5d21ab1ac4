import { type ReactElement, useState } from 'react';
import { loadDialectsFor, loadedDialects } from '../../dialects/loader.ts';
import { differences, listNames } from '../../files/file-list.ts';
import { openFiles } from '../../files/open.ts';
import { describeError } from '../../model/problem.ts';
import type { TextFile } from '../../model/text-file.ts';
import { useOpenProject } from '../common/hooks.ts';
import { requestComparison } from '../session/preview.ts';
import { openProject } from '../session/project-store.ts';
import { filesOnDisk } from '../session/saving/save-status.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { tab } from './page-tab.ts';
import { useSaving } from './save-status.ts';

function Choice({ files }: { files: readonly TextFile[] }): ReactElement {
  const [failure, setFailure] = useState<string>();
  const project = openProject();
  const names = listNames(differences(files, filesOnDisk(project)));
  const fail = (error: unknown): void => setFailure(describeError(error));
  const failToCompare = (error: unknown): void =>
    setFailure(`Cannot compare with the disk’s version. ${describeError(error)}`);
  async function compare(): Promise<void> {
    // A version that cannot be read is reported here, since a notice would lie under the dialog.
    await loadDialectsFor(files);
    openFiles(files, loadedDialects());
    requestComparison({ title: 'the disk’s version', files });
  }
  const choose = (choice: 'keepDiskVersion' | 'keepEditorVersion') => (): void => {
    tab.files[choice](project).catch(fail);
  };
  return (
    <Dialog title="Changed on disk and here" width={460} onClose={() => tab.files.dismissConflict(project)}>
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
        <button type="button" className="button" onClick={() => void compare().catch(failToCompare)}>
          Compare
        </button>
        <button type="button" className="button" onClick={choose('keepDiskVersion')}>
          Use the disk’s version
        </button>
        <button type="button" className="button primary" onClick={choose('keepEditorVersion')}>
          Keep my version
        </button>
      </div>
    </Dialog>
  );
}

/** Closing it puts the question off until the next save. It waits while the versions are compared. */
export function ConflictDialog(): ReactElement | undefined {
  const disk = useSaving((state) => state.disk);
  const { preview } = useOpenProject();
  return disk.kind === 'conflict' && disk.isAsking && !preview ? <Choice files={disk.files} /> : undefined;
}
