// Finds the stored work that a page should go on with.
import { differences } from '../../../files/file-list.ts';
import { type ServedFiles, folderOfPaths, isSamePaths, sharesPath } from '../../../files/served.ts';
import { freshId } from '../../../model/ids.ts';
import { JSON_EXTENSION } from '../../../model/json/header.ts';
import type { Overrides } from '../../../model/overrides.ts';
import { describeError } from '../../../model/problem.ts';
import type { TextFile } from '../../../model/text-file.ts';
import { OpenProject } from '../open-project.ts';
import { Autosave, SHOW_PROJECTS, adoptRecord } from './autosave.ts';
import { Database, type Replayed } from './database.ts';
import { FileSync } from './file-sync.ts';
import { latestId, loadTabItem, restorePlace } from './place.ts';
import type { Ports } from './ports.ts';
import { loadDocument } from './read-files.ts';
import { type Entry, type Readable, latestFirst, loadDocumentOf, nameOf, toEntry } from './record.ts';
import { hasChangesSince, savedFiles, workAsFiles } from './save-status.ts';

export interface Resumed {
  readonly project?: OpenProject;
  /** Notices to show once the project is open. */
  readonly notices: Parameters<Ports['notify']>[];
}

/** The files that download a stored project whole, also one that cannot be read. */
export async function entryAsFiles(entry: Entry): Promise<TextFile[]> {
  const stored = await loadDocumentOf(entry);
  if (!(stored instanceof Error)) return workAsFiles(stored.document);
  if (entry.record) return [{ name: nameOf(entry) + JSON_EXTENSION, text: entry.record.json }];
  return [{ name: `${nameOf(entry)}.record.json`, text: JSON.stringify(entry.raw, undefined, 2) }];
}

function refusalNotices({ overridden: { refusal } }: OpenProject): Resumed['notices'] {
  return refusal ? [['error', refusal]] : [];
}

/** Work may be tied to the whole of a folder, as well as to one of its projects. */
function isOfFolder(paths: string | undefined, folder: string | undefined): boolean {
  return folder !== undefined && (folderOfPaths(paths) ?? paths) === folder;
}

/** Works out whether the record has unsaved edits, if it does not say. */
async function withUnsaved(entry: Readable): Promise<Readable> {
  const { id, record } = entry;
  const stored = record.isUnsaved === undefined && (await loadDocumentOf(entry));
  if (!stored || stored instanceof Error) return entry;
  const project = new OpenProject(stored.document, record);
  return { id, record: { ...record, isUnsaved: hasChangesSince(project, savedFiles(project)) } };
}

export class Resume {
  readonly #ports: Ports;
  readonly #database: Database;
  readonly #autosave: Autosave;
  readonly #fileSync: FileSync;

  constructor(ports: Ports, database: Database, autosave: Autosave, fileSync: FileSync) {
    this.#ports = ports;
    this.#database = database;
    this.#autosave = autosave;
    this.#fileSync = fileSync;
  }

