// One browser tab: which project it has open, and every way of changing that. It has no DOM and no timers.
import { type StoreApi, createStore } from 'zustand/vanilla';
import type { Document } from '../../files/document.ts';
import { differences, fileNamed } from '../../files/file-list.ts';
import { type ServedFiles, folderOfPaths, isSamePaths, pathsInFolder } from '../../files/served.ts';
import { writeProjectJson } from '../../model/json/write.ts';
import { describeError } from '../../model/problem.ts';
import { type TextFile, withoutFolder } from '../../model/text-file.ts';
import { OpenProject, blankDocument } from './open-project.ts';
import { ownOf } from './project-store.ts';
import { publishRun } from './run/run-store.ts';
import { Autosave } from './saving/autosave.ts';
import { Database } from './saving/database.ts';
import { FileSync } from './saving/file-sync.ts';
import { forgetPlace, savePlace } from './saving/place.ts';
import type { Handles, Ports } from './saving/ports.ts';
import { loadDocument } from './saving/read-files.ts';
import type { Entry, Readable } from './saving/record.ts';
import { Resume, type Resumed } from './saving/resume.ts';
import { canWriteFiles, isStored, saveStatusOf, stageOf } from './saving/save-status.ts';
import { sharedEditsNotice } from './saving/shared-edits.ts';
import { foldText } from './search.ts';

/** How many of the projects that were left stay in memory, with their undo history and run. */
const MOST_LEFT = 3;
/** How many of a folder's projects are opened to be compared with a game's. */
const MOST_CANDIDATES = 50;

export interface OpenFolder {
  /** As `pathsInFolder` takes it. */
  readonly path: string;
  /** Otherwise the browser reads it. */
  readonly isServed: boolean;
}

export class Tab {
  /** The folder of the open project or, if that has none, the one before. */
  readonly folder: StoreApi<{ folder?: OpenFolder }> = createStore(() => ({}));
  /** Whether the page began with a served folder that has no stored work. */
  isNewToFolder = false;
  readonly autosave: Autosave;
  readonly files: FileSync;
  readonly #ports: Ports;
  readonly #store: StoreApi<{ open: OpenProject }>;
  readonly #database: Database;
  readonly #resume: Resume;
  /** The latest first. */
  #left: OpenProject[] = [];
  /** The paths that were being served when the page was loaded. */
  #served: string | undefined;
  #servesFolder = false;

