import { type ReactElement, useEffect, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { type FolderList, type ListedProject, type Tally, projectWith } from '../../files/folder-list.ts';
import { folderName, nameInFolder, pathsInFolder } from '../../files/served.ts';
import { plural } from '../../model/limits.ts';
import { describeError } from '../../model/problem.ts';
import { afterClosing } from '../common/after-closing.ts';
import { notifyError } from '../session/notices.ts';
import { closeDialog } from '../session/overlays.ts';
import type { ProjectRecord, Readable } from '../session/saving/record.ts';
import type { SaveOrigin } from '../session/saving/save-state.ts';
import { matchesWords } from '../session/search.ts';
import type { OpenFolder } from '../session/tab.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Filtered } from '../ui/Filtered.tsx';
import { Sign } from '../ui/Icon.tsx';
import { Empty } from '../ui/Section.tsx';
import { showRow } from '../ui/show-row.ts';
import { Windowed } from '../ui/Windowed.tsx';
import { onChangeElsewhere } from './database.ts';
import { accessTo } from './folder-access.ts';
import { tab } from './page-tab.ts';
import { useSaving } from './save-status.ts';
import './folder-dialog.css';

const POLL_MS = 1000;
const FILES_IN_TIP = 20;

/** The list as it was last shown, so that the dialog opens with it. */
let latest: { path: string; list: FolderList } | undefined;

function useFolderList(folder: OpenFolder): { list?: FolderList; failure?: string } {
  const [list, setList] = useState(latest?.path === folder.path ? latest.list : undefined);
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    let [isShown, timer] = [true, 0];
    const poll = async (): Promise<void> => {
      let wait = POLL_MS;
      try {
        if (!document.hidden) {
          latest = { path: folder.path, list: await (await accessTo(folder)).list() };
          if (latest.list.projects.some(({ problems }) => !problems)) wait = 0;
          setList(latest.list);
          setFailure(undefined);
        }
      } catch (error) {
        setFailure(describeError(error));
      }
      if (isShown) timer = window.setTimeout(() => void poll(), wait);
    };
    void poll();
    return () => {
      isShown = false;
      clearTimeout(timer);
    };
  }, [folder]);
  return { list, failure };
}

/** What is stored of the folder's projects: unsaved work first, and then the latest. */
function useWork(folder: string): readonly ProjectRecord[] | undefined {
  const [work, setWork] = useState<readonly ProjectRecord[]>();
  useEffect(() => {
    const show = (entries: readonly Readable[]): void =>
      setWork(
        entries.map(({ record }) => record).toSorted((one, other) => +!!other.isUnsaved - +!!one.isUnsaved),
      );
    const refresh = (): void => void tab.workIn(folder).then(show, () => show([]));
    refresh();
    return onChangeElsewhere(refresh);
  }, [folder]);
  return work;
}

/** Work may have been done while the project had another name, or on the folder as a whole. */
function projectOf(
  { served, found, files }: SaveOrigin,
  { folder, projects }: FolderList,
): ListedProject | undefined {
  const name = served === folder ? files?.[0]?.name : nameInFolder(served ?? found, folder);
  return name === undefined ? undefined : projectWith(projects, name);
}

function describeTally({ errors, warnings }: Tally): string {
  const parts = [errors > 0 && plural(errors, 'error'), warnings > 0 && plural(warnings, 'warning')];
  return parts.filter(Boolean).join(', ');
}

interface RowProps {
  project: ListedProject;
  isOpen: boolean;
  isUnsaved: boolean;
  onOpen: () => void;
}

function ProjectRow({ project, isOpen, isUnsaved, onOpen }: RowProps): ReactElement {
  const { name, format, files, problems } = project;
  return (
    <li>
      <button
        type="button"
        className="list-row"
        ref={isOpen ? showRow : undefined}
        aria-current={isOpen}
        onClick={onOpen}
      >
        <span className="list-title" title={files.slice(0, FILES_IN_TIP).join('\n')}>
          <bdi>{name}</bdi>
        </span>
        <span className="list-note others">
          {files.length > 1 && `+ ${plural(files.length - 1, 'file')}`}
        </span>
        {isUnsaved && <span className="tag">unsaved</span>}
        <span className="list-note format">{format}</span>
        <span className="list-note tally" title={problems?.first}>
          {problems?.first !== undefined && (
            <Sign name={problems.errors > 0 ? 'error' : 'warning'} size={13} />
          )}
          {problems ? describeTally(problems) || 'No problems' : 'Checking…'}
        </span>
      </button>
    </li>
  );
}

function Projects({ folder, list }: { folder: OpenFolder; list: FolderList }): ReactElement | undefined {
  const [query, setQuery] = useState('');
  const current = projectOf(
    useSaving(({ origin }) => origin),
    list,
  );
  const work = useWork(list.folder);
  const stored = useMemo(
    () => new Map(work?.toReversed().map((record) => [projectOf(record, list), record])),
    [list, work],
  );
  if (!work) return undefined;
  const isUnsaved = (project: ListedProject): boolean => !!stored.get(project)?.isUnsaved;
  const shown = list.projects.filter((project) => {
    const { files, format, problems } = project;
    const words = [
      ...files,
      format,
      problems && describeTally(problems),
      isUnsaved(project) ? 'unsaved' : '',
    ];
    return query === '' || matchesWords(words.join('|'), query);
  });
  const open = (project: ListedProject): void =>
    afterClosing(() => {
      if (project === current) return;
      const record = stored.get(project);
      const wanted = record?.served ?? record?.found ?? pathsInFolder(list.folder, project.name);
      accessTo(folder)
        .then((access) => access.open(wanted))
        .catch(notifyError);
    });
  return (
    <div className="folder-projects">
      <Filtered
        label="Filter the projects"
        placeholder="Filter by file or format, or type “error” or “unsaved”"
        query={query}
        onQuery={setQuery}
        onEnter={() => shown[0] && open(shown[0])}
        hasFocus
      >
        <ul className="list" aria-label="Projects">
          <Windowed as="li" items={shown} kept={current && shown.indexOf(current)}>
            {(run) =>
              run.map((project) => (
                <ProjectRow
                  key={project.name}
                  project={project}
                  isOpen={project === current}
                  isUnsaved={isUnsaved(project)}
                  onOpen={() => open(project)}
                />
              ))
            }
          </Windowed>
        </ul>
        {shown.length === 0 && (
          <Empty>{query ? 'Nothing matches.' : 'There is no behaviour tree in it now.'}</Empty>
        )}
      </Filtered>
    </div>
  );
}

export default function FolderDialog(): ReactElement {
  const folder = useStore(tab.folder).folder!;
  const { list, failure } = useFolderList(folder);
  const count = list ? plural(list.projects.length, 'project') : 'Projects';
  return (
    <Dialog
      onClose={closeDialog}
      width={880}
      title={`${count} in ${folderName(list?.folder ?? folder.path)}`}
    >
      {failure && <p role="alert">{failure}</p>}
      {list ? <Projects folder={folder} list={list} /> : !failure && <p role="status">Searching…</p>}
      {!!list?.skipped.length && (
        <details className="folder-skipped">
          <summary>{plural(list.skipped.length, 'file')} skipped</summary>
          <ul tabIndex={0}>
            {list.skipped.map((reason) => (
              <li key={reason}>{reason}</li>
            ))}
          </ul>
        </details>
      )}
    </Dialog>
  );
}
