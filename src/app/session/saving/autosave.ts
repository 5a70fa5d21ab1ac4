// The transitions of `SaveState` that concern the browser's storage and other tabs.
import type { Document } from '../../../files/document.ts';
import { sharing } from '../../../files/three-way.ts';
import { freshId } from '../../../model/ids.ts';
import { writeProjectJson } from '../../../model/json/write.ts';
import { allNodes } from '../../../model/lookup.ts';
import type { TextFile } from '../../../model/text-file.ts';
import { afterOutsideChange } from '../history.ts';
import { OpenProject } from '../open-project.ts';
import { openDialog } from '../overlays.ts';
import { Database, type Write } from './database.ts';
import type { Ports } from './ports.ts';
import { type ProjectRecord, RECORD_VERSION, type Readable, readEntry } from './record.ts';
import { hasChangesSince, isCurrent, isStored, savedFiles, stageOf, workAsFiles } from './save-status.ts';

export const SHOW_PROJECTS = { label: 'Recent projects', run: (): void => openDialog('projects') };

export function describeStorageError(error: unknown): string {
  const isFull = error instanceof Error && error.name === 'QuotaExceededError';
  return `This browser’s storage is ${isFull ? 'full' : 'blocked'}`;
}

/** Links the project to a stored record. The project must already have that record's document. */
export function adoptRecord(project: OpenProject, { id, record }: Readable): void {
  const { stage, files, onDisk, served, found, conflictCopy, whose } = record;
  const version = {
    document: project.ownDocument,
    origin: { stage, files, onDisk, served, found, conflictCopy, whose },
  };
  project.saving.setState({
    id,
    origin: version.origin,
    opened: version.document,
    revisions: [record.revision],
    stored: version,
    latest: { ...version, record },
  });
}

/** The write that would store the project as it is now. */
export function nextWrite(project: OpenProject): Write {
  const { ownDocument: document, saving } = project;
  const { id, origin, latest, revisions } = saving.getState();
  const record: ProjectRecord = isCurrent(project, latest)
    ? latest!.record
    : {
        ...origin,
        version: RECORD_VERSION,
        revision: freshId(),
        stage: stageOf(project),
        isUnsaved:
          (origin.served ?? origin.found) !== undefined && hasChangesSince(project, savedFiles(project)),
        name: document.project.name,
        nodes: allNodes(document.project).length,
        savedAt: Date.now(),
        json: writeProjectJson(document.project),
        sources: document.sources,
      };
  const replaces = revisions.includes(record.revision) ? revisions : [...revisions, record.revision];
  if (replaces !== revisions) saving.setState({ latest: { document, origin, record }, revisions: replaces });
  return { id, replaces, record };
}

export class Autosave {
  readonly #ports: Ports;
  readonly #database: Database;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(ports: Ports, database: Database) {
    this.#ports = ports;
    this.#database = database;
  }

  /** Resolves when the project is stored, or has failed to be. If another tab has stored a version that this one has not seen, both are kept. */
  store(project: OpenProject): Promise<void> {
    return this.#inTurn(() => this.#store(project));
  }

  /** Loads what another tab has stored, unless this tab has changes that are not stored yet. */
  follow(project: OpenProject): Promise<void> {
    return this.#inTurn(async () => {
      const entry = await this.#database.entry(project.saving.getState().id).catch(() => null);
      if (entry === null || !isStored(project)) return;
      if (entry?.record && project.saving.getState().revisions.includes(entry.record.revision)) return;
      const theirs = entry && readEntry(entry);
      if (!theirs || theirs instanceof Error) {
        // It was deleted, or cannot be read here. What is open must be stored all the same.
        project.saving.setState({ stored: undefined });
        return this.#store(project);
      }
      const before = project.ownDocument;
      const document = sharing(before, { ...before, ...theirs.document });
      if (document !== before)
        project.editor.setState((state) => afterOutsideChange(state, project.overridden.show(document)));
      adoptRecord(project, theirs);
      if (document !== before) this.#ports.notify('info', 'Updated with changes from another tab.');
    });
  }

  /** Writes the project to the journal at once, for a page that is closing. Returns whether the project is safe. */
  journal(project: OpenProject): boolean {
    const { writer } = project.saving.getState();
    if (!isStored(project)) return this.#database.writeJournal(writer, nextWrite(project));
    this.#database.clearJournal(writer);
    return true;
  }

  /** Adds a version to the list of projects. It is tied to no file, so nothing on disk can replace it. Rejects if storage fails. */
  async storeCopy(document: Document, files: readonly TextFile[], whose: string): Promise<void> {
    const copy = new OpenProject(document, { stage: 'edited', files, conflictCopy: true, whose });
    // This may be the only copy of the version, and the page may close before it is stored.
    this.journal(copy);
    await this.#database
      .store(nextWrite(copy))
      .finally(() => this.#database.clearJournal(copy.saving.getState().writer));
  }

  announceFailure(project: OpenProject): void {
    const { failure } = project.saving.getState();
    if (!failure) return this.#ports.withdrawNotice('storage');
    const action = {
      label: 'Download',
      run: (): void => this.#ports.download(workAsFiles(project.document)),
    };
    const text = `${failure}, so your work is not being saved. Download it to keep it.`;
    this.#ports.notify('error', text, action, 'storage');
  }

  announceCopy(): void {
    const text = 'Another tab changed this project too. Both versions are kept: this tab’s is now a copy.';
    this.#ports.notify('error', text, SHOW_PROJECTS, 'tabs');
  }

  /** Queues the task, so that writes and reads of other tabs' writes never overlap. */
  #inTurn(task: () => Promise<void>): Promise<void> {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #store(project: OpenProject): Promise<void> {
    if (isStored(project)) return;
    const { saving, ownDocument: document } = project;
    const { origin, failure: earlier, writer, handles } = saving.getState();
    const write = nextWrite(project);
    // While the write is pending, the stored version is unknown: an undo must not make the project look stored.
    saving.setState({ stored: undefined });
    const id = await this.#database.store(write).catch((error: unknown) => {
      saving.setState({ failure: describeStorageError(error) });
    });
    if (id) {
      const { revisions } = saving.getState();
      const since = revisions.slice(revisions.indexOf(write.record.revision));
      saving.setState({ id, revisions: since, stored: { document, origin }, failure: undefined });
      if (isStored(project)) this.#database.clearJournal(writer);
    }
    if (saving.getState().failure !== earlier) this.announceFailure(project);
    if (!id || id === write.id) return;
    saving.setState((state) => ({ origin: { ...state.origin, conflictCopy: true } }));
    this.announceCopy();
    await handles?.storeFor(id);
    await this.#store(project);
  }
}