  constructor(ports: Ports, store: StoreApi<{ open: OpenProject }>) {
    this.#ports = ports;
    this.#store = store;
    this.#database = new Database(ports);
    this.autosave = new Autosave(ports, this.#database);
    this.files = new FileSync(ports, this.autosave, () => this.#report(this.openServed()));
    this.#resume = new Resume(ports, this.#database, this.autosave, this.files);
  }

  get project(): OpenProject {
    return ownOf(this.#store.getState().open);
  }

  /** Shows the project again, if a preview stands in front of it. */
  async endPreview(): Promise<void> {
    const { project } = this;
    if (project === this.#store.getState().open) return;
    this.#store.setState({ open: project });
    await this.autosave.follow(project);
  }

  /** Opens the project to go on with or, if there is none, the starter. */
  async start(hasServedFiles: boolean, starter: () => Promise<Document>): Promise<void> {
    const notices: Resumed['notices'] = [];
    const keep = (error: unknown): undefined => void notices.push(['error', describeError(error)]);
    const served = hasServedFiles ? await this.#ports.server.read().catch(keep) : undefined;
    this.#noteServed(served);
    const resumed = await this.#resume.first(served).catch(keep);
    this.isNewToFolder = !!served?.folder && !resumed?.project?.saving.getState().revisions.length;
    notices.push(...(resumed?.notices ?? []));
    const fresh = resumed?.project || resumed?.notices.length ? undefined : await starter().catch(keep);
    const project = resumed?.project ?? new OpenProject(fresh ?? blankDocument());
    this.#show(project, notices);
    // If the files could not be read just now, the user has been told already.
    if (served || !hasServedFiles) await this.files.checkDisk(project);
    if (served) this.#ports.onLoaded(project.document);
  }

  /** Stores the open project, and gives the command its backup. */
  async store(): Promise<void> {
    const { project } = this;
    await this.autosave.store(project);
    this.rememberPlace();
    await this.files.backUp(project);
  }

  rememberPlace(): void {
    savePlace(this.#ports, this.project, this.#served);
  }

  /** For a page that may close at once. Says whether that would lose nothing, and leave no file behind its project. */
  prepareToClose(): boolean {
    const { project } = this;
    this.#ports.finishTyping();
    this.rememberPlace();
    this.files.backUpAtOnce(project);
    this.#report(this.store());
    const isKept = this.autosave.journal(project) && !project.saving.getState().failure;
    return (
      stageOf(project) !== 'edited' ||
      (isKept && !(canWriteFiles(project) && saveStatusOf(project) === 'unsaved'))
    );
  }

  /** For a blank project or an example, which joins the list only once it is edited. After a detour, the way back stays on offer. */
  openStarter(document: Document, isDetour = false): Promise<boolean> {
    return this.switchTo(new OpenProject(document), [], isDetour);
  }

  /** For a document read from files. Opening the same files again adds nothing to the list. */
  async openFiles(document: Document, files: readonly TextFile[], handles?: Handles): Promise<boolean> {
    await this.autosave.store(this.project);
    const project = new OpenProject(document, { stage: 'opened', files });
    const entries = await this.#database.entries().catch(() => []);
    const json = writeProjectJson(document.project);
    for (const { id, record } of entries) {
      const isSame =
        record?.stage === 'opened' && (record.served ?? record.found) === undefined && record.json === json;
      if (!isSame || differences(files, record.files ?? []).length > 0) continue;
      // Like files in another folder are another project.
      const theirs = await this.#ports.loadHandles(id);
      if (handles && theirs ? await handles.isSameAs(theirs) : handles === theirs)
        project.saving.setState({ id, revisions: [record.revision] });
    }
    return this.#openNew(project, handles);
  }

  async openStored(id: string): Promise<void> {
    if (id === this.project.saving.getState().id) return this.endPreview();
    const left = this.#left.find(({ saving }) => saving.getState().id === id);
    const entry = left ? undefined : await this.#database.entry(id);
    if (!left && !entry) throw new Error('That project has been deleted.');
    await this.#open(entry ? await this.#resume.stored(entry) : { project: left, notices: [] });
  }

  /** Opens the files that the command serves now. In a folder, `paths` chooses the project. */
  async openServed(paths?: string): Promise<void> {
    const served = await this.#ports.server.read(paths);
    const left = [this.project, ...this.#left].find(({ saving }) =>
      isSamePaths(saving.getState().origin.served, served.paths),
    );
    await this.#open(left ? { project: left, notices: [] } : await this.#resume.served(served));
    this.#noteServed(served);
    this.rememberPlace();
    if (!left) this.#ports.onLoaded(this.project.document);
  }

  /** Opens a project of a folder that the browser reads, with the edits that were made to it. */
  async openFound(found: string, files: readonly TextFile[], handles?: Handles): Promise<void> {
    const fits = ({ record }: Readable): boolean => {
      const theirs = record.onDisk ?? record.files ?? [];
      if (record.found !== found) return false;
      // Without handles, only its content tells a folder from another of the same name.
      if (!handles) return differences(files, theirs).length === 0;
      const isSameSet = theirs.length === files.length && theirs.every(({ name }) => fileNamed(files, name));
      return isSameSet || !!record.isUnsaved;
    };
    const work = (await this.workIn(folderOfPaths(found)!)).filter(fits);
    const entry = work.find(({ record }) => record.isUnsaved) ?? work[0];
    if (entry) return this.openStored(entry.id);
    const project = new OpenProject(await loadDocument(files), { stage: 'opened', files, found });
    await this.#openNew(project, handles);
  }

  /** The stored projects of a folder, the latest first. */
  async workIn(folder: string): Promise<Readable[]> {
    await this.autosave.store(this.project);
    return this.#resume.workIn(folder);
  }

  /**
   * The projects that a game may be running: the open one, those that were left, and that of the served files or, in
   * a served folder, those with a file of that name.
   */
  async projectsAtHand(name: string, formats: readonly string[] = []): Promise<OpenProject[]> {
    const projects = [this.project, ...this.#left];
    if (this.#served === undefined) return projects;
    const { server } = this.#ports;
    const list = this.#servesFolder ? await server.list().catch(() => undefined) : undefined;
    const isNamed = (file: string): boolean => foldText(withoutFolder(file)).startsWith(`${foldText(name)}.`);
    const listed = list?.projects ?? [];
    const candidates = new Set([
      ...listed.filter(({ files }) => files.some(isNamed)),
      // An engine's account of a tree does not say which file it came from.
      ...listed.filter(({ format }) => formats.includes(format)),
    ]);
    const tried = [...candidates].slice(0, MOST_CANDIDATES);
    for (const paths of [undefined, ...tried.map((project) => pathsInFolder(list!.folder, project.name))]) {
      const served = await server.read(paths).catch(() => undefined);
      if (
        !served?.paths ||
        projects.some(({ saving }) => isSamePaths(saving.getState().origin.served, served.paths))
      )
        continue;
      const resumed = await this.#resume.served(served).catch(() => undefined);
      if (resumed?.project) projects.push(resumed.project);
    }
    return projects;
  }

  async listProjects(): Promise<Entry[]> {
    await this.autosave.store(this.project);
    return (await this.#database.entries()).filter(({ record }) => record?.stage !== 'starter');
  }

  /** Deleting the open project leaves a blank one. */
  async deleteProject({ id, record }: Entry): Promise<void> {
    const { saving } = this.project;
    if (id === saving.getState().id) {
      this.#database.clearJournal(saving.getState().writer);
      this.#show(new OpenProject(blankDocument()));
    }
    this.#left = this.#left.filter((left) => left.saving.getState().id !== id);
    await this.#database.remove(id);
    await this.#ports.removeHandles(id);
    forgetPlace(this.#ports, id);
    if (record?.served !== undefined)
      await this.#ports.server.backUp({ paths: record.served, id }).catch(() => undefined);
    // There may be room now.
    await this.autosave.store(this.project);
  }

  /** Says whether it did: the user may choose to stay with work that could not be stored. */
  async switchTo(next: OpenProject, notices: Resumed['notices'] = [], isDetour = false): Promise<boolean> {
    if (this.#store.getState().open.preview) await this.endPreview();
    if (next === this.project) return true;
    this.#ports.finishTyping();
    // The project may be edited while it is being stored, so it is left only in the same turn as the last check.
    while (!isStored(this.project)) {
      await this.autosave.store(this.project);
      if (!this.project.saving.getState().failure) continue;
      if (stageOf(this.project) === 'edited' && !(await this.#ports.confirmLeaving())) return false;
      break;
    }
    const left = this.project;
    const [{ id, writer, revisions }, stage] = [left.saving.getState(), stageOf(left)];
    const isKept = isStored(left) && (isDetour || stage === 'edited');
    publishRun({ playing: false }, left);
    this.rememberPlace();
    this.#database.clearJournal(writer);
    this.#report(this.files.backUp(left));
    const others = this.#left.filter((other) => other.saving.getState().id !== next.saving.getState().id);
    this.#left = (left.saving.getState().id === next.saving.getState().id ? others : [left, ...others]).slice(
      0,
      MOST_LEFT,
    );
    // An untouched example holds no work. If the user comes back to it, it is stored again.
    if (stage === 'starter')
      this.#database.remove(id, revisions).then(
        (isGone) => isGone && forgetPlace(this.#ports, id),
        () => undefined,
      );
    const back = { label: 'Go back', run: (): void => this.#report(this.switchTo(left)), waits: isDetour };
    const kept = `“${left.document.project.name}” is kept${stage === 'starter' ? '' : ' in Recent projects'}.`;
    this.#show(next, isKept ? [['info', kept, back, 'left'], ...notices] : notices);
    // It may have waited in memory while another tab, or the disk, moved on.
    await this.autosave.follow(next);
    this.#report(this.files.checkDisk(next));
    this.#report(this.#warnOfSharedEdits(next));
    return true;
  }

  async #openNew(project: OpenProject, handles: Handles | undefined): Promise<boolean> {
    project.saving.setState({ handles });
    // First, so that no stored project lacks its handles.
    await handles?.storeFor(project.saving.getState().id);
    if (!(await this.switchTo(project))) return false;
    this.#ports.onLoaded(project.document);
    return true;
  }

  /** A project shows its files as they are on disk, so it says when another has unsaved edits to one of them. */
  async #warnOfSharedEdits(project: OpenProject): Promise<void> {
    const { served, found } = project.saving.getState().origin;
    const folder = folderOfPaths(served ?? found);
    if (folder === undefined) return;
    const warning = await sharedEditsNotice(project, await this.#resume.workIn(folder));
    if (warning && project === this.project) this.#ports.notify('refusal', warning, undefined, 'shared');
  }

  #noteServed(served: ServedFiles | undefined): void {
    this.#served = served?.folder ?? served?.paths;
    this.#servesFolder = !!served?.folder;
    this.#noteFolder(served?.folder, true);
  }

  #noteFolder(path: string | undefined, isServed: boolean): void {
    if (path !== undefined && path !== this.folder.getState().folder?.path)
      this.folder.setState({ folder: { path, isServed } });
  }

  async #open({ project, notices }: Resumed): Promise<void> {
    if (project) await this.switchTo(project, notices);
    else for (const notice of notices) this.#ports.notify(...notice);
  }

  #show(project: OpenProject, notices: Resumed['notices'] = []): void {
    this.#ports.withdrawNotice();
    // The notices have gone, so whatever still holds must be said again.
    const { disk, origin } = project.saving.getState();
    this.#noteFolder(folderOfPaths(origin.served ?? origin.found), origin.served !== undefined);
    project.saving.setState({
      failure: undefined,
      disk: canWriteFiles(project) ? { kind: 'unknown' } : disk,
    });
    this.#store.setState({ open: project });
    for (const notice of notices) this.#ports.notify(...notice);
    this.rememberPlace();
    this.#report(this.autosave.store(project));
  }

  #report(work: Promise<unknown>): void {
    work.catch((error: unknown) => this.#ports.notify('error', describeError(error)));
  }
}
