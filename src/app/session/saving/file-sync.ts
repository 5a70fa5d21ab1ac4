// The transitions of `SaveState` that concern the project's files: checking them, saving, and conflicts.
import { dialectOf, loadDialectsFor } from '../../../dialects/loader.ts';
import type { Document } from '../../../files/document.ts';
import { changedFiles, differences, fileNamed, listNames, withFiles } from '../../../files/file-list.ts';
import { withFirstTree } from '../../../files/first-tree.ts';
import { isSupportFile } from '../../../files/recognise.ts';
import { withoutDraft } from '../../../files/scripts.ts';
import { type Backup, type ServedFiles, isSamePaths } from '../../../files/served.ts';
import { describeError } from '../../../model/problem.ts';
import type { TextFile } from '../../../model/text-file.ts';
import { afterEdit } from '../history.ts';
import type { Notice } from '../notices.ts';
import { OpenProject } from '../open-project.ts';
import { requestComparison } from '../preview.ts';
import { announceSave, versionCaution } from './announce-save.ts';
import { Autosave, SHOW_PROJECTS, nextWrite } from './autosave.ts';
import { type Ports, ServerGone } from './ports.ts';
import { readDocument, reloaded } from './read-files.ts';
import type { DiskState } from './save-state.ts';
import {
  filesOnDisk,
  hasChangesSince,
  canWriteFiles,
  presentFiles,
  saveStatusOf,
  savedFiles,
  scratchDraftOf,
  stageOf,
  workAsFiles,
} from './save-status.ts';

const OTHER_FILES =
  'The tickwood command no longer serves this project’s files. Run it with them again to save.';

/** The project's files as they are now. A write to the command sends `served` back, to show what it replaces. */
interface Reading {
  readonly files: readonly TextFile[];
  readonly served?: ServedFiles;
}

/** The files that the project has changed, as saving would leave them. */
function changedHere(project: OpenProject): TextFile[] {
  return changedFiles(presentFiles(project), filesOnDisk(project));
}

/** The file under its new name, if it has only been moved or renamed on disk. */
function afterMove(file: TextFile, before: readonly TextFile[], now: readonly TextFile[]): TextFile {
  const was = fileNamed(now, file.name) ? undefined : fileNamed(before, file.name);
  const moved = now.find(({ name, text }) => text === was?.text && !fileNamed(before, name));
  return moved ? { ...file, name: moved.name } : file;
}

/** Every file, as Save writes it. An empty file's first tree is no change until then. */
function filesForSave(project: OpenProject): TextFile[] {
  const { sources, project: shown } = project.document;
  return withFirstTree(presentFiles(project), sources, dialectOf(shown));
}

/** What the command should keep of the project as it is now, and the revision that this is. */
function backupOf(project: OpenProject, paths: string): { backup: Backup; revision: string } {
  const { id, record } = nextWrite(project);
  const isUnsaved = hasChangesSince(project, savedFiles(project));
  return {
    backup: { paths, id, ...(isUnsaved && { record: { ...record, isUnsaved } }) },
    revision: record.revision,
  };
}

function setFiles(project: OpenProject, files: readonly TextFile[], onDisk?: readonly TextFile[]): void {
  project.saving.setState(({ origin }) => ({
    origin: { ...origin, files, onDisk },
    disk: { kind: 'agreed' },
  }));
}

export class FileSync {
  readonly #ports: Ports;
  readonly #autosave: Autosave;
  readonly #openServed: () => void;

  /** `openServed` opens whatever files the command now serves. */
  constructor(ports: Ports, autosave: Autosave, openServed: () => void) {
    this.#ports = ports;
    this.#autosave = autosave;
    this.#openServed = openServed;
  }

