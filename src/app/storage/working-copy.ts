import type { Document } from '../../files/document.ts';
import { freshId } from '../../model/ids.ts';
import { writeProjectJson } from '../../model/json/write.ts';
import { allNodes } from '../../model/lookup.ts';
import type { TextFile } from '../../model/text-file.ts';
import { type Write, storeRecord } from '../files/database.ts';
import type { Handles } from '../files/handles.ts';
import { type ProjectRecord, RECORD_VERSION, type StoredDocument } from '../session/saving/record.ts';
import { clearJournal, writeJournal } from './journal.ts';

type Origin = Pick<ProjectRecord, 'stage' | 'files' | 'served' | 'conflictCopy'>;

const NO_FILES: readonly TextFile[] = [];

/** A project that is open in this tab, and how it stands to what is stored. */
export class WorkingCopy {
  id: string = freshId();
  /** Names its journal. */
  readonly writer: string = freshId();
  document: Document;
  /** The stored revision, and those since then that a write or the journal may have put in its place. */
  revisions: readonly string[] = [];
  /** By file name. Missing until they have been looked for in storage. */
  handles: Handles | undefined;
  #origin: Origin;
  #opened: Document;
  #stored: Document | undefined;
  #latest: { readonly document: Document; readonly record: ProjectRecord } | undefined;

  constructor(document: Document, origin: Origin) {
    this.document = this.#opened = document;
    this.#origin = origin;
  }

  static ofStored(stored: StoredDocument): WorkingCopy {
    const copy = new WorkingCopy(stored.document, stored.record);
    copy.adopt(stored);
    return copy;
  }

  get isStored(): boolean {
    return this.document === this.#stored;
  }

  get stage(): ProjectRecord['stage'] {
    return this.document === this.#opened ? this.#origin.stage : 'edited';
  }

  get served(): string | undefined {
    return this.#origin.served;
  }

  /** What its files held when they were last read or written. */
  get files(): readonly TextFile[] {
    return this.#origin.files ?? NO_FILES;
  }

  set files(files: readonly TextFile[]) {
    this.#origin = { ...this.#origin, files };
    this.#latest = this.#stored = undefined;
  }

  adopt({ id, record, document }: StoredDocument): void {
    this.id = id;
    this.revisions = [record.revision];
    this.#origin = record;
    this.#latest = undefined;
    this.document = this.#opened = this.#stored = document;
  }

  /** Makes its next write replace a stored project. */
  continueFrom(id: string, revisions: readonly string[]): void {
    this.id = id;
    this.revisions = revisions;
  }

  markUnstored(): void {
    this.#stored = undefined;
  }

  /** Rejects if storage fails. Changes `id` if another tab has stored a version that this one has not seen. */
  async store(): Promise<void> {
    const { document, files } = this;
    const write = this.#nextWrite();
    // Should the write succeed, the stored version is neither the old one nor, after an undo, the open one.
    this.#stored = undefined;
    this.id = await storeRecord(write);
    if (this.id !== write.id) this.#origin = { ...this.#origin, conflictCopy: true };
    this.revisions = this.revisions.slice(this.revisions.indexOf(write.record.revision));
    if (files === this.files) this.#stored = document;
    if (this.isStored) clearJournal(this.writer);
  }

  /** Says whether the document will now outlive the page. */
  journal(): boolean {
    if (!this.isStored) return writeJournal(this.writer, this.#nextWrite());
    clearJournal(this.writer);
    return true;
  }

  #nextWrite(): Write {
    const { document } = this;
    if (this.#latest?.document !== document) {
      const record: ProjectRecord = {
        version: RECORD_VERSION,
        revision: freshId(),
        stage: this.stage,
        files: this.#origin.files,
        served: this.#origin.served,
        conflictCopy: this.#origin.conflictCopy,
        name: document.project.name,
        nodes: allNodes(document.project).length,
        savedAt: Date.now(),
        json: writeProjectJson(document.project),
        sources: document.sources,
      };
      this.#latest = { document, record };
    }
    const { record } = this.#latest;
    if (!this.revisions.includes(record.revision)) this.revisions = [...this.revisions, record.revision];
    return { id: this.id, replaces: this.revisions, record };
  }
}