  /** This tab's own project, else the served files, else the latest project. */
  async first(served: ServedFiles | undefined): Promise<Resumed> {
    const [replayed, own] = [await this.#database.replayJournals(), loadTabItem(this.#ports)];
    const unstored = replayed.filter(({ storedAs }) => !storedAs).toSorted(latestFirst);
    const journal = replayed.find(({ writer }) => writer === own?.writer);
    const ownEntry =
      journal && !journal.storedAs
        ? journal
        : own && (await this.#database.entry(journal?.storedAs ?? own.id).catch(() => undefined));
    // Unsaved edits stay on screen even though the command has moved on to other files.
    const staysOpen =
      !served ||
      isSamePaths(own?.served, served.folder ?? served.paths) ||
      (ownEntry?.record?.isUnsaved && ownEntry.record.served !== undefined);
    let resumed: Resumed;
    const paths = ownEntry?.record?.served;
    const isServed = isSamePaths(paths, served?.paths) || isOfFolder(paths, served?.folder);
    if (ownEntry && staysOpen)
      resumed = await this.stored(ownEntry, own!.place, isServed ? served?.overrides : undefined);
    else if (served) resumed = await this.served(await this.#lastUsed(served, unstored), unstored);
    else resumed = await this.#latest(unstored);
    for (const { id, storedAs, writer, record } of replayed) {
      if (!storedAs || storedAs === id) continue;
      const fate = writer === own?.writer ? ': this tab’s is now a copy.' : '.';
      const text = `Two tabs changed “${record.name}”. Both versions are kept${fate}`;
      resumed.notices.push(['error', text, SHOW_PROJECTS, 'tabs']);
    }
    return resumed;
  }

  /** Without `place`, the user is put where any tab last was in it. */
  async stored(entry: Entry | Replayed, place?: unknown, overrides?: Overrides): Promise<Resumed> {
    const stored = await loadDocumentOf(entry);
    if (stored instanceof Error) {
      const action = {
        label: 'Download',
        run: (): void => void entryAsFiles(entry).then((files) => this.#ports.download(files)),
      };
      return { notices: [['error', stored.message, action]] };
    }
    const project = new OpenProject(stored.document, stored.record, overrides);
    adoptRecord(project, stored);
    project.saving.setState({ handles: await this.#ports.loadHandles(entry.id) });
    restorePlace(this.#ports, project, place);
    if ('writer' in entry) {
      project.saving.setState({ revisions: entry.replaces, stored: undefined });
      // The entry moves to this tab's journal, since the tab that wrote it may still be open.
      if (this.#autosave.journal(project)) this.#database.clearJournal(entry.writer);
    }
    return { project, notices: refusalNotices(project) };
  }

  /**
   * The served files with the latest edits that were made to them, on this port or any other. A stored
   * version is given as it was left, and the next check compares it with the disk. Rejects if the files cannot be read.
   */
  async served(
    { paths, files, companion, overrides }: ServedFiles,
    unstored: readonly Replayed[] = [],
  ): Promise<Resumed> {
    const entries = [...unstored, ...(await this.#database.entries().catch(() => []))];
    const known = entries.filter((entry): entry is Readable => sharesPath(entry.record?.served, paths));
    const { own, taken } = await this.#importBackups(known, paths);
    // Edits that were made with more or fewer files cannot be saved from here, so they are only mentioned.
    const isOfThese = ({ record }: Readable): boolean => isSamePaths(record.served, paths);
    const latest = [...own.filter(isOfThese).slice(0, 1), ...taken.filter(isOfThese)].toSorted(latestFirst);
    const entry = latest.find(({ record }) => record.isUnsaved) ?? latest[0];
    const stored = entry && (await this.stored(entry, undefined, overrides));
    const project =
      stored?.project ??
      new OpenProject(await loadDocument(files), { stage: 'opened', files, served: paths }, overrides);
    const notices = stored?.notices ?? refusalNotices(project);
    project.saving.setState({ companion });
    if (entry && taken.includes(entry)) project.saving.setState({ stored: undefined });
    if (
      hasChangesSince(project, savedFiles(project)) &&
      differences(files, savedFiles(project)).length === 0
    ) {
      const run = (): void =>
        void this.#fileSync
          .keepDiskVersion(project)
          .catch((error: unknown) => this.#ports.notify('error', describeError(error)));
      const action = { label: 'Open the disk’s version', run };
      notices.push(['refusal', 'This has your earlier edits, which are not on disk.', action, 'save']);
    }
    if ([...own, ...taken].some((other) => other !== entry && other.record.isUnsaved))
      notices.push([
        'refusal',
        'Other unsaved edits to these files are kept in Recent projects.',
        SHOW_PROJECTS,
      ]);
    return { project, notices };
  }

  /** What this port and the command's backups hold of the folder, the latest first. */
  async workIn(folder: string, unstored: readonly Replayed[] = []): Promise<Readable[]> {
    const own = [...unstored, ...(await this.#database.entries().catch(() => []))];
    const isServed = !own.some(({ record }) => isOfFolder(record?.found, folder));
    const backups = isServed ? await this.#ports.server.backups().catch(() => []) : [];
    const moved = new Map(backups.map(({ id, movedAt }) => [id, movedAt]));
    const ids = new Set(own.map(({ id }) => id));
    const work = [
      ...own,
      ...backups.filter(({ id }) => !ids.has(id)).map(({ id, record }) => toEntry(id, record)),
    ]
      .filter((entry): entry is Readable => isOfFolder(entry.record?.served ?? entry.record?.found, folder))
      .filter(({ id, record }) => moved.get(id) !== record.revision)
      .toSorted(latestFirst);
    return Promise.all(work.map(withUnsaved));
  }

  /** Of a folder, the project that was used last, if it is still there. */
  async #lastUsed(served: ServedFiles, unstored: readonly Replayed[]): Promise<ServedFiles> {
    if (served.folder === undefined) return served;
    const work = await this.workIn(served.folder, unstored);
    const last = work.find(({ id }) => id === latestId(this.#ports)) ?? work[0];
    return last ? this.#ports.server.read(last.record.served).catch(() => served) : served;
  }

  async #latest(unstored: readonly Replayed[]): Promise<Resumed> {
    const entries = [...unstored, ...(await this.#database.entries().catch(() => []))];
    const listed = entries.filter(({ record }) => record?.stage !== 'starter');
    const entry = listed.find(({ id }) => id === latestId(this.#ports)) ?? listed[0] ?? entries[0];
    return entry ? this.stored(entry) : { notices: [] };
  }

  /** Moves edits that were made on other ports into this one's storage, and drops those that have moved away. */
  async #importBackups(
    known: readonly Readable[],
    wanted: string,
  ): Promise<{ own: Readable[]; taken: Readable[] }> {
    const { server } = this.#ports;
    const [own, taken] = [new Set(known), [] as Readable[]];
    for (const backup of await server.backups().catch(() => [])) {
      const { paths } = backup;
      if (!sharesPath(paths, wanted)) continue;
      const mine = known.find(({ id }) => id === backup.id);
      const { record } = toEntry(backup.id, backup.record);
      try {
        if (mine && backup.movedAt === mine.record.revision) {
          if (await this.#database.remove(mine.id, [backup.movedAt])) own.delete(mine);
          await server.backUp({ paths, id: mine.id });
        } else if (record && (!mine || mine.record.savedAt < record.savedAt)) {
          const id = freshId();
          taken.push({ id, record });
          await server.backUp({ paths, id, record });
          await server.backUp({ paths, id: backup.id, movedAt: record.revision });
          await this.#database.store({ id, replaces: [], record });
        }
      } catch {
        // One of the two backups still holds the edits, so they will be offered again.
      }
    }
    return { own: [...own], taken };
  }
}
