import { type ReactElement, useCallback, useEffect, useRef, useState } from 'react';
import { folderName, folderOfPaths, nameInFolder } from '../../files/served.ts';
import { plural } from '../../model/limits.ts';
import { notifyError } from '../session/notices.ts';
import { closeDialog } from '../session/overlays.ts';
import { describeStorageError } from '../session/saving/autosave.ts';
import { type Entry, nameOf } from '../session/saving/record.ts';
import { entryAsFiles } from '../session/saving/resume.ts';
import { IconButton } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { oncePerDoubleClick } from '../ui/keys.ts';
import { onChangeElsewhere } from './database.ts';
import { rescueFiles } from './export.ts';
import { tab } from './page-tab.ts';
import { savingStore } from './save-status.ts';
import './storage.css';

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

function describe(entry: Entry): string {
  if (!entry.record) return entry.fault;
  const { nodes, savedAt, conflictCopy, whose, served, found } = entry.record;
  const folder = folderOfPaths(served ?? found);
  const isOpen = entry.id === savingStore.getState().id;
  return [
    folder && `${folderName(folder)}/${nameInFolder(served ?? found, folder)}`,
    plural(nodes, 'node'),
    TIME.format(savedAt),
    conflictCopy && `Copy from a conflict: ${whose ?? 'one tab’s'} version`,
    isOpen && 'Open now',
  ]
    .filter(Boolean)
    .join(' · ');
}

function ProjectRow({ entry, onDelete }: { entry: Entry; onDelete: () => void }): ReactElement {
  const [confirming, setConfirming] = useState(false);
  const name = nameOf(entry);
  const open = (): void => {
    closeDialog();
    tab.openStored(entry.id).catch(notifyError);
  };
  return (
    <li className="project-row">
      <button type="button" className="project-open" disabled={!entry.record} onClick={open}>
        <span className="project-title">{name}</span>
        <span className="project-facts">{describe(entry)}</span>
      </button>
      {confirming ? (
        <button type="button" className="button project-delete" onClick={oncePerDoubleClick(onDelete)}>
          Delete for good
        </button>
      ) : (
        <IconButton
          icon="download"
          label={`Download ${name}`}
          onClick={() => void entryAsFiles(entry).then(rescueFiles)}
        />
      )}
      <IconButton
        icon={confirming ? 'close' : 'trash'}
        label={`${confirming ? 'Keep' : 'Delete'} ${name}`}
        onClick={() => setConfirming(!confirming)}
      />
    </li>
  );
}

export function ProjectsDialog(): ReactElement {
  const [entries, setEntries] = useState<readonly Entry[]>();
  const [failure, setFailure] = useState<string>();
  const list = useRef<HTMLUListElement>(null);
  const fail = useCallback((error: unknown) => setFailure(describeStorageError(error)), []);
  const refresh = useCallback(() => void tab.listProjects().then(setEntries, fail), [fail]);
  useEffect(() => {
    refresh();
    return onChangeElsewhere(refresh);
  }, [refresh]);
  const isLoaded = entries !== undefined;
  useEffect(() => {
    if (isLoaded) list.current?.querySelector<HTMLElement>('.project-open:enabled')?.focus();
  }, [isLoaded]);
  return (
    <Dialog onClose={closeDialog} title="Recent projects">
      {failure && <p role="alert">{failure}, so stored projects cannot be reached.</p>}
      {entries?.length === 0 && <p>Nothing yet. A project appears here once you open or edit it.</p>}
      {!!entries?.length && (
        <ul ref={list} className="project-list">
          {entries.map((entry) => (
            <ProjectRow
              key={entry.id}
              entry={entry}
              onDelete={() => void tab.deleteProject(entry).then(refresh, fail)}
            />
          ))}
        </ul>
      )}
      <p className="project-facts">
        Projects are kept in this browser only. Download one to share it or back it up.
      </p>
    </Dialog>
  );
}
