// This page's `Tab`: the browser as its ports, and the timers and events that drive it.
import { flushSync } from 'react-dom';
import { create } from 'zustand';
import type { Document } from '../../files/document.ts';
import { listNames } from '../../files/file-list.ts';
import { showBottomTab } from '../session/bottom-panel.ts';
import { viewportsStore } from '../session/camera.ts';
import { currentProject, editorStore } from '../session/editor.ts';
import { goToProblem } from '../session/navigation.ts';
import { notify, notifyError, withdrawNotice } from '../session/notices.ts';
import { openDialog } from '../session/overlays.ts';
import { showScript } from '../session/preferences.ts';
import { blockersOf, problemsOf } from '../session/problems.ts';
import { openProject, openStore } from '../session/project-store.ts';
import { autopilotStore } from '../session/run/autopilot.ts';
import { breakpointsStore } from '../session/run/breakpoints.ts';
import { placeOfProblem } from '../session/scripts.ts';
import { Tab } from '../session/tab.ts';
import { commitTyping } from '../ui/keys.ts';
import { RECORDS, onChangeElsewhere } from './database.ts';
import { downloadFiles, rescueFiles } from './export.ts';
import { loadHandles, removeHandles } from './handles.ts';
import { SERVER, hasServedFiles } from './server.ts';
import { itemsIn } from './web-storage.ts';

/** Changes are gathered for this long, so that a drag or a burst of typing is not a write a frame. */
const GATHER_MS = 400;
const POLL_MS = 1000;

/** Set while the user is asked whether to leave work that could not be stored. */
export const useLeaving = create<{ answer?: (leave: boolean) => void }>(() => ({}));

let ownTurns = Promise.resolve();

async function withLock(task: () => Promise<void>): Promise<void> {
  let turn: Promise<void> | undefined;
  try {
    await navigator.locks.request('tickwood.disk', () => (turn = task()));
  } catch {
    // There are no locks where storage is blocked or the page is not secure, so only this tab's tasks take turns.
    await (turn ?? (ownTurns = ownTurns.then(task, task)));
  }
}

/** Shows what keeps a project that has just been read from running. */
function showBlockers(document: Document): void {
  if (document !== openProject().document) return;
  const hasDraft = document.sources.some(({ draft }) => draft !== undefined);
  // Missing trees are no fault of the file: they may be in another.
  const mistake = problemsOf(document).find(
    (problem) =>
      problem.severity === 'error' &&
      problem.blocksRun !== false &&
      problem.code !== 'unknown-tree' &&
      placeOfProblem(problem),
  );
  if (document.project.trees.length === 0 && !hasDraft && document.sources.length > 0)
    notify(
      'refusal',
      `There is no behaviour tree in ${listNames(document.sources.slice(0, 3))}. If the tree is in another file, open that too, or the whole folder.`,
    );
  if (hasDraft || mistake) showScript();
  if (mistake) goToProblem(mistake);
  const isBroken = blockersOf(currentProject()).some(
    ({ severity, code }) =>
      severity === 'error' && !['unknown-tree', 'no-entry', 'empty-tree'].includes(code),
  );
  if (hasDraft || mistake || isBroken) showBottomTab('problems');
}

export const tab = new Tab(
  {
    records: RECORDS,
    localItems: itemsIn('localStorage'),
    tabItems: itemsIn('sessionStorage'),
    server: SERVER,
    loadHandles,
    removeHandles,
    download: rescueFiles,
    saveByDownload: downloadFiles,
    withLock,
    notify,
    withdrawNotice,
    finishTyping: commitTyping,
    confirmLeaving: () =>
      new Promise<boolean>((answer) => useLeaving.setState({ answer })).finally(() =>
        useLeaving.setState({ answer: undefined }),
      ),
    onLoaded: showBlockers,
  },
  openStore,
);

function startAutosave(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let [isEdited, hasAskedToPersist] = [false, false];
  const store = (): void => {
    timer = undefined;
    // After a failure, only an edit is worth another try: panning is not.
    if (isEdited || !openProject().saving.getState().failure) tab.store().catch(notifyError);
    else tab.rememberPlace();
    // Otherwise a browser that is short of room may clear the site's storage. Some ask the user, so it waits for an edit.
    if (isEdited && !hasAskedToPersist) navigator.storage?.persist().catch(() => false);
    [isEdited, hasAskedToPersist] = [false, hasAskedToPersist || isEdited];
  };
  const storeSoon = (): void => void (timer ??= setTimeout(store, GATHER_MS));
  editorStore.onChange(({ document }, before) => (isEdited ||= document !== before.document));
  for (const { onChange } of [editorStore, viewportsStore, breakpointsStore, autopilotStore])
    onChange(storeSoon);
  // Behind a preview the project stays as it is, and catches up when it is shown again.
  const follow = (): void =>
    void (openProject().preview ?? tab.autosave.follow(openProject()).catch(notifyError));
  onChangeElsewhere((id) => id === openProject().saving.getState().id && follow());
  addEventListener('pagehide', () => tab.prepareToClose());
  addEventListener('beforeunload', (event) => {
    // Text that a field refuses is stored nowhere. The field shows that only once it is drawn again.
    flushSync(commitTyping);
    if (!tab.prepareToClose() || document.querySelector('.text-field [aria-invalid=true]'))
      event.preventDefault();
  });
  // A hidden tab may be discarded with no further event, or frozen so that it misses other tabs' news.
  document.addEventListener('visibilitychange', () => (document.hidden ? tab.prepareToClose() : follow()));
}

/** Polls, since a file watcher misses network drives, and an open stream uses up a browser's connections. */
async function poll(): Promise<void> {
  if (!document.hidden) await tab.files.checkDisk(openProject()).catch(notifyError);
  setTimeout(() => void poll(), POLL_MS);
}

/** On the first visit to a folder with several projects, the user chooses one. */
async function offerProjects(): Promise<void> {
  if (tab.isNewToFolder && (await SERVER.list()).projects.length > 1) openDialog('folder');
}

/** Opens the project to go on with or, on a first visit, the starter, and keeps it saved from then on. */
export async function startTab(starter: () => Promise<Document>): Promise<void> {
  await tab.start(hasServedFiles(), starter).catch(notifyError);
  startAutosave();
  setTimeout(() => void poll(), POLL_MS);
  await offerProjects().catch(notifyError);
}