  /** Checks the files on disk. A change is loaded if the project has none of its own; otherwise the user is asked. */
  async checkDisk(project: OpenProject): Promise<void> {
    if (!canWriteFiles(project)) return;
    // Checks and saves hold one lock across tabs, so that another tab's save is not taken for an outside change.
    await this.#ports.withLock(async () => {
      const reading = await this.#read(project, false);
      if (reading) await this.#reconcile(project, reading.files, false);
    });
    await this.backUp(project);
  }

  /** Writes the changed files back where they came from, or downloads them if the page may not write there. */
  async save(project: OpenProject): Promise<void> {
    const { notify, withLock } = this.#ports;
    const download = this.#downloadAction(project);
    try {
      // The user may take long to answer, so this must not hold the lock.
      const permitted = await project.saving
        .getState()
        .handles?.permit(changedFiles(filesForSave(project), filesOnDisk(project)), (name) =>
          notify('info', `Your browser is asking whether ${name} may be changed.`, download, 'save'),
        );
      await withLock(() => this.#save(project, permitted ?? []));
    } catch (error) {
      notify('error', `Not saved. ${describeError(error)}`, download, 'save');
    }
    await this.backUp(project);
  }

  /** Counts a download of the whole project as saving it, if saving would have downloaded just that file. */
  async noteDownload(project: OpenProject, file: TextFile): Promise<void> {
    const files = presentFiles(project);
    if (canWriteFiles(project) || changedFiles(files, [file]).length > 0) return;
    this.#setSaved(project, files, []);
    await this.#autosave.store(project);
  }

  /** Dismisses the conflict dialog until the next save, or the next change on disk. */
  dismissConflict({ saving }: OpenProject): void {
    const { disk } = saving.getState();
    if (disk.kind === 'conflict') saving.setState({ disk: { ...disk, isAsking: false } });
  }

  /**
   * Resolves a conflict with the disk's version, and stores the project's as a copy. Rejects if the disk's cannot
   * be read.
   */
  async keepDiskVersion(project: OpenProject): Promise<void> {
    const { disk } = project.saving.getState();
    const files = disk.kind === 'conflict' ? disk.files : filesOnDisk(project);
    const [mine, draft] = [project.ownDocument, scratchDraftOf(project.document)];
    const theirs = reloaded(project, files, draft ? withoutDraft(mine, draft) : mine);
    const kept = this.#storeCopy('Your', () => mine, savedFiles(project), workAsFiles(mine));
    this.#load(project, theirs, files);
    await kept;
    await this.#autosave.store(project);
    await this.backUp(project);
  }

  /** Resolves a conflict with the project's version of the files that it changed, and the disk's of the others. */
  async keepEditorVersion(project: OpenProject): Promise<void> {
    const { disk } = project.saving.getState();
    if (disk.kind !== 'conflict') return;
    const theirs = differences(disk.files, filesOnDisk(project));
    const mine = changedHere(project).map((file) => afterMove(file, filesOnDisk(project), disk.files));
    if (mine.length > 0 && theirs.some(({ name }) => !fileNamed(mine, name))) {
      try {
        const document = reloaded(project, withFiles(disk.files, mine));
        project.editor.setState((state) => afterEdit(state, project.overridden.show(document)));
      } catch (error) {
        this.#ports.notify('error', `${describeError(error)} The page keeps its own version of every file.`);
      }
    }
    setFiles(project, disk.files);
    await this.#storeDiskCopy(disk.files);
    await this.#autosave.store(project);
    await this.backUp(project);
  }

  /**
   * Gives the command a copy of unsaved edits to served files, or tells it that there are none. If it has stopped,
   * the next check tries again.
   */
  async backUp(project: OpenProject): Promise<void> {
    const { saving } = project;
    const { origin, latest, backedUp } = saving.getState();
    const paths = origin.served;
    if (paths === undefined || !latest || latest.record.revision === backedUp) return;
    await this.#ports.withLock(async () => {
      await this.#autosave.follow(project);
      const { backup, revision } = backupOf(project, paths);
      const isAnswered = await this.#ports.server.backUp(backup).then(
        () => true,
        (error: unknown) => !(error instanceof ServerGone),
      );
      if (isAnswered) saving.setState({ backedUp: revision });
    });
  }

  /** Sends the backup without waiting for the database or the lock, for a page that is closing. */
  backUpAtOnce(project: OpenProject): void {
    const { origin, backedUp } = project.saving.getState();
    if (origin.served === undefined || stageOf(project) !== 'edited') return;
    const { backup, revision } = backupOf(project, origin.served);
    // If this fails and the page stays open, the next check sends it again.
    if (revision !== backedUp) this.#ports.server.backUp(backup, true).catch(() => undefined);
  }

  /** If the files cannot be read, tells the user why and returns undefined. */
  async #read(project: OpenProject, isSaving: boolean): Promise<Reading | undefined> {
    const { origin, handles, companion } = project.saving.getState();
    try {
      if (origin.served === undefined)
        return { files: (await handles?.read(filesOnDisk(project))) ?? filesOnDisk(project) };
      const served = await this.#ports.server.read(origin.served);
      if (isSamePaths(served.paths, origin.served)) {
        if (served.companion !== companion) project.saving.setState({ companion: served.companion });
        return { files: served.files, served };
      }
      const action = served.paths ? { label: 'Open its files', run: this.#openServed } : undefined;
      this.#reportDiskFault(project, { kind: 'unknown', reason: OTHER_FILES }, isSaving, action);
    } catch (error) {
      const kind = error instanceof ServerGone ? 'unknown' : 'unreadable';
      this.#reportDiskFault(project, { kind, reason: describeError(error) }, isSaving);
    }
    return undefined;
  }

  /** A check reports each reason only once. A save always reports it, and offers a download. */
  #reportDiskFault(
    project: OpenProject,
    disk: Extract<DiskState, { reason?: string }>,
    isSaving: boolean,
    action?: Notice['action'],
  ): void {
    const before = project.saving.getState().disk;
    const isNew = !('reason' in before) || before.reason !== disk.reason;
    if (isNew || 'files' in disk) project.saving.setState({ disk });
    if (isSaving)
      this.#ports.notify('error', `Not saved. ${disk.reason}`, this.#downloadAction(project), 'disk');
    else if (isNew) this.#ports.notify('error', disk.reason!, action, 'disk');
  }

  #downloadAction(project: OpenProject): Notice['action'] {
    const run = (): void => {
      const changed = changedHere(project);
      this.#ports.download(changed.length > 0 ? changed : presentFiles(project));
    };
    return { label: 'Download', run };
  }

  /** Brings the project in step with what its files hold. Says whether they may now be written. */
  async #reconcile(project: OpenProject, files: readonly TextFile[], isSaving: boolean): Promise<boolean> {
    const { saving } = project;
    if (differences(files, filesOnDisk(project)).length > 0) {
      // A file may now be of another dialect. If that cannot be fetched, the file is reported as unreadable.
      await loadDialectsFor(files).catch(() => undefined);
      await this.#autosave.follow(project);
    }
    const { disk } = saving.getState();
    const changed = differences(files, filesOnDisk(project));
    const isSeen = 'files' in disk && !!disk.files && differences(files, disk.files).length === 0;
    if (changed.length === 0) {
      if (disk.kind !== 'agreed') saving.setState({ disk: { kind: 'agreed' } });
    } else if (!scratchDraftOf(project.document) && differences(files, presentFiles(project)).length === 0) {
      setFiles(project, files);
    } else if (isInConflict(project, changed) || (isSaving && isSeen && disk.kind === 'unreadable')) {
      if (isSaving || !isSeen || disk.kind !== 'conflict')
        saving.setState({ disk: { kind: 'conflict', files, isAsking: true } });
    } else if (isSeen && disk.kind === 'unreadable') return false;
    else {
      const before = { title: 'the version before the reload', files: presentFiles(project) };
      try {
        this.#load(project, reloaded(project, withFiles(files, changedHere(project))), files);
      } catch (error) {
        this.#reportDiskFault(project, { kind: 'unreadable', reason: describeError(error), files }, isSaving);
        return false;
      }
      this.#ports.notify('info', `Reloaded ${listNames(changed)}, which changed on disk.`, {
        label: 'Compare',
        run: () => requestComparison(before),
        waits: true,
      });
    }
    if ('reason' in disk) this.#ports.withdrawNotice('disk');
    if (changed.length > 0) await this.#autosave.store(project);
    return saving.getState().disk.kind === 'agreed';
  }

  /** Loads the disk's version as an undo step. Undoing it stores that version as a copy, since the next save replaces it. */
  #load(project: OpenProject, document: Document, files: readonly TextFile[]): void {
    const onUndo = (): void => void this.#storeDiskCopy(files);
    project.editor.setState((state) => afterEdit(state, project.overridden.show(document), { onUndo }));
    setFiles(project, files);
    this.#ports.onLoaded(project.document);
  }

  #storeDiskCopy(files: readonly TextFile[]): Promise<void> {
    return this.#storeCopy('The disk’s', () => readDocument(files), files, files);
  }

  /** Keeps a version in Recent projects or, failing that, downloads `fallback`. Tells the user which. */
  async #storeCopy(
    whose: string,
    read: () => Document,
    saved: readonly TextFile[],
    fallback: readonly TextFile[],
  ): Promise<void> {
    try {
      await this.#autosave.storeCopy(read(), saved, whose.toLowerCase());
      this.#ports.notify('info', `${whose} version is kept in Recent projects.`, SHOW_PROJECTS);
    } catch {
      this.#ports.download(fallback);
      this.#ports.notify('info', `${whose} version has been downloaded.`);
    }
  }

  async #save(project: OpenProject, permitted: readonly TextFile[]): Promise<void> {
    await this.#autosave.follow(project);
    const reading = await this.#read(project, true);
    if (!reading || !(await this.#reconcile(project, reading.files, true))) return;
    const [files, { document }, { served }] = [filesForSave(project), project, reading];
    const before = filesOnDisk(project);
    const written = changedFiles(files, before).filter(({ name }) => served ?? fileNamed(permitted, name));
    let downloaded = changedFiles(files, savedFiles(project)).filter(({ name }) => !fileNamed(written, name));
    if (written.length + downloaded.length === 0) {
      if (saveStatusOf(project) === 'file' && canWriteFiles(project))
        return this.#ports.notify('info', 'There are no changes to save.', undefined, 'save');
      // Nothing has changed, but a page that cannot write files still gives the user a download.
      const { formats } = dialectOf(document.project);
      const isOwn = ({ name }: TextFile): boolean => !formats.some((format) => isSupportFile(name, format));
      downloaded = canWriteFiles(project) ? changedHere(project) : files.filter(isOwn);
    }
    if (served && written.length > 0) {
      const writes = written.map((file) => ({ file, was: fileNamed(served.files, file.name) }));
      if (!(await this.#ports.server.write(writes, served))) {
        const again = await this.#read(project, true);
        if (again && (await this.#reconcile(project, again.files, true)))
          throw new Error('The files changed on disk at that very moment. Save again.');
        return;
      }
    } else if (written.length > 0) await project.saving.getState().handles!.write(written);
    await this.#ports.saveByDownload(downloaded);

    this.#setSaved(project, files, written);
    const done = [
      written.length > 0 && `Saved ${listNames(written)}.`,
      downloaded.length > 0 && `Downloaded ${listNames(downloaded)}.`,
    ];
    const caution = versionCaution([...written, ...downloaded], before, document);
    announceSave(this.#ports, document, files, done.filter(Boolean).join(' '), caution);
    await this.#autosave.store(project);
  }

  /** Of `files`, only `written` reached the disk. Any other that has changed was downloaded. */
  #setSaved(project: OpenProject, files: readonly TextFile[], written: readonly TextFile[]): void {
    const onDisk = withFiles(filesOnDisk(project), written);
    setFiles(project, files, changedFiles(files, onDisk).length > 0 ? onDisk : undefined);
  }
}

/** Whether loading those changed files would lose a change made in the editor. */
function isInConflict(project: OpenProject, changed: readonly TextFile[]): boolean {
  const isScript = ({ name }: TextFile): boolean => !!fileNamed(project.document.sources, name);
  const mine = changedHere(project);
  // Changes to the companion do not conflict with a script that was edited elsewhere.
  const isApart = changed.every(isScript) && !mine.some(isScript);
  return !!scratchDraftOf(project.document) || (mine.length > 0 && !isApart);
}
